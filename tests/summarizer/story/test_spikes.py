"""Spikes, on fictional piles."""

import random
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from summarizer.story.bursts import find_bursts
from summarizer.timing import DAY, HOUR
from tests.summarizer.story.piles import START, dated, story, talk

USUAL = "phone battery screen update store charger cable laptop music price"
OUTAGE = "outage servers down login broken error offline worldwide"


def day_and_night(days, an_hour, seed=0):
    """Times whose rate at noon is twelve times that at midnight."""
    chance = np.random.default_rng(seed)
    hours = np.arange(24 * days)
    counts = chance.poisson(an_hour * (1.2 - np.cos(hours * np.pi / 12)))
    return np.sort(20_000 * DAY + HOUR * (np.repeat(hours, counts) + chance.random(counts.sum())))


@pytest.mark.parametrize("days", [1, 2, 3, 8, 60])
@pytest.mark.parametrize("an_hour", [0.3, 3, 300])
def test_day_and_night_are_no_burst(days, an_hour):
    assert [find_bursts(day_and_night(days, an_hour, seed)) for seed in range(5)] == [[]] * 5


def test_a_night_as_busy_as_a_day_is_a_burst():
    midnight = 20_004 * DAY
    times = np.sort(np.append(day_and_night(8, 50), midnight + np.linspace(0, HOUR - 1, 100)))
    (burst,) = find_bursts(times)
    assert (burst.since, burst.until) == (midnight, midnight + HOUR)
    assert burst.usual == pytest.approx(10, abs=4)


def test_a_new_level_is_no_burst():
    more = day_and_night(8, 200, seed=1)
    times = np.append(day_and_night(8, 30), more[more > 20_006 * DAY])
    assert find_bursts(np.sort(times)) == []


def test_a_collectors_batches_are_no_bursts():
    times = day_and_night(9, 500)
    assert find_bursts(times[times % (7 * HOUR) < HOUR / 4]) == []


@pytest.fixture
def week():
    return talk(USUAL, 800, 0, 168)


def test_a_spike_says_when_how_many_and_what_about(week):
    first = (100.01, "outage servers down login broken error offline worldwide")
    tweets = dated(week, [first], talk(OUTAGE, 150, 100.1, 102))
    tweets = [replace(tweet, author=f"user{tweet.id}") for tweet in tweets]
    (spike,) = story(random.Random(0).sample(tweets, len(tweets))).spikes
    assert spike.since <= START + timedelta(hours=100) < spike.until <= START + timedelta(hours=103)
    assert spike.matches == sum(spike.since <= tweet.created_at < spike.until for tweet in tweets)
    assert 5 < spike.usual < 20
    assert set(spike.label.replace(",", "").split()) <= set(OUTAGE.split())
    assert (spike.tweet.text, spike.kind) == (first[1], "many voices")
    assert spike.voices.accounts == spike.matches


def test_a_spike_of_retweets_is_one_tweet_even_if_that_is_older(week):
    text = "My cat has ordered a laptop"
    retweets = [(100 + n / 100, f"RT @ann: {text}") for n in range(90)]
    (spike,) = story(dated(week, [(20, text)], retweets, [(150, f"RT @ann: {text}")])).spikes
    assert (spike.kind, spike.voices.top_text.size) == ("one tweet", 90)
    assert spike.tweet.created_at == START + timedelta(hours=20)


def test_a_flood_is_one_account(week):
    tweets = dated(week, talk(OUTAGE, 90, 100, 101))
    by = ("bot" if tweet.text.split()[0] in OUTAGE else f"user{tweet.id}" for tweet in tweets)
    (spike,) = story([replace(t, author=name) for t, name in zip(tweets, by, strict=True)]).spikes
    assert spike.kind == "one account"
