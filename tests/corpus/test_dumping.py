import io
from dataclasses import replace

import pytest
from django.conf import settings
from django.core.management import call_command

from tests.corpus.contents import contents, found, listed
from tests.samples import collect, load, retweet, tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import removal

pytestmark = pytest.mark.django_db

ORIGINAL = tweet(1, "Fish &amp; chips <b>\u2028 🌊", followers=0, retweets=3, author_name="Ann")
RECORDS = [
    ORIGINAL,
    retweet(2, ORIGINAL),
    retweet(3, tweet(9, "Storm known only from a retweet", likes=2)),
    replace(tweet(4, "Storm reply", reply_to="t1", links=("https://example.org/a",)), id="4"),
    Record("4", "Another row four"),
    Record("785628015787147264", "No date, whatever the id says"),
]


def run(*arguments):
    call_command(*map(str, arguments), stdout=(printed := io.StringIO()))
    return printed.getvalue()


def test_export_then_load_gives_the_same_collection(tmp_path):
    collect(RECORDS)
    run("load", settings.ASSETS_DIR / "fixtures" / "demo.jsonl", "--collection", "Coast")
    (tmp_path / "Again.jsonl").write_text(run("export", "--collection", "coast"))
    run("load", tmp_path / "Again.jsonl")
    assert run("export", "--collection", "Again") == run("export", "--collection", "Coast")


@pytest.fixture
def dump(tmp_path):
    collection = collect(RECORDS)
    run("dumpdata", "corpus", "--output", tmp_path / "dump.json")
    before = contents("Coast")
    removal.delete_collection(collection)
    return tmp_path / "dump.json", before


def test_loaddata_leaves_tweets_searchable(dump):
    path, before = dump
    run("loaddata", path)
    assert contents("Coast") == before
    removal.undo(load([ORIGINAL, tweet(20, "Storm later")]))
    assert found("storm") == {"t3", "4"}


def test_loaddata_does_not_bring_back_what_was_removed(dump):
    removal.remove_account("user1")
    run("loaddata", dump[0])
    assert not listed() & {"t1", "t2"}
    assert "t3" in listed()
