"""The space and the sampler that the picks, the themes and the story share."""

import numpy as np
import pytest

from summarizer import METHODS, Pool, Ranking, Tweet, find_themes, summarize
from summarizer.pile.sampling import priority_sample
from tests.summarizer.examples import STORM, storm
from tests.summarizer.story.piles import dated, talk

POWER = "power cut electricity outage homes dark engineers cables candles fridge"
FERRY = "ferry cancelled sailings harbour passengers tickets refund pier queue deck"


def test_a_sample_gives_each_kind_its_share_of_the_weight():
    chance = np.random.default_rng(0)
    keys, weights = chance.integers(2**63, size=50_000, dtype="u8"), 1 + chance.pareto(1.2, 50_000)
    drawn, corrected = priority_sample(keys, weights, 2000)
    is_light = weights < 3
    assert len(set(drawn)) == 2000
    assert weights.argmax() in drawn
    share = weights[is_light].sum() / weights.sum()
    assert corrected[is_light[drawn]].sum() / corrected.sum() == pytest.approx(share, abs=0.02)
    assert keys[::-1][priority_sample(keys[::-1], weights[::-1], 2000)[0]].tolist() == [
        *keys[drawn]
    ]


def test_a_sample_of_few_items_is_all_of_them():
    drawn, corrected = priority_sample(np.array([7, 8, 9], "u8"), np.array([1.0, 5, 2]), 3)
    assert dict(zip(drawn, corrected, strict=True)) == {0: 1, 1: 5, 2: 2}


def test_a_point_has_length_one_unless_its_tweet_says_nothing():
    pool = Pool.of([*storm(), Tweet("999", "https://example.org")])
    lengths = pool.space.points(np.arange(len(pool))).cosines().diagonal()
    assert lengths == pytest.approx([1] * len(STORM) + [0], abs=1e-5)


def test_a_detached_ranking_leaves_the_pool_to_its_themes():
    pool = Pool.of(storm())
    Ranking(pool, METHODS["coverage"], 3).detach(neighbours_of=1)
    themes = find_themes(pool, lambda positions: [STORM[at] for at in positions])
    assert [t.label for t in themes.themes] == [t.label for t in summarize(storm()).themes]


def test_the_story_finds_what_was_new_with_the_callers_vectors():
    tweets = dated(
        talk(POWER, 100, 0, 500), talk(POWER, 90, 600, 602, 1), talk(FERRY, 110, 600, 602)
    )
    vectors = np.random.default_rng(0).normal(size=(len(tweets), 200))
    last = summarize(tweets, vectors=vectors).story.phases[-1]
    assert last.matches == 200
    assert set(" ".join(tweet.text for tweet in last.tweets).split()) <= set(FERRY.split())
