import pytest

from tests.samples import collect, retweet
from tests.search.conftest import BRIDGE, soup


@pytest.mark.parametrize(
    ("query", "part", "advice"),
    [
        ("storm near:Kelmouth now", "near:Kelmouth", "cannot be used here"),
        ("storm since:12/03/2024", "since:12/03/2024", "2024-03-12"),
        ("until:2024-02-30", "until:2024-02-30", "2024-03-12"),
        ("min_retweets:many", "min_retweets:many", "whole number"),
        ("filter:videos", "filter:videos", "retweets, replies or links"),
        ("from: someone", "from:", "must follow the colon"),
        ("(" * 11 + "storm", "(", "10 deep"),
    ],
)
def test_the_message_points_at_the_fault(coast, client, api, query, part, advice):
    response = client.get("/search", {"q": query})
    assert response.status_code == 400
    assert f"<mark>{part}</mark>" in response.text
    assert advice in api("search", 400, q=query)["error"]


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"q": "a" * 1025}, "1,024 characters"),
        ({"q": "?!"}, "punctuation"),
        ({"q": "a\0b"}, "Null"),
        ({"collection": "nowhere"}, "no collection named “nowhere”"),
        ({"method": "best"}, "coverage, paper"),
        ({"size": "0"}, "size"),
        ({"size": "1e9"}, "size"),
        ({"damping": "1"}, "damping must be"),
        ({"alpha": "nan"}, "alpha"),
        ({"rest": "-1"}, "rest"),
    ],
)
def test_a_bad_parameter_is_named(coast, client, api, parameters, cause):
    assert cause in api("search", 400, **parameters)["error"]
    assert client.get("/search", parameters).status_code == 400


def test_a_tweet_outside_the_matches_has_no_neighbours(coast, api):
    assert "not among the matches" in api("similar", 404, q="storm", id="t7")["error"]
    assert "not among the matches" in api("similar", 404, q="storm", id="nothing")["error"]
    assert "id" in api("similar", 400, q="storm")["error"]


def test_no_matches_suggests_queries_that_have_some(coast, client, api):
    page = client.get("/search", {"q": "storm walrus"})
    assert "No tweets match" in page.text
    assert page.context["ideas"] == ["walrus", "storm"]
    assert api("search", q="storm walrus") == {"matches": 0, "results": [], "remainder": 0}


def test_an_author_known_only_from_retweets_is_suggested(db, client):
    collect([retweet(10, BRIDGE)])
    page = client.get("/search", {"q": "from:harbourcounty"})
    assert page.context["ideas"] == ["by:harbourcounty"]


def test_an_install_with_no_tweets(db, client):
    assert "no tweets to search yet" in client.get("/").text
    for view in ("summary", "all", "compare"):
        assert "No tweets match" in client.get("/search", {"view": view}).text


@pytest.mark.parametrize("query", ["from:harbourcounty", "min_retweets:500"])
def test_the_page_offers_the_query_that_finds_a_card(db, client, query):
    collect([retweet(10, BRIDGE)])
    offer = soup(client.get("/search", {"q": query})).select_one(".notice a")
    assert soup(client.get(offer["href"])).select_one(".text").text == BRIDGE.text


def test_no_other_query_is_offered_if_it_finds_no_more(coast, client):
    assert not soup(client.get("/search", {"q": "from:user3"})).select(".notice")


@pytest.mark.parametrize(
    ("query", "cause"),
    [("form:user3", "Did you mean from:"), ("since:2024-05-01 until:2024-01-01", "not earlier")],
)
def test_a_slip_is_named(coast, client, api, query, cause):
    assert cause in client.get("/search", {"q": query}).text
    assert cause in api("search", q=query)["hints"][0]


def test_an_unknown_column_gets_the_known_ones(town, api):
    assert "district" in api("search", 400, q="col.county:x")["error"]
