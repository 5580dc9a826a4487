import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from tweetsearch.search.compare.differences import GroupCounts, clear_differences, fisher_tails


def distinct(*tweets):
    return GroupCounts(list(tweets), list(tweets))


@given(st.lists(st.integers(0, 3000), min_size=4, max_size=4))
def test_the_tails_are_fishers(cells):
    a, not_a, b, not_b = cells
    table = [[a, not_a], [b, not_b]]
    expected = [fisher_exact(table, alternative=side).pvalue for side in ("less", "greater")]
    assert fisher_tails(a, a + not_a, b, b + not_b) == pytest.approx(expected, abs=1e-9)


def test_a_small_side_can_differ_clearly():
    assert clear_differences(distinct(27, 21), distinct(491, 9039 - 491))[0]


def test_more_themes_need_more_evidence():
    assert clear_differences(distinct(16, 184), distinct(4, 196))[0]
    assert not any(clear_differences(distinct(16, *[23] * 8), distinct(4, *[24, 25] * 4)))


def test_copies_alone_make_no_clear_difference():
    assert not any(clear_differences(GroupCounts([900, 50], [51, 50]), distinct(50, 50)))


def test_tweets_and_texts_must_differ_the_same_way():
    assert not any(clear_differences(GroupCounts([900, 100], [5, 100]), distinct(100, 100)))


def test_random_halves_seldom_differ_in_any_theme():
    chance = np.random.default_rng(0)
    shares = chance.dirichlet(np.ones(15))
    halves = ([distinct(*chance.multinomial(n, shares)) for n in (300, 900)] for _ in range(300))
    assert sum(any(clear_differences(*pair)) for pair in halves) <= 0.05 * 300


def test_counting_tweets_and_texts():
    found = GroupCounts.of(np.array([0, 0, 0, -1, 2]), np.array([7, 7, 1, 3, 4]), 3)
    assert found == GroupCounts([3, 0, 1, 1], [2, 0, 1, 1])
