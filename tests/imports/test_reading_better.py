"""A tweet that was stored or removed is still known when its file is read better."""

import io
import json
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.samples import load
from tweetsearch.corpus.ids import made_up_id
from tweetsearch.corpus.models import Collection, Fingerprint, Load, Removal, Tweet
from tweetsearch.corpus.records import Record, iso
from tweetsearch.corpus.removing import removal
from tweetsearch.corpus.storing.dry_run import DryRun
from tweetsearch.imports.formats import read

pytestmark = pytest.mark.django_db

X_ID = "1768388289059254543"
TEXT = "The café isn’t open at high tide"
GARBLED = TEXT.encode().decode("cp1252")
TABLES = {
    "platform id": f"id,text\n{X_ID},{GARBLED}",
    "row number": f"id,text\n1,{GARBLED}",
    "no id": f"author,text\nada,{GARBLED}",
}


def records(table):
    return list(read(io.BytesIO(table.encode()), "file.csv"))


def store_unrepaired(table):
    (record,) = records(table)
    load([replace(record, text=GARBLED, former_text=None)], "Coast")
    return record.id


def test_a_made_up_id_is_the_one_that_was_released():
    assert records(TABLES["no id"])[0].id == "~12df4161c2f0ec07989e"


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_stored_tweet_gets_the_repaired_text(table):
    store_unrepaired(table)
    load(records(table), "Coast")
    assert [tweet.text for tweet in Tweet.objects.all()] == [TEXT]


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_removed_tweet_stays_out(table):
    assert removal.remove_tweet(store_unrepaired(table)) == 1
    load(records(table), "Coast")
    assert not Tweet.objects.exists()


def test_tags_and_a_bare_day_give_way():
    (record,) = records(f"id,date,text\n{X_ID},2024-03-14,#tides at noon")
    midnight = record.created_at.replace(hour=0, minute=0, second=0)
    load([replace(record, text='<a href="/t">#tides</a> at noon', created_at=midnight)], "Coast")
    load([record], "Coast")
    stored = Tweet.objects.get()
    assert (stored.text, iso(stored.created_at)) == ("#tides at noon", "2024-03-14T21:26:37Z")


@pytest.mark.parametrize("date", ["", "2024-03-14 21:26:37"])
def test_another_platforms_id_is_not_linked_to_x(date):
    (record,) = records(f"id,date,content\n112096153341270051,{date},<p>High tide</p>")
    assert record.url is None


NOON = datetime(2024, 3, 14, 12, tzinfo=UTC)
OWNER = {"screen_name": "zed"}
# A line of JSON, and the author and time that the release read in it.
MISREAD = [
    ({"author": "ada", "user": OWNER, "created_at": iso(NOON)}, "zed", NOON),
    ({"handle": "ada", "public_metrics": {"like_count": 1}, "date": iso(NOON)}, None, None),
    ({"user": {"screen_name": "ada"}, "date": iso(NOON)}, "ada", None),
]


def store_as_released(author, moment):
    record = Record(made_up_id(TEXT, author, moment), TEXT, author, created_at=moment)
    load([record], "Coast")
    Load.objects.update(is_early=True)
    return record.id


@pytest.mark.parametrize(("fields", "author", "moment"), MISREAD)
def test_a_stored_tweet_is_known_with_its_right_author_and_time(fields, author, moment):
    former_id = store_as_released(author, moment)
    better = records(json.dumps({"text": TEXT} | fields))
    with closing(DryRun(Collection.objects.get())) as dry_run:
        assert dry_run.save(better).merged == 1
    for _ in range(2):
        load(better, "Coast")
    stored = Tweet.objects.get().record()
    assert (stored.id, stored.author, stored.created_at) == (former_id, "ada", NOON)


@pytest.mark.parametrize(("fields", "author", "moment"), MISREAD)
def test_a_removed_tweet_is_known_with_its_right_author_and_time(fields, author, moment):
    removal.remove_tweet(store_as_released(author, moment))
    Fingerprint.objects.all().delete()
    Removal.objects.update(is_early=True)
    load(records(json.dumps({"text": TEXT} | fields)), "Coast")
    assert not Tweet.objects.exists()


def test_a_stored_text_without_an_author_stands_for_one_post_only():
    store_as_released(None, None)
    for authors in (["ada", "bo"], ["cy"], ["bo", "ada"]):
        load(records("author,text\n" + "".join(f"{by},{TEXT}\n" for by in authors)), "Coast")
    assert sorted(Tweet.objects.values_list("author__handle", flat=True)) == ["ada", "bo", "cy"]
