"""What each pick stands for, and why it was picked."""

from dataclasses import astuple, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import GROUP_SIMILARITY, METHODS, Tweet, nearest, pack, rank, summarize
from tests.summarizer import literal
from tests.summarizer.examples import originals, storm, with_retweets

methods = st.sampled_from(["coverage", "paper"])


@given(with_retweets(), methods)
def test_the_numbers_add_up(tweets, method):
    summary = summarize(tweets, method, size=3)
    groups = summary.ranking.groups
    assert groups[summary.ranking.picks].tolist() == list(range(len(summary.picks)))
    assert summary.remainder == (groups == -1).sum()
    assert sum(pick.stands_for for pick in summary.picks) + summary.remainder == len(tweets)


@given(originals())
def test_a_tweet_belongs_to_its_nearest_pick_if_near_enough(tweets):
    ranking = summarize(tweets, "paper", size=3).ranking
    cosines = literal.similarities(tweets)[:, ranking.picks]
    picked = {tweets[i].text for i in ranking.picks}
    for tweet, group, row in zip(tweets, ranking.groups, cosines, strict=True):
        if group < 0:
            assert row.max() < GROUP_SIMILARITY
        elif tweet.text not in picked:
            assert row[group] == pytest.approx(row.max())
            assert row[group] >= GROUP_SIMILARITY


def test_a_pick_stands_for_its_retweets_and_identical_copies():
    tweets = [Tweet("1", "Me too!", "ana"), Tweet("2", "me too"), Tweet("3", "RT @ana: Me too!")]
    assert [pick.stands_for for pick in summarize(tweets, size=3).picks] == [3]


@given(with_retweets(), methods)
def test_reasons_fit_a_bar(tweets, method):
    for pick in summarize(tweets, method, size=4).picks:
        assert all(0 <= bar <= 1 for bar in astuple(pick.reasons)[:5])


def test_reasons_tell_the_picks_apart():
    tweets = storm()
    tweets[0] = replace(tweets[0], retweets=999, followers=None)
    picks = summarize(tweets, size=len(tweets)).picks
    first, last = picks[0].reasons, picks[-1].reasons
    assert (picks[0].tweet, first.retweet_count, first.retweets, first.followers) == (
        tweets[0],
        999,
        1,
        0,
    )
    assert (last.retweet_count, last.followers) == (1, 1)
    assert last.retweets == pytest.approx(0.1, abs=0.001)
    assert first.novelty == 1
    assert last.novelty < 0.8
    assert max(picks, key=lambda pick: pick.score).reasons.centrality == 1


def test_nearest_needs_no_ranking():
    packed = list(map(pack, storm()))
    ranking = rank(packed, METHODS["paper"])
    assert [position for position, _ in nearest(packed, 0)] == [2, 1]
    assert nearest(packed, 0, k=0) == []
    for position in range(len(packed)):
        assert nearest(packed, position, k=1) == ranking.neighbours(position)[:1]
