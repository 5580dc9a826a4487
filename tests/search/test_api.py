import jsonschema
import pytest

from tweetsearch.search.api.posted import MAX_POSTED_TWEETS

TEXTS = ["The quay is under water", "Quay under water again", "A walrus is asleep on the slipway"]


@pytest.fixture
def post(client, db):
    return lambda body: client.post("/api/summarize", body, content_type="application/json")


@pytest.fixture
def check(client):
    """Checks a response against the published description."""
    description = client.get("/api/openapi.json").json()
    for schema in description["components"]["schemas"].values():
        schema["additionalProperties"] = False

    def conforms(response, status):
        assert response.status_code == status
        request = response.wsgi_request
        operation = description["paths"][request.path][request.method.lower()]
        assert set(request.GET) <= {parameter["name"] for parameter in operation["parameters"]}
        schema = operation["responses"][str(status)]["content"]["application/json"]["schema"]
        jsonschema.validate(response.json(), schema | {"components": description["components"]})

    return conforms


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("search?q=storm&collection=Coast&method=paper&size=3&order=time&damping=0.5", 200),
        ("search?q=near:x", 400),
        ("similar?q=storm&id=t1", 200),
        ("similar?q=storm&id=t7", 404),
        ("matches?q=storm&page=1&group=t1", 200),
        ("facets?q=storm", 200),
        ("themes?q=storm", 200),
        ("story?q=storm", 200),
        ("compare?a=power&b=bridge", 200),
        ("themes?theme=nonsense", 400),
        ("collections", 200),
    ],
)
def test_responses_match_the_description(coast, client, check, address, status):
    check(client.get(f"/api/{address}"), status)


def test_so_does_a_pending_one(coast, client, check, settings):
    settings.INLINE_MATCHES = 1
    check(client.get("/api/search?q=storm"), 202)


def test_a_plus_in_a_method_needs_no_escaping(coast, client):
    assert client.get("/api/search?method=social+diversity").status_code == 200


def test_summarizing_posted_tweets(post, check, api):
    original = {"id": 7, "text": TEXTS[0], "author": "quay", "followers": 900, "retweets": 40}
    copy = {"text": f"RT @quay: {TEXTS[0]}", "retweet_of": "7", "created_at": "2024-03-12T06:00"}
    response = post({"tweets": [original, copy, *TEXTS[1:]], "size": 1, "damping": 0.5})
    check(response, 200)
    answer = response.json()
    assert [r["stands_for"] for r in answer["results"]] == [3]
    assert (answer["matches"], answer["remainder"]) == (4, 1)
    assert api("collections") == []


def test_posting_no_tweets(post):
    assert post({"tweets": []}).json() == {"matches": 0, "results": [], "remainder": 0}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "parse"),
        ("[" * 100_000, 400, "parse"),
        ({}, 400, "tweets"),
        ({"tweets": [{"author": "a"}]}, 400, "text"),
        ({"tweets": [{"text": "a", "followers": -1}]}, 400, "followers"),
        ({"tweets": [{"text": "a", "created_at": "0001-01-01T00:00+05:00"}]}, 400, "created_at"),
        ('{"tweets": ["\\ud800"]}', 400, "unicode"),
        ({"tweets": TEXTS, "method": "best"}, 400, "coverage, paper"),
        ({"tweets": TEXTS, "epsilon": 7}, 400, "epsilon"),
        ({"tweets": [""] * (MAX_POSTED_TWEETS + 1)}, 400, "at most 20000"),
        ({"tweets": ["a" * 100_000] * 110}, 413, "10 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_post_is_refused_with_its_cause(post, check, body, status, cause):
    response = post(body)
    check(response, status)
    assert cause in response.json()["error"]
