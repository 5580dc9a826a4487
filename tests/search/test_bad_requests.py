import pytest

from tests.samples import collect, retweet
from tests.search.conftest import BRIDGE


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
    assert page.context["ideas"] == ["retweets_of:harbourcounty"]


def test_an_install_with_no_tweets(db, client):
    assert "no tweets to search yet" in client.get("/").text
    for view in ("summary", "all", "compare"):
        assert "No tweets match" in client.get("/search", {"view": view}).text
