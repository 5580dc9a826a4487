import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.study.statistics.tables import from_cross_table, from_rows
from tweetsearch.statistics import agreement as module
from tweetsearch.statistics.agreement import agreement, cross_table
from tweetsearch.study.statistics.preference import overall

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize(
    ("rows", "reason", "observed"),
    [
        ([], module.NO_VOTES, None),
        (["aab"], module.ONE_RATER, None),
        (["ab..", "..ab"], module.NOTHING_SHARED, None),
        (["aaa", "aaa", "aaa"], module.UNANIMOUS, 1),
        (["aab", "aa."], module.UNANIMOUS, 1),
    ],
)
def test_each_gives_its_reason(rows, reason, observed):
    found = agreement(from_rows(*rows))
    for figure in found.mean_kappa, found.fleiss_kappa, found.krippendorff_alpha:
        assert (figure.value, figure.reason) == (None, reason)
    assert found.observed == observed


def test_gaps_rule_out_only_fleiss_kappa():
    found = agreement(from_rows("aab", "abb", "ab."))
    assert found.fleiss_kappa.reason == module.GAPS
    assert None not in (found.mean_kappa.value, found.krippendorff_alpha.value)


def test_the_mean_leaves_out_pairs_without_a_kappa():
    found = agreement(from_rows("aab", "aab", "aa."))
    assert [pair.kappa for pair in found.pairs] == [1, None, None]
    assert found.mean_kappa.value == 1


def test_lopsided_votes_are_explained():
    ratings = from_cross_table([[45, 2], [3, 0]])
    table = cross_table(ratings, 0, 1, ratings.choices)
    assert (table.observed, round(table.kappa.value, 2)) == (0.9, -0.05)
    assert "lopsided" in table.caution
    assert agreement(ratings).lopsided


def test_a_rater_who_never_varies_is_named():
    ratings = from_rows("abab", "aaaa")
    assert cross_table(ratings, 0, 1, "ab").caution.startswith("r1 gave one answer")


@given(st.lists(st.text("ab=.", min_size=4, max_size=4), max_size=4))
def test_no_table_gives_nan(rows):
    ratings = from_rows(*rows)
    share = overall(ratings.scores({"a": 1, "=": 0.5, "b": 0}))
    figures = [agreement(ratings), share]
    if len(ratings.raters) > 1:
        figures.append(cross_table(ratings, 0, 1, "ab="))
    json.dumps(list(map(asdict, figures)), allow_nan=False)
    if share.interval:
        low, high = share.interval
        assert low - 1e-9 <= share.value <= high + 1e-9
        assert (share.p < 0.05) == (not low <= 0.5 <= high)
