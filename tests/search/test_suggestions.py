import pytest

from tests.samples import collect, tweet
from tweetsearch.search.queries.query import as_on_cards
from tweetsearch.search.queries.suggestions import hints, looser_queries
from tweetsearch.search.searches import Search


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("form:ann", "from"),
        ("storm -frm:ann", "from"),
        ("snice:2024-03-12", "since"),
        ("untill:2024-03-12", "until"),
        ("min_retweet:5", "min_retweets"),
        ("(Lnag:en)", "lang"),
        ("before:2024-03-12", "until"),
    ],
)
def test_a_mistyped_operator_is_named(slip, meant):
    (hint,) = hints(slip)
    assert hint.endswith(f"Did you mean {meant}:?")


@pytest.mark.parametrize(
    "query",
    ['"form:ann"', "10:30", "re:storm", "form: ann", "since:2024-03-13 OR until:2024-03-12", ""],
)
def test_an_ordinary_query_gets_no_hint(query):
    assert hints(query) == []


@pytest.mark.parametrize("query", ["from:north*", "-to:*grid", 'col.route:"north is*"'])
def test_a_wildcard_in_an_operator_is_named(query):
    (hint,) = hints(query)
    assert "no wildcard" in hint
    assert hints("col.route:* flood*") == []


@pytest.mark.parametrize(
    "slip", ["Route:north", "col.route:north", "col.route:nor*", 'col.route:"nroth isle"']
)
def test_a_kept_column_offers_the_value_that_was_meant(db, slip):
    routes = enumerate(["North Isle", "South Sound", "007"])
    collection = collect([tweet(n, "Late ferry", extra={"Route": name}) for n, name in routes])
    offered = looser_queries(Search(f"late {slip} ferry", [collection]))
    assert offered[0] == 'late col.route:"North Isle" ferry'


def test_dates_in_the_wrong_order_are_named():
    assert "until:" in hints("storm since:2024-03-13 until:2024-03-12")[0]


@pytest.mark.parametrize(
    ("query", "better"),
    [
        ("form:northgrid", "from:northgrid"),
        ("since:2024-03-13 until:2024-03-12", "until:2024-03-13 since:2024-03-12"),
        ("is:retweet from:northgrid", "is:retweet by:northgrid"),
    ],
)
def test_the_query_that_works_is_offered_first(coast, query, better):
    assert looser_queries(Search(query, [coast]))[0] == better


def test_only_operators_are_renamed_for_cards():
    query = '(FROM:a OR -min_reposts:5) "from:b"'
    assert as_on_cards(query) == '(by:a OR -min_shares:5) "from:b"'
