"""The files' own columns: stored, searched, merged and taken out again."""

from dataclasses import replace

import pytest

from tests.corpus.contents import contents
from tests.samples import collect, load, tweet
from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import removal
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.search.queries.operators import column_term
from tweetsearch.search.queries.query import QueryError, parse
from tweetsearch.search.searches import Search

pytestmark = pytest.mark.django_db

LATE = tweet(1, "Late again", extra={"Route name": "North Isle", "Mood": "cross"})
TWEETS = [
    LATE,
    tweet(2, "On time", extra={"route_name": "ÎLE (SUD)"}),
    tweet(3, "North isle", extra={"Route name": "North"}),
    tweet(4, "No columns"),
]


def found(query):
    tweets = Search(query, list(Collection.objects.all())).tweets()
    return sorted(int(each.external_id[1:]) for each in tweets)


def kept():
    return list(kept_columns(Collection.objects.all()))


def test_a_column_matches_whole_values_in_any_case():
    collect(TWEETS)
    assert found('COL.Route_Name:"north  ISLE"') == [1]
    assert found("col.route_name:north") == [3]
    assert found('col.route_name:"île (sud)" OR col.mood:cross') == [1, 2]
    assert found("-col.route_name:north") == [1, 2, 4]
    assert found("col.route_name:*") == [1, 2, 3]
    assert found("col.mood:north") == found("cross") == []


@pytest.mark.parametrize(
    "value", ["*", '5" wide', "a) OR (b", "“so”", "x:*", "-1", "東京\n駅", "OR"]
)
def test_any_value_can_be_asked_for(value):
    collect(
        [tweet(1, "One", extra={"Size (cm): A": value}), tweet(2, "Two", extra={"size cm a": "0"})]
    )
    assert found(column_term("Size (cm): A", value)) == [1]


def test_an_unknown_name_gets_those_that_exist():
    with pytest.raises(QueryError, match=r"col\.mood, col\.route_name"):
        parse("col.rout:north", kept_columns([collect(TWEETS)]))


def test_they_come_back_from_an_export():
    collect(TWEETS)
    exported = exporting.records(Tweet.objects.all())
    assert [Record.from_json(record.as_json()) for record in exported] == TWEETS


@pytest.mark.parametrize("step", [1, -1])
def test_a_second_copy_adds_columns_but_changes_no_value_and_can_be_undone(step):
    copies = [LATE, replace(LATE, extra={"MOOD": "glad", "Deck": "2"})][::step]
    _, second = (load([copy]) for copy in copies)
    merged = Tweet.objects.get().record()
    assert merged.extra == {"Deck": "2", "Route name": "North Isle"} | copies[0].extra
    assert found("col.deck:2") == [1]
    removal.undo(second)
    assert len(kept()) == 2
    collect(copies[:1], "Expected")
    assert contents("Coast") == contents("Expected")


def test_a_removal_takes_the_values_and_a_name_that_nothing_else_has():
    collect(TWEETS)
    removal.remove_tweet("t1")
    assert kept() == ["route_name"]
    assert found("col.route_name:*") == [2, 3]
