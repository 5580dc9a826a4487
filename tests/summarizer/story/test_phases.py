"""Phases, on fictional piles."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import Tweet
from summarizer.story import phases
from summarizer.story.cuts import best_path
from tests.summarizer.story.piles import START, dated, story, talk

POWER = "power cut electricity outage homes dark engineers cables candles fridge"
FERRY = "ferry cancelled sailings harbour passengers tickets refund pier queue deck"
GRANT = "grant apply council money forms insurance claim payment office deadline"


@pytest.fixture(scope="module")
def three_acts():
    return dated(talk(POWER, 100, 0, 10), talk(FERRY, 300, 10, 40), talk(GRANT, 60, 40, 46))


def sizes(found):
    return [phase.matches for phase in found.phases]


def test_phases_are_cut_where_the_content_changes(three_acts):
    found = story(three_acts)
    assert sizes(found) == pytest.approx([100, 300, 60], abs=2)
    for phase, words in zip(found.phases, [POWER, FERRY, GRANT], strict=True):
        assert phase.label.replace(",", "").split()[0] in words
        assert phase.tweets
        assert all(tweet.text.split()[0] in words for tweet in phase.tweets)


def test_phases_are_cut_where_the_volume_changes():
    found = story(dated(talk(POWER, 100, 0, 100), talk(POWER, 400, 100, 105, seed=1)))
    assert sizes(found) == pytest.approx([100, 400], abs=15)


@pytest.mark.parametrize("count", [1, 4, 30, 600])
def test_a_quiet_pile_has_one_phase(count):
    assert sizes(story(dated(talk(f"{POWER} {FERRY}", count, 0, 200)))) == [count]


def test_day_and_night_are_not_phases():
    days = [talk(POWER, 80, 24 * day + 8, 24 * day + 23, seed=day) for day in range(5)]
    assert sizes(story(dated(*days))) == [400]


def test_a_phase_tells_what_was_new_though_the_old_talk_goes_on():
    found = story(dated(talk(POWER, 400, 0, 40), talk(GRANT, 120, 20, 40)))
    assert len(found.phases) == 2
    assert found.phases[1].tweets
    assert all(tweet.text.split()[0] in GRANT for tweet in found.phases[1].tweets)


def test_retweets_make_a_phase_when_they_were_made_but_retell_nothing():
    tweets = dated(talk(POWER, 60, 0, 5))
    later = START + timedelta(days=9)
    copies = [
        Tweet(f"c{t.id}", f"RT @a: {t.text}", retweet_of=t.id, created_at=later) for t in tweets
    ]
    found = story(tweets + copies)
    assert sizes(found) == [60, 60]
    assert (found.phases[1].since, found.phases[1].tweets) == (later, [])


@pytest.mark.parametrize("year", [1, 1970, 2090, 9999])
def test_a_stray_date_makes_no_phase_and_stretches_no_span(three_acts, year):
    stray = Tweet("stray", "power cut again", created_at=datetime(year, 1, 1, tzinfo=UTC))
    found = story([*three_acts, stray])
    assert sizes(found) == pytest.approx([100, 300, 60], abs=3)
    assert found.total == 461
    assert found.phases[-1].span[1] - found.phases[0].span[0] < timedelta(days=2)


def test_a_sample_finds_the_phases_and_every_tweet_is_still_counted(three_acts, monkeypatch):
    monkeypatch.setattr(phases, "SAMPLE", 120)
    found = story(three_acts)
    assert sizes(found) == pytest.approx([100, 300, 60], abs=4)
    assert sum(sizes(found)) == 460


def test_the_order_of_the_input_changes_nothing(three_acts):
    assert story(random.Random(0).sample(three_acts, len(three_acts))) == story(three_acts)


def test_no_dates_no_story(three_acts):
    found = story([replace(tweet, created_at=None) for tweet in three_acts])
    assert (found.phases, found.undated, found.figures) == ([], 460, [])
    assert story([]).total == 0


def test_an_id_gives_a_missing_time_and_a_bare_time_is_in_utc():
    noon = datetime.fromisoformat("2013-04-15 12:00")
    (phase,) = story([Tweet("323808103780990976", "a"), Tweet("2", "b", created_at=noon)]).phases
    assert phase.span == (noon.replace(tzinfo=UTC), datetime(2013, 4, 15, 14, 40, 42, tzinfo=UTC))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.none() | st.sampled_from([0, 0.5, 1, 9e4, 9e8]) | st.floats(0, 1e6),
            st.sampled_from(["", "🌊", "3 dead", "RT @a: 3 dead", POWER, FERRY]),
        ),
        min_size=12,
        max_size=60,
    )
)
def test_each_dated_tweet_is_in_the_one_phase_whose_span_holds_it(pairs):
    tweets = [
        Tweet(str(n), text, created_at=None if at is None else START + timedelta(seconds=at))
        for n, (at, text) in enumerate(pairs)
    ]
    found = story(tweets)
    assert found.total == len(tweets)
    assert all(one.until <= other.since for one, other in pairwise(found.phases))
    for phase in found.phases:
        times = enumerate(tweet.created_at for tweet in tweets)
        inside = [n for n, at in times if at and phase.since <= at < phase.until]
        assert sorted(phase.members) == inside


@pytest.mark.parametrize("seed", range(20))
def test_the_best_path_is_the_best_of_all(seed):
    worth = np.random.default_rng(seed).normal(size=(8, 8))
    worth[np.tril_indices(8)] = -np.inf
    paths = [[0, *middle, 7] for n in range(3) for middle in combinations(range(1, 7), n)]
    assert best_path(worth, 3) == max(paths, key=lambda p: sum(worth[s] for s in pairwise(p)))
