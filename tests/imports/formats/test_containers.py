"""Gzip, zip, folders and X archives."""

import gzip
import io
import tarfile
import zipfile

import pytest

from tweetsearch.imports.formats import AmbiguousDates, FormatError, find_files, read, read_path

POSTED = 1768388289059254543
OPENING = "A long thought about the tides & the moon"


@pytest.fixture
def archive(ytd):
    def post(id, text, **more):
        return {"tweet": {"id_str": str(id), "full_text": text, **more}}

    quoted = {"urls": [{"expanded_url": "https://twitter.com/bo/status/77"}]}
    cut = "@bo " + OPENING.replace("&", "&amp;")
    note = {"noteTweetId": str(POSTED - (20 << 22)), "core": {"text": OPENING + ", in full"}}
    posts = [post(POSTED, cut), post(POSTED + (60_000 << 22), cut, entities=quoted)]
    return {
        "Your archive.html": "<html></html>",
        "assets/notes.txt": "not a post",
        "data/account.js": ytd("account", [{"account": {"username": "ada"}}]),
        "data/tweets.js": ytd("tweets", posts),
        "data/note-tweet.js": ytd("note_tweet", [{"noteTweet": note}]),
        "data/deleted-tweets.js": ytd("deleted_tweets", [post(3, "regret")]),
        "data/direct-messages.js": ytd("direct_messages", [{"text": "secret"}]),
    }


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def test_an_archive_gives_its_posts_with_author_and_notes(load, zipped, archive):
    items = load(zipped(archive))
    assert items.texts == [f"@bo {OPENING}, in full", f"@bo {OPENING}"]
    assert [(each.author, each.quote_of) for each in items] == [("ada", None), ("ada", "77")]
    assert items.warnings == ""


def test_an_unzipped_archive_gives_the_same(load, zipped, archive, tmp_path):
    write(tmp_path / "me", archive)
    (path,) = find_files([tmp_path])
    with read_path(path) as reading:
        assert list(reading) == load(zipped(archive))


def test_the_other_parts_of_an_archive_are_refused(load, archive):
    with pytest.raises(FormatError, match=r"direct_messages.*never loaded"):
        load(archive["data/direct-messages.js"])


def test_folders_are_walked_in_order_without_hidden_files(tmp_path):
    write(tmp_path, dict.fromkeys(["b.csv", "a/z.txt", ".git/x", "a/.DS_Store", "README.md"], ""))
    given = tmp_path / ".git/x"
    assert find_files([tmp_path, given]) == [tmp_path / "a/z.txt", tmp_path / "b.csv", given]


def test_a_missing_file_is_a_clear_error(tmp_path):
    with pytest.raises(FormatError, match="cannot be opened"), read_path(tmp_path / "absent"):
        pass


def test_a_zip_of_several_kinds(load, zipped):
    files = {
        "b.jsonl.gz": gzip.compress(b'{"text": "second"}\n{"text": \n'),
        "a.csv": "text\nfirst\n",
        "c.zip": zipped({"c.txt": "third one"}),
        "users.csv": "who,town\nada,Kelmouth\n",
        "__MACOSX/._a.csv": "junk",
    }
    items = load(zipped(files))
    assert items.texts == ["first", "second", "third one"]
    assert items[2].where == "b.jsonl.gz, line 2"
    assert "Left out users.csv" in items.warnings


def test_a_question_about_the_last_file_comes_before_any_post(zipped):
    content = zipped({"a.csv": "text\nHi\n", "b.csv": "date,text\n01/02/2024,Hi\n"})
    with pytest.raises(AmbiguousDates, match=r"b\.csv"):
        next(iter(read(io.BytesIO(content), "a.zip")))


def test_a_cut_gzip_gives_what_it_has_and_says_so(load):
    content = gzip.compress("".join(f'{{"text": "tide {n}"}}\n' for n in range(5000)).encode())
    items = load(content[: len(content) // 2])
    assert items.texts[:2000] == [f"tide {n}" for n in range(2000)]
    assert "cut off or damaged" in items[-1].reason


def test_zips_that_cannot_be_read(load, zipped):
    with pytest.raises(FormatError, match="cut off or damaged"):
        load(zipped({"a.txt": "Hi"})[:-10])
    with pytest.raises(FormatError, match="compression method"):
        load(zipped({"a.txt": "Hi"}, zipfile.ZIP_BZIP2))


def test_a_tar_is_not_taken_for_text(load):
    with pytest.raises(FormatError, match="tar archive"):
        load(gzip.compress(tarfile.TarInfo("a.txt").tobuf() + b"High tide\n" * 9000))


def test_the_stream_stays_open_and_can_be_read_again():
    stream = io.BytesIO(gzip.compress(b"id,text\n1.2E+18,Hi\n"))
    reading = read(stream, "a.csv.gz")
    assert (list(reading), reading.warnings) == (list(reading), reading.warnings)
    assert stream.tell() == len(stream.getvalue())
