"""A tweet that was stored or removed is still known when its file is read better."""

import io
from dataclasses import replace

import pytest

from tests.samples import load
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import iso
from tweetsearch.corpus.removing import removal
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
