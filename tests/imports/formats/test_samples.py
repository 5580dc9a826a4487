"""Every real sample file gives what its entry in expected.json says."""

import json
import os
import zipfile
from collections import defaultdict
from datetime import datetime
from pathlib import Path

import pytest

from tweetsearch.corpus.records import Record, iso
from tweetsearch.imports.formats import FormatError, Rejected, Skipped, read_path

LISTING = Path(os.environ.get("TWEETSEARCH_TEST_DATA", "absent")) / "formats" / "expected.json"
SAMPLES = json.loads(LISTING.read_text("utf-8")) if LISTING.exists() else [{"file": "absent"}]
REJECTED = {"v2_stream/stream_broken_line.jsonl": 1}
SKIPPED = {"mastodon_api/home_timeline.json": 4}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_sample(sample, shared_data):
    with read_path(shared_data / "formats" / sample["file"]) as reading:
        if not sample["records"]:
            with pytest.raises(FormatError, match="counts of tweets"):
                list(reading)
            return
        items = list(reading)
    records = {item.id: item for item in items if isinstance(item, Record)}
    skipped = sum(isinstance(item, Skipped) for item in items)
    rejected = sum(isinstance(item, Rejected) for item in items)

    assert (skipped, rejected) == (SKIPPED.get(sample["file"], 0), REJECTED.get(sample["file"], 0))
    assert len(items) - rejected == sample["records"]
    assert len(records) + skipped == sample["distinct_ids"]
    by_prefix = sample["format"] in ("tags", "tcat", "x_archive")
    reposts = [r for r in records.values() if (r.text[:4] == "RT @" if by_prefix else r.original)]
    assert len(reposts) == sample["repost_records"]
    check_probe(records[sample["probe"]["id"]], sample["probe"])
    if probe := sample.get("repost_probe"):
        check_repost(records[probe["id"]], probe)


def check_probe(record, probe):
    assert probe["text_contains"] in " ".join(record.text.split())
    assert record.author == probe["author"]
    assert record.followers == probe["followers"]
    assert record.retweets == (None if record.original else probe["reposts"])
    # A file with no times still has them in its ids.
    assert iso(record.created_at.replace(microsecond=0)) == (
        probe["created_at"] or "2022-10-07T22:42:12Z"
    )


def check_repost(record, probe):
    assert (record.author, record.original.id) == (probe["author"], probe["repost_of"])
    assert probe["text_contains"] in " ".join(record.original.text.split())
    assert record.text.endswith(record.original.text)
    assert record.retweets is None
    if probe["count_in_file"]:
        assert record.original.retweets == probe["count_in_file"]


def test_the_notes_of_a_real_archive_find_their_posts(shared_data):
    path = shared_data / "formats/x_archive/archive_2024.zip"
    with zipfile.ZipFile(path) as archive, read_path(path) as reading:
        notes = json.loads(archive.read("data/note-tweet.js").partition(b"=")[2])
        posts = defaultdict(list)
        for record in reading:
            posts[record.created_at.replace(second=0)].append(record.text)
    # The sample keeps all the notes, but only the latest posts.
    due = [
        (note["core"]["text"], posts[minute])
        for note in (each["noteTweet"] for each in notes)
        if (minute := datetime.fromisoformat(note["createdAt"]).replace(second=0)) in posts
    ]
    assert due
    assert all(any(text.endswith(whole) for text in texts) for whole, texts in due)


def test_the_senate_corpus_has_all_its_signals(shared_data):
    with read_path(shared_data / "corpora/senate-2015.csv.gz") as reading:
        records = list(reading)
    assert len(records) == 17_199
    assert reading.warnings == []
    assert all(record.id.startswith("~") for record in records)
    for signal in ("author", "author_name", "created_at", "followers", "retweets", "likes"):
        assert all(getattr(record, signal) is not None for record in records)
