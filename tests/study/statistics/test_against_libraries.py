"""Seeded random tables, with and without gaps, give what the reference libraries give."""

from itertools import combinations

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats import inter_rater, proportion

from tests.study.statistics.tables import from_cross_table, from_rows
from tweetsearch.statistics.agreement import agreement, cross_table
from tweetsearch.study.statistics.preference import one_rater


def random_table(seed, gaps):
    random = np.random.default_rng(seed)
    raters, items, choices = random.integers([2, 25, 2], [7, 60, 5])
    truth, noise = (
        random.integers(choices, size=items),
        random.integers(choices, size=(raters, items)),
    )
    table = np.where(random.random(noise.shape) < random.random(), truth, noise).astype(float)
    table[random.random(table.shape) < gaps] = np.nan
    return table, from_rows(*(["." if np.isnan(x) else x for x in row] for row in table))


@pytest.mark.parametrize("seed", range(20))
def test_cohens_kappa_is_scikit_learns_on_the_shared_items(seed):
    table, ratings = random_table(seed, gaps=0.25)
    found, expected = agreement(ratings), []
    for pair, (a, b) in zip(found.pairs, combinations(range(len(table)), 2), strict=True):
        shared = ~np.isnan(table[a] + table[b])
        expected.append(cohen_kappa_score(table[a, shared], table[b, shared]))
        assert (pair.items, pair.kappa) == (shared.sum(), pytest.approx(expected[-1]))
        assert cross_table(ratings, a, b, ratings.choices).kappa.value == pytest.approx(pair.kappa)
    assert found.mean_kappa.value == pytest.approx(np.mean(expected))


@pytest.mark.parametrize("seed", range(20))
def test_alpha_is_the_krippendorff_packages(seed):
    table, ratings = random_table(seed, gaps=0.35)
    expected = krippendorff.alpha(table, level_of_measurement="nominal")
    assert agreement(ratings).krippendorff_alpha.value == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(20))
def test_fleiss_kappa_is_statsmodels(seed):
    table, ratings = random_table(seed, gaps=0)
    expected = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(table.T)[0])
    assert agreement(ratings).fleiss_kappa.value == pytest.approx(expected)


def test_the_bootstrap_comes_close_to_the_large_sample_interval():
    table = [[88, 14, 18], [10, 40, 10], [2, 6, 12]]
    expected, found = inter_rater.cohens_kappa(table), agreement(from_cross_table(table))
    for figure in found.mean_kappa, found.fleiss_kappa, found.krippendorff_alpha:
        assert figure.interval == pytest.approx((expected.kappa_low, expected.kappa_upp), abs=0.02)


@given(st.integers(0, 300), st.integers(0, 50), st.integers(1, 300))
def test_a_raters_interval_and_test(wins, ties, losses):
    share = one_rater(wins, ties, losses)
    wilson = proportion.proportion_confint(wins, wins + ties + losses, method="wilson")
    assert share.interval == pytest.approx(wilson, abs=1e-9)
    assert share.p == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)
