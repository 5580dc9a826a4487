import pytest

from tweetsearch.search.query import as_on_cards
from tweetsearch.search.searches import Search
from tweetsearch.search.suggestions import hints, looser_queries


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
