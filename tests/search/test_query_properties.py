"""The database against a plain Python reading of the same random query."""

import random
from datetime import timedelta

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.samples import START, collect, tweet
from tweetsearch.corpus.finding.conditions import lookups, simplified
from tweetsearch.search.queries.query import MAX_LENGTH, MAX_LOOKUPS, QueryError, narrowed, parse
from tweetsearch.search.searches import Search

WORDS = ["sea", "seal", "wall", "gale", "quay"]


def random_tweet(number, rng):
    words = [rng.choice(["", "", "#", "@"]) + rng.choice(WORDS) for _ in range(rng.randint(1, 5))]
    return tweet(
        number,
        " ".join(word.upper() if rng.random() < 0.3 else word for word in words),
        author=rng.choice(["Ann", "bo", None]),
        lang=rng.choice(["en", "es", "und"]),
        retweets=rng.choice([0, 5, 50, None]),
        extra=rng.choice([{}, {"Route": "North Isle"}, {"route": "south"}]),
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
    yield "from:bo", lambda t: t.author == "bo"
    yield "lang:en", lambda t: t.lang == "en"
    yield 'col.route:"north isle"', lambda t: "Route" in t.extra
    yield "col.route:*", lambda t: t.extra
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
    assume(len(text) <= MAX_LENGTH and text.count(":") < MAX_LOOKUPS)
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
        " OR ".join(f"({' '.join('abcdefghijklmnopqrstuv'[:n])} x{n} lang:en)" for n in range(21)),
        " OR ".join(f"({' '.join('abcdefghijk'[:n])} min_faves:{n})" for n in range(11)),
    ],
)
def test_queries_at_the_limits_run(found, query):
    assert found(query) <= found("")


@settings(max_examples=150)
@given(
    st.lists(st.sets(st.sampled_from(range(5)), min_size=1), min_size=2, max_size=6), st.booleans()
)
def test_clauses_that_share_parts_keep_their_meaning(found, clauses, is_dual):
    few = dict(leaves())
    parts = [(name, few[name]) for name in ("sea", "gale", "lang:es", "from:ann")]
    parts.append(negated(("wall", few["wall"])))
    inner, outer = [joined(" ", all), joined(" OR ", any)][:: -1 if is_dual else 1]
    text, holds = outer([inner([parts[n] for n in clause]) for clause in clauses])
    assert found(text) == {t.id for t in TWEETS if holds(t)}


@pytest.mark.parametrize(
    ("clause", "separator", "most"),
    [
        ("(w{} lang:en)", " OR ", 1),
        ("(sea from:u{})", " OR ", 1),
        ("(w{} OR lang:en)", " ", 1),
        ("-w{}", " ", 1),
        ("-(w{} lang:en)", " ", 1),
        ("by:u{}", " OR ", 2),
    ],
)
def test_repeated_clauses_ask_the_index_once(clause, separator, most):
    assert lookups(simplified(parse(separator.join(map(clause.format, range(50)))))) == most


def test_a_query_that_needs_too_many_lookups_is_refused():
    clauses = [f"(w{n} min_faves:{n})" for n in range(MAX_LOOKUPS + 1)]
    parse(" OR ".join(clauses[1:]))
    with pytest.raises(QueryError, match=f"at most {MAX_LOOKUPS}"):
        parse(" OR ".join(clauses))


days = st.sampled_from(["2024-03-12", "2024-03-13", "2024-03-14T12:00", "2024-03-16"])
times = st.tuples(st.sampled_from(["since:", "until:", "-since:", "OR until:"]), days).map("".join)


@settings(max_examples=60)
@given(st.lists(times, max_size=3), days, days)
def test_a_span_of_time_never_widens_a_query(found, limits, since, until):
    query, span = " ".join(["sea", *limits]), f"since:{since} until:{until}"
    assert found(narrowed(query, span)) == found(query) & found(span)
