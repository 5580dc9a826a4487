"""Compressed files, zips, tars, folders and X archives."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest

from tweetsearch.imports.formats import (
    AmbiguousDates,
    FormatError,
    ReadOptions,
    Skipped,
    UnknownLayout,
    find_files,
    read,
    read_files,
    read_path,
)
from tweetsearch.imports.formats.unpacking.sources import zstd

POSTED = 1768388289059254543
OPENING = "A long thought about the tides & the moon"
LINES = b'{"text": "High tide"}\n{"text": "Low tide"}\n'
PACKERS = {
    "gzip": gzip.compress,
    "bzip2": lambda data: bz2.compress(data, 1),
    "xz": lambda data: lzma.compress(data, preset=0),
    "Zstandard": zstd.compress,
}


def tarred(files):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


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


def test_circle_posts_are_counted_and_community_posts_are_read(load, zipped, ytd, archive):
    def posts(name, *ids):
        return ytd(name, [{"tweet": {"id_str": str(id), "full_text": f"Tide {id}"}} for id in ids])

    archive["data/tweets.js"] = posts("tweets", 1, 2)
    archive["data/tweets-part1.js"] = posts("tweets", 3, 4).replace("part0", "part1")
    archive["data/twitter-circle-tweet.js"] = posts("twitter_circle_tweet", 2, 3, 5)
    archive["data/community-tweet.js"] = posts("community_tweet", 6)
    items = load(zipped(archive))
    assert sorted(items.texts) == ["Tide 1", "Tide 4", "Tide 6"]
    assert items.count(Skipped("private post")) == 3
    assert (
        load(zipped(archive | {"data/community-tweet.js": posts("community_tweet")})).warnings == ""
    )

    archive["data/twitter-circle-tweet.js"] = archive["data/twitter-circle-tweet.js"][:-30]
    with pytest.raises(FormatError, match="private posts cannot be told apart"):
        load(zipped(archive))


def test_tweets_js_alone_may_hold_circle_posts(load, ytd):
    post = {"id_str": "1", "full_text": "High tide", "created_at": "2023-02-18"}
    assert "time of Circles: 1" in load(ytd("tweets", [{"tweet": post}])).warnings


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


@pytest.mark.parametrize("packer", PACKERS)
def test_a_compressed_file_gives_the_same(load, packer):
    for content in (LINES, b"id,text\n1,High tide\n"):
        assert load(PACKERS[packer](content)) == load(content)
    assert load(PACKERS[packer](LINES) * 2) == load(LINES * 2)


@pytest.mark.parametrize("packer", PACKERS)
def test_a_cut_compressed_file_gives_what_it_has_and_says_so(load, packer):
    texts = [f"tide {n} {'is rising ' * 8}" for n in range(5000)]
    content = PACKERS[packer]("".join(f'{{"text": "{text}"}}\n' for text in texts).encode())
    items = load(content[: len(content) * 3 // 4])
    assert items.texts[:2000] == texts[:2000]
    assert "cut off or damaged" in items[-1].reason


def test_zstandard_with_a_long_window(load):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
    assert load(packer.compress(LINES) + packer.flush()) == load(LINES)


def test_zips_that_cannot_be_read(load, zipped):
    with pytest.raises(FormatError, match="cut off or damaged"):
        load(zipped({"a.txt": "Hi"})[:-10])
    with pytest.raises(FormatError, match="compression method"):
        load(zipped({"a.txt": "Hi"}, zipfile.ZIP_BZIP2))


@pytest.mark.parametrize("packer", [bytes, *PACKERS.values()])
def test_a_tar_gives_what_a_zip_gives(load, zipped, archive, packer):
    files = {"me/" + name: text.encode() for name, text in archive.items()}
    files |= {"day1.json.bz2": bz2.compress(LINES), "README": b"Three days of tides"}
    assert load(packer(tarred(files))) == load(zipped(files))
    assert len(load(zipped(files))) == 4


def test_a_cut_tar_gives_what_it_has_and_says_so(load):
    items = load(tarred({"a.jsonl": LINES, "b.jsonl": LINES * 500})[:9000])
    assert items.texts[:2] == ["High tide", "Low tide"]
    assert "cut off or damaged" in items[-1].reason


def test_tars_nest_no_deeper_than_zips(load):
    with pytest.raises(FormatError, match="nested more than 2 deep"):
        load(tarred({"a.tar": tarred({"b.tar": tarred({"c.jsonl": LINES})})}))


def test_a_folder_leaves_out_its_side_files_and_names_them(tmp_path):
    files = {
        "7/labels.json": json.dumps({"claim": "The pier has been sold off", "true": 0}),
        "7/empty.csv": "",
        "7/posts.jsonl": LINES.decode() + "{oops\n",
        "keywords": "pier OR quay\n",
        "typed.txt": "The pier is shut\n",
    }
    write(tmp_path, files)
    with read_path(tmp_path) as reading:
        high, _, rejected, typed = reading
    assert (high.text, typed.text) == ("High tide", "The pier is shut")
    assert rejected.where == "7/posts.jsonl, line 3"
    assert sorted(reading.unread) == ["7/empty.csv", "7/labels.json", "keywords"]
    assert "Left out 7/empty.csv: It is empty." in reading.warnings
    assert reading.bytes_read == len(files["7/posts.jsonl"] + files["typed.txt"])


def test_plain_files_with_nothing_beside_them_are_read(load, zipped):
    assert load(zipped({"mon": "High tide", "tue": "Low tide"})).texts == ["High tide", "Low tide"]


def test_many_side_files_make_few_warnings(load, zipped):
    items = load(zipped({"a.jsonl": LINES} | {f"{n}.csv": "" for n in range(30)}))
    assert items.warnings.count("Left out") == 10
    assert "left out: 20" in items.warnings


def test_the_preview_is_of_the_table_that_raises_the_question(tmp_path):
    write(tmp_path, {"a.csv": "text\nHi\n", "b.csv": "date,text\n01/02/2024,Hi\n"})
    with read_path(tmp_path) as reading:
        assert reading.preview().columns == ["date", "text"]


def test_a_column_to_keep_need_be_in_only_one_file(tmp_path):
    write(tmp_path, {"a.csv": "text\nHi\n", "b.csv": "text,route\nHo,North\n"})
    files = {path.name: path for path in find_files([tmp_path])}
    with read_files(files, ReadOptions(keep=("route",))) as reading:
        assert [post.extra for post in reading] == [{}, {"route": "North"}]
    with read_files(files, ReadOptions(keep=("pier",))) as reading, pytest.raises(UnknownLayout):
        next(iter(reading))


def test_the_stream_stays_open_and_can_be_read_again():
    stream = io.BytesIO(gzip.compress(b"id,text\n1.2E+18,Hi\n"))
    reading = read(stream, "a.csv.gz")
    assert (list(reading), reading.warnings) == (list(reading), reading.warnings)
    assert stream.tell() == len(stream.getvalue())
