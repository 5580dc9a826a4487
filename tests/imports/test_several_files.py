"""A folder, or the files of one upload, are one import."""

import json

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.imports.files import ODD_TABLE, counts, lines, run, run_json, status, upload, write
from tests.samples import run_jobs
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.imports import uploads
from tweetsearch.imports.models import Import
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job

pytestmark = pytest.mark.django_db


def fill(folder, numbers):
    for number in numbers:
        write(folder / f"{number}.jsonl", [status(number)])
    return folder


def test_a_folder_has_one_receipt_and_one_undo(tmp_path):
    folder = fill(tmp_path / "pile", range(3))
    write(folder / "more" / "0.jsonl", [status(0), "oops\n"])
    printed = run("load", folder)
    assert printed.count(" read = ") == 1
    assert "Rejected more/0.jsonl, line 2" in printed
    (receipt,) = run_json("imports")
    assert counts(added=3, merged=1, rejected=1).items() <= receipt.items()
    assert (receipt["file"], len(receipt["files"])) == (str(folder), 4)
    assert run_json("undo", receipt["id"])["tweets"] == 0


def test_more_files_take_no_more_queries(tmp_path):
    def queries(name, count):
        with CaptureQueriesContext(connection) as captured:
            run("load", fill(tmp_path / name, range(count)))
        return len(captured)

    queries("first", 1)
    assert queries("few", 4) == queries("many", 12)


def test_of_a_folder_that_grew_only_the_new_files_are_loaded(tmp_path):
    run("load", folder := fill(tmp_path / "pile", range(2)))
    assert run_json("load", fill(folder, [2, 3])) == counts(added=2, merged=2)
    write(folder / "query", ["storm lang:en\n"])
    assert run_json("load", folder) == counts(merged=4)
    assert run_json("load", folder / "1.jsonl", "--collection", "pile") == counts(merged=1)
    second, _ = run_json("imports")
    assert run_json("undo", second["id"])["tweets"] == 2


def test_a_file_that_was_left_out_is_named_and_can_be_loaded_later(tmp_path):
    folder = fill(tmp_path / "pile", [1])
    write(folder / "empty.jsonl", [])
    odd = write(folder / "odd.csv", [ODD_TABLE])
    for _ in range(2):
        printed = run("load", folder)
        assert "Left out empty.jsonl" in printed
        assert "Left out odd.csv" in printed
    mended = run_json("load", odd, "--collection", "pile", "--map", "text=Said")
    assert mended == counts(added=2)


def test_a_bad_path_fails_the_command_but_not_the_other_paths(tmp_path):
    empty, good = write(tmp_path / "a.jsonl", []), write(tmp_path / "b.jsonl", [status(1)])
    with pytest.raises(CommandError, match=r"a\.jsonl: It is empty"):
        run("load", empty, good)
    assert [str(source.collection) for source in Import.objects.all()] == ["b"]
    assert Collection.objects.count() == 1


@pytest.mark.parametrize("chunk_bytes", [7, 10_000])
def test_files_uploaded_together_are_one_import(staff_client, monkeypatch, chunk_bytes):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", chunk_bytes)
    files = {"a.txt": "Calm at last", "void.csv": "", "b.jsonl": lines(map(status, range(2)))}
    address = upload(staff_client, files, collection="Coast").url
    assert "every 2s" in staff_client.get("/collections").text
    run_jobs()
    assert "every 2s" not in staff_client.get("/collections").text
    assert "Left out void.csv" in staff_client.get(address).text
    source = Import.objects.get()
    assert (source.name, source.collection.size) == ("a.txt and 2 more files", 3)
    assert upload(staff_client, dict(reversed(files.items())), collection="Coast").url == address


def test_an_archives_tweets_find_their_author_in_the_same_upload(staff_client):
    tweet = {"tweet": {"id_str": status(1)["id_str"], "full_text": "Calm at last"}}
    files = {
        "tweets.js": f"window.YTD.tweets.part0 = {json.dumps([tweet])}",
        "account.js": 'window.YTD.account.part0 = [{"account": {"username": "ann"}}]',
    }
    upload(staff_client, files)
    run_jobs()
    assert Tweet.objects.get().author.handle == "ann"


def test_a_chosen_column_is_found_by_its_name_in_each_table(staff_client):
    files = {"a.csv": ODD_TABLE, "b.csv": "Said,Who\nCalm seas at long last,cy\n"}
    address = upload(staff_client, files).url
    run_jobs()
    staff_client.post(f"{address}/columns", {"text": 2, "author": 1})
    run_jobs()
    assert Tweet.objects.get(author__handle="cy").text == "Calm seas at long last"
    assert Tweet.objects.count() == 3


def test_the_queue_gets_a_job_for_each_file_of_posts(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "wait", lambda job, seconds: run_jobs())
    write((folder := fill(tmp_path / "pile", range(3))) / "query", ["storm lang:en\n"])
    assert run_json("load", folder, "--queue") == counts(added=3)
    assert Job.objects.count() == 3
    assert run_json("load", folder) == counts(merged=3)


def test_a_collection_is_not_named_after_an_empty_file(staff_client):
    upload(staff_client, {"empty.csv": "", "storm.txt": "The pier is shut"})
    run_jobs()
    assert Collection.objects.get().name == "storm"
