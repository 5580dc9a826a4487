"""The fast code gives what the paper's formulas give."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import METHODS, Tweet, selection, summarize
from tests.summarizer import literal
from tests.summarizer.examples import ids_of, originals, storm

PAPERS_METHODS = [name for name, options in METHODS.items() if not options.coverage]


@given(originals(), st.sampled_from(list(METHODS)), st.sampled_from([0, 0.5, 0.85, 0.97]))
def test_scores_follow_formula_6(tweets, method, damping):
    expected = literal.scores(tweets, replace(METHODS[method], damping=damping))
    scores = summarize(tweets, method, damping=damping, tolerance=1e-8).scores
    assert scores == pytest.approx(expected, rel=1e-6)


@given(originals(), st.sampled_from(PAPERS_METHODS), st.integers(1, 9), st.sampled_from([0.5, 10]))
def test_picks_follow_algorithm_2(tweets, method, size, beta):
    options = replace(METHODS[method], beta=beta, epsilon=0.37)
    summary = summarize(tweets, method, size, beta=beta, epsilon=0.37)
    expected = literal.select(tweets, summary.scores, options, size)
    assert ids_of(summary) == [tweets[i].id for i in expected]


@pytest.mark.parametrize("method", ["lexrank", "paper"])
def test_real_tweets_agree(nobel, method, monkeypatch):
    monkeypatch.setattr(selection, "_LARGEST_BLOCK", 128)
    tweets = nobel[:900]
    summary = summarize(tweets, method, size=300)
    assert summary.scores == pytest.approx(literal.scores(tweets, METHODS[method]), rel=1e-4)
    expected = literal.select(tweets, summary.scores, METHODS[method], 300)
    assert ids_of(summary) == [tweets[i].id for i in expected]


@pytest.mark.parametrize("tolerance", [0.1, 1e-3, 1e-5])
def test_tolerance_bounds_every_relative_error(tolerance):
    tweets = [replace(tweet, retweets=3**i) for i, tweet in enumerate(storm())]
    scores = summarize(tweets, "paper", tolerance=tolerance).scores
    assert scores == pytest.approx(literal.scores(tweets, METHODS["paper"]), rel=tolerance)


def test_a_celebrity_does_not_drown_its_neighbours_in_rounding_error():
    tweets = storm()
    tweets[0] = replace(tweets[0], followers=10**17, retweets=10**17)
    expected = literal.scores(tweets, METHODS["paper"])
    assert summarize(tweets, "paper").scores == pytest.approx(expected, rel=1e-4)


def test_a_tweet_with_no_neighbour_keeps_only_the_restart():
    scores = summarize(["bridge closed", "bridge open", "lovely cake"], "lexrank").scores
    assert scores == pytest.approx([1 / 3, 1 / 3, 0.15 / 3], rel=1e-4)


@given(originals())
def test_neighbours_follow_formula_4(tweets):
    summary, cosines = summarize(tweets, size=2), literal.similarities(tweets)
    for pick in summary.picks:
        row = cosines[int(pick.tweet.id)]
        found = summary.similar(pick, k=3)
        assert [n.similarity for n in found] == pytest.approx(np.sort(row[row > 0])[::-1][:3])
        assert [n.similarity for n in found] == pytest.approx([row[int(n.tweet.id)] for n in found])


@pytest.mark.parametrize(("count", "size"), [(1, 1), (20, 1), (21, 2), (60, 3), (61, 4)])
@pytest.mark.parametrize("method", ["paper", "coverage"])
def test_the_default_size_is_five_percent_rounded_up(count, size, method):
    assert len(summarize([f"topic{i}" for i in range(count)], method).picks) == size


@pytest.mark.parametrize("method", ["paper", "coverage"])
def test_the_cap_applies_to_an_account_but_not_to_unknown_authors(method):
    def picks(author):
        tweets = [Tweet(str(i), f"topic{i}", author) for i in range(10)]
        return len(summarize(tweets, method, size=6, beta=0.5).picks)

    assert (picks("ana"), picks(None)) == (3, 6)
