"""How often the headline claims a preference, in seeded simulations of correlated votes."""

import numpy as np
import pytest
from scipy.special import ndtri

from tweetsearch.study.statistics.preference import overall, sign_test

STUDIES = 2000


def simulated(raters, queries, *, by_query=0.45, by_rater=0.0, share=0.5, gaps=0.0, ties=0.0):
    """A vote is the sign of a normal variable, with these shares of its variance.

    0.45 by query makes two votes on one query correlate by 0.3.
    """
    random = np.random.default_rng(1)
    for _ in range(STUDIES):
        liking = ndtri(share) + (
            by_query**0.5 * random.normal(size=queries)
            + by_rater**0.5 * random.normal(size=(raters, 1))
            + (1 - by_query - by_rater) ** 0.5 * random.normal(size=(raters, queries))
        )
        scores = np.where(abs(liking) < ties, 0.5, liking > 0)
        yield np.where(random.random(scores.shape) < gaps, np.nan, scores)


def claims(studies):
    return np.mean([overall(scores).p < 0.05 for scores in studies])


@pytest.mark.parametrize(
    "design",
    [
        {"raters": 20, "queries": 50},
        {"raters": 20, "queries": 50, "by_rater": 0.1},
        {"raters": 20, "queries": 50, "by_rater": 0.1, "gaps": 0.5, "ties": 0.3},
        {"raters": 3, "queries": 50},
    ],
    ids=str,
)
def test_without_a_preference_it_errs_about_one_time_in_twenty(design):
    assert 0.025 < claims(simulated(**design)) < 0.07


def test_pooling_the_same_votes_would_err_nearly_half_the_time():
    pooled = [sign_test(int(s.sum()), int((1 - s).sum())) < 0.05 for s in simulated(20, 50)]
    assert np.mean(pooled) > 0.4


def test_it_finds_a_real_preference():
    assert claims(simulated(3, 100, share=0.62)) > 0.8


def test_each_query_weighs_the_same_however_many_rated_it():
    assert overall(np.array([[1, 0], [1, np.nan], [1, np.nan]])).value == 0.5


def test_a_few_unanimous_queries_are_not_certainty():
    assert overall(np.ones((20, 4))).p > 0.05 > overall(np.ones((1, 10))).p
