"""Any stored grouping narrows a search, is counted, and has a column in exports."""

import csv
import io

import numpy as np
import pytest

from tweetsearch.corpus.models import Tweet
from tweetsearch.search.groupings import stored
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping

LABELS = ["Road news", "Power"]


@pytest.fixture
def codes(coast, monkeypatch):
    """Each tweet's group by its id, which a test may change."""
    given = {"t0": 0, "t1": 0, "t3": 0, "t2": 1, "t7": 1, "t6": REMAINDER}

    def load(patient):
        rows = Tweet.objects.filter(external_id__in=given).order_by("pk")
        groups = [given[row.external_id] for row in rows]
        return Grouping(np.array([row.pk for row in rows]), np.array(groups, np.int16), LABELS)

    def source(collections):
        return [stored.StoredGrouping("code.my_kind", LABELS, dict(given), load)]

    monkeypatch.setattr(stored, "_sources", [source])
    return given


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("code.my_kind:road_news", 3),
        ('CODE.My_Kind:"road news"', 3),
        ("storm code.my_kind:power", 1),
        ("gym OR code.my_kind:power", 3),
        ("-code.my_kind:*", 8),
        ("code.my_kind:power OR code.my_kind:road_news -police", 4),
        ("from:harbourcounty code.my_kind:road_news", 1),
    ],
)
def test_a_group_is_a_query_term(codes, api, client, query, expected):
    assert [api(route, q=query)["matches"] for route in ("search", "themes")] == [expected] * 2
    for path in ("/search", "/search/facets"):
        assert client.get(path, {"q": query}).status_code == 200


def test_results_change_with_the_grouping(codes, api):
    within = api("themes", q="code.my_kind:power")["remainder_id"]
    assert api("search", q="code.my_kind:power")["matches"] == 2
    codes["t4"] = 1
    assert api("search", q="code.my_kind:power")["matches"] == 3
    assert "has changed" in api("search", 404, theme=within)["error"]


@pytest.mark.parametrize(
    ("query", "advice"), [("code.tone:x", "code.my_kind"), ("code.my_kind:x", "Road news, Power")]
)
def test_an_unknown_name_is_refused_with_those_that_there_are(codes, api, query, advice):
    assert advice in api("search", 400, q=query)["error"]


def test_an_export_has_its_column(codes, client):
    text = client.get("/search/matches.csv?q=storm").getvalue().decode("utf-8-sig")
    found = {row["id"]: row["code.my_kind"] for row in csv.DictReader(io.StringIO(text))}
    assert (found["t1"], found["t2"], found["t5"], found["t6"]) == ("Road news", "Power", "", "")


def test_counts_among_other_tweets():
    grouping = Grouping(np.array([2, 5, 9]), np.array([1, 0, 1], np.int16), LABELS)
    assert (grouping.sizes, grouping.among([1, 2, 3, 9]).sizes) == ([1, 2, 0], [0, 2, 2])
