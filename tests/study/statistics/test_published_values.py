"""Worked examples from the literature, by way of the libraries that reproduce them."""

import pytest

from tests.study.statistics.tables import from_counts, from_cross_table, from_rows
from tweetsearch.statistics.agreement import agreement, cross_table
from tweetsearch.study.statistics.preference import one_rater

FOURTEEN_RATERS = [
    [0, 0, 0, 0, 14],
    [0, 2, 6, 4, 2],
    [0, 0, 3, 5, 6],
    [0, 3, 9, 2, 0],
    [2, 2, 8, 1, 1],
    [7, 7, 0, 0, 0],
    [3, 2, 6, 3, 0],
    [2, 5, 3, 2, 2],
    [6, 5, 2, 1, 0],
    [0, 2, 2, 3, 7],
]


@pytest.mark.parametrize(
    ("table", "kappa", "digits"),
    [
        pytest.param([[88, 14, 18], [10, 40, 10], [2, 6, 12]], 0.492, 3, id="Cohen 1960"),
        pytest.param([[0, 4, 1], [0, 8, 0], [0, 1, 5]], 0.4842, 4, id="SAS"),
    ],
)
def test_cohens_kappa(table, kappa, digits):
    ratings = from_cross_table(table)
    crossed = cross_table(ratings, 0, 1, ratings.choices)
    assert crossed.counts == table
    assert round(crossed.kappa.value, digits) == kappa
    assert round(agreement(ratings).pairs[0].kappa, digits) == kappa


@pytest.mark.parametrize(
    ("counts", "kappa", "digits"),
    [
        pytest.param(FOURTEEN_RATERS, 0.210, 3, id="statsmodels"),
        pytest.param([[3, 0], [2, 1], [1, 2], [0, 3]], 0.33, 2, id="Randolph 2005, even"),
        pytest.param([[3, 0], [2, 1], [2, 1], [3, 0]], -0.20, 2, id="Randolph 2005, lopsided"),
    ],
)
def test_fleiss_kappa(counts, kappa, digits):
    assert round(agreement(from_counts(counts)).fleiss_kappa.value, digits) == kappa


def test_krippendorffs_alpha():
    ratings = from_rows("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
    assert round(agreement(ratings).krippendorff_alpha.value, 3) == 0.743


def test_the_papers_58_percent_could_be_a_coin():
    share = one_rater(wins=29, ties=0, losses=21)
    assert (share.value, round(share.p, 2)) == (0.58, 0.32)
