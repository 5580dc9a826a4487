from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import START, collect, tweet
from tests.search.conftest import soup
from tweetsearch.search.panel.timeline import MAX_BARS, timeline
from tweetsearch.search.queries.query import narrowed


def test_each_facet_narrows_to_its_count(coast, api):
    facets = api("facets", q="storm OR walrus")
    assert facets["hashtags"] == [{"label": "#Hesper", "term": "#Hesper", "count": 5}]
    assert [(f["label"], f["count"]) for f in facets["accounts"][:2]] == [
        ("@harbourcounty", 4),
        ("@northgrid", 3),
    ]
    assert facets["domains"][0]["label"] == "northgrid.example"
    bars = [
        bar | {"term": "since:{since} until:{until}".format(**bar)} for bar in facets["timeline"]
    ]
    assert sum(bar["count"] for bar in bars) == 13
    for facet in [*facets["hashtags"], *facets["accounts"], *facets["domains"], *bars]:
        query = narrowed("storm OR walrus", facet["term"])
        assert api("matches", q=query)["matches"] == facet["count"]


def test_an_account_known_only_from_retweets_is_a_facet(db, api):
    collect([tweet(0, "The pier is shut", author=None), tweet(1, "RT @quay: The pier is shut")])
    assert api("facets")["accounts"] == [{"label": "@quay", "term": "by:quay", "count": 1}]


def test_values_from_a_sample_are_counted_among_all_the_matches(town, api, monkeypatch):
    monkeypatch.setattr("tweetsearch.search.panel.facets.SAMPLE", 30)
    found = api("facets", q="storm -cables")
    for kind in ("hashtags", "mentions", "domains", "accounts", "languages"):
        for facet in found[kind] or [None]:
            assert api("matches", q=f"storm -cables {facet['term']}")["matches"] == facet["count"]


def test_languages_and_cut_links(db, api):
    cut = "see https://news.exa… or http://t.… or http://on.harb... or https://quay.example."
    collect([tweet(1, cut, lang="pt-BR"), tweet(2, "sim", lang="pt"), tweet(3, "yes", lang="en")])
    facets = api("facets")
    assert [(f["term"], f["count"]) for f in facets["languages"]] == [
        ("lang:pt", 2),
        ("lang:en", 1),
    ]
    assert [f["label"] for f in facets["domains"]] == ["quay.example"]


def drawn_from(moments):
    times = np.array([moment and moment.timestamp() // 1 for moment in moments], float)
    return timeline(times, np.arange(len(times)) % 3 - 1, ["A", "B"])


def test_stray_dates_do_not_stretch_the_timeline():
    usual = [START + timedelta(hours=hour) for hour in range(12)]
    strays = [datetime(1970, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC)]
    drawn = drawn_from([*usual, *strays, None])
    assert drawn.bars == drawn_from(usual).bars
    assert (drawn.stray, drawn.undated) == (2, 1)


@given(st.lists(st.none() | st.datetimes(timezones=st.just(UTC))))
def test_the_timeline_accounts_for_any_dates(moments):
    drawn = drawn_from(moments)
    assert sum(bar.count for bar in drawn.bars) + drawn.stray + drawn.undated == len(moments)
    assert len(drawn.bars) <= MAX_BARS


def test_a_tweet_just_before_a_bars_end_is_in_that_bar(db, api):
    last_moment = START + timedelta(seconds=59.9999)
    collect([tweet(0, "first"), tweet(1, "second", created_at=last_moment), tweet(2, "third")])
    assert [bar["count"] for bar in api("facets")["timeline"]] == [2, 0, 1]


def test_a_language_is_named_though_no_file_gave_it(db, api):
    collect(["La tormenta ha cerrado el puerto y todas las carreteras de la costa"])
    assert api("facets")["languages"] == [{"label": "Spanish", "term": "lang:es", "count": 1}]


def test_a_kept_column_with_few_values_is_a_facet(db, api, client):
    ports = ["North Isle", "north isle", 'The "Quay"']
    extras = [{"Home port": ports[n % 3], "Serial": str(n)} for n in range(30)]
    collect([tweet(n, f"Ferry {n} @crew", extra=extra) for n, extra in enumerate(extras)])
    found = api("facets")
    assert list(found["columns"]) == ["Home port"]
    assert [(f["label"], f["count"]) for f in found["columns"]["Home port"]] == [
        ("North Isle", 20),
        ('The "Quay"', 10),
    ]
    assert found["mentions"] == [{"label": "@crew", "term": "@crew", "count": 30}]
    assert "/compare?a=ferry+col.home_port%3A" in client.get("/search/facets?q=ferry").text


@pytest.fixture
def ports(db, client):
    extras = [{"Port": "North Isle"}] * 5 + [{"Port": "Quay"}] * 3 + [{}] * 2
    collect([tweet(n, f"Ferry {n}", extra=extra) for n, extra in enumerate(extras)])
    return soup(client.get("/search/facets?q=ferry")).select_one(".facet").select("li")


def test_a_column_has_shares_and_a_row_for_no_value(ports, client, api):
    assert [[cell.text for cell in row.select(".value, .number")] for row in ports] == [
        ["North Isle", "5", "50%"],
        ["Quay", "3", "30%"],
        ["No value", "2", "20%"],
    ]
    assert client.get(ports[-1].a["href"]).context["matches"] == 2
    assert api("facets")["no_value"]["Port"]["count"] == 2


def test_a_value_is_compared_with_the_others_or_with_one_of_them(ports, client):
    found = {a.text: client.get(f"/api{a['href']}").json() for a in ports[0].select(".menu a")}
    assert {name: (each["a"]["matches"], each["b"]["matches"]) for name, each in found.items()} == {
        "all the other matches": (5, 5),
        "Quay": (5, 3),
    }


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("storm since:2024-01-01 until:2024-06-01", "storm until:2024-06-01 since:2024-03-12"),
        ("since:2024-01-01", "since:2024-03-12"),
        ("storm -since:2024-06-01", "storm -since:2024-06-01 since:2024-03-12"),
        ('(a OR "b', '(a OR "b") since:2024-03-12'),
    ],
)
def test_new_dates_replace_the_last(query, expected):
    assert narrowed(query, "since:2024-03-12") == expected
