"""The database against a plain Python reading of the same random query."""

import random
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.samples import START, collect, tweet
from tweetsearch.search.query import QueryError, narrowed
from tweetsearch.search.searches import Search

WORDS = ["sea", "seal", "wall", "gale", "quay"]


def random_tweet(number, rng):
    words = [rng.choice(["", "", "#", "@"]) + rng.choice(WORDS) for _ in range(rng.randint(1, 5))]
    return tweet(
        number,
        " ".join(word.upper() if rng.random() < 0.3 else word for word in words),
        author=rng.choice(["Ann", "bo", None]),
        lang=rng.choice(["en", "es", None]),
        retweets=rng.choice([0, 5, 50, None]),
        created_at=rng.choice([None, START + timedelta(hours=rng.randrange(96))]),
    )


TWEETS = [random_tweet(number, random.Random(number)) for number in range(80)]


def plain(t):
    return t.text.lower().replace("#", "").replace("@", "").split()


def leaves():
    for w in WORDS:
        yield w, lambda t, w=w: w in plain(t)
        yield f"{w}*", lambda t, w=w: any(word.startswith(w) for word in plain(t))
        yield f'"{w} gale"', lambda t, w=w: f" {w} gale " in f" {' '.join(plain(t))} "
        yield f"#{w}", lambda t, w=w: f"#{w}" in t.text.lower().split()
        yield f"@{w}", lambda t, w=w: f"@{w}" in t.text.lower().split()
        yield f"to:{w}", lambda t, w=w: t.text.lower().split()[0] == f"@{w}"
    for day in (13, 14):
        yield f"since:2024-03-{day}", lambda t, d=day: t.created_at and t.created_at.day >= d
        yield f"until:2024-03-{day}", lambda t, d=day: t.created_at and t.created_at.day < d
    yield "from:ann", lambda t: t.author == "Ann"
    yield "lang:es", lambda t: t.lang == "es"
    yield "min_retweets:5", lambda t: (t.retweets or 0) >= 5
    yield "is:reply", lambda t: t.text.startswith("@")


def negated(part):
    return f"-({part[0]})", lambda t: not part[1](t)


def joined(separator, combine):
    return lambda parts: (
        f"({separator.join(text for text, _ in parts)})",
        lambda t: combine(holds(t) for _, holds in parts),
    )


def queries(depth):
    leaf = st.sampled_from(list(leaves()))
    if not depth:
        return leaf
    inner = queries(depth - 1)
    several = st.lists(inner, min_size=2, max_size=3)
    return (
        leaf | inner.map(negated) | several.map(joined(" ", all)) | several.map(joined(" OR ", any))
    )


@pytest.fixture
def found(db):
    collection = collect(TWEETS)
    return lambda query: set(
        Search(query, [collection]).tweets().values_list("external_id", flat=True)
    )


@settings(max_examples=300)
@given(queries(3))
def test_the_database_agrees_with_python(found, query):
    text, holds = query
    assert found(text) == {t.id for t in TWEETS if holds(t)}


PIECES = [*WORDS, *" ()\"-*#@:'\\%_&|!<>", " OR ", " AND ", "from:", "since:", "url:", "http://"]
typed = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@settings(max_examples=200)
@given(typed)
def test_narrowing_any_query_intersects_it(found, text):
    try:
        before = found(text)
    except QueryError:
        return
    assert found(narrowed(text, "#gale")) == before & found("#gale")


@settings(max_examples=60)
@given(typed)
def test_no_query_causes_a_server_error(found, client, text):
    for route in ("/search", "/search/facets", "/api/search"):
        assert client.get(route, {"q": text}).status_code in (200, 400)


@pytest.mark.parametrize(
    "query",
    [
        " OR ".join(f"w{n}" for n in range(140)),
        " ".join(f"-{n}" for n in range(220)),
        " OR ".join(["lang:en"] + [f"from:{n}" for n in range(80)]),
        "-(sea from:a OR " * 10 + "gale",
        "(sea OR (gale " * 5,
        "台" * 1024,
    ],
)
def test_queries_at_the_limits_run(found, query):
    assert found(query) <= found("")
