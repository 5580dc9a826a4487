"""What a reader knows to have happened, in the public data sets."""

import csv
import gzip
import json
import re
from datetime import datetime

import pytest

from summarizer import Tweet
from tests.summarizer.story.piles import story

DEAD = "dead|killed|death"


@pytest.fixture
def crisis(shared_data):
    def found(name):
        lines = (shared_data / "piles" / "crises" / f"en-{name}.jsonl").read_bytes().splitlines()
        return story([Tweet(row["id"], row["text"]) for row in map(json.loads, lines)])

    return found


def figure(found, label):
    return next(figure for figure in found.figures if re.search(label, figure.label))


def first_phase(found, words):
    return next(
        index
        for index, phase in enumerate(found.phases)
        if any(re.search(words, tweet.text, re.IGNORECASE) for tweet in phase.tweets)
    )


def test_boston_has_the_bombing_and_later_the_capture(crisis):
    found = crisis("boston-bombings")
    assert first_phase(found, "explosion") < first_phase(found, "in custody|captured")


def test_glasgow_goes_from_three_to_eight_to_nine_or_ten(crisis):
    dead = figure(crisis("glasgow-helicopter-crash"), DEAD)
    usual = {value.value: value.usual_at for value in dead.values}
    assert usual[3] < usual[8] < usual[dead.latest]
    assert dead.latest in (9, 10)


def test_bohol_ends_on_at_least_170(crisis):
    assert figure(crisis("bohol-earthquake"), DEAD).latest >= 170


def test_the_new_york_train_has_four_dead_and_the_injured_apart(crisis):
    found = crisis("ny-train-crash")
    assert figure(found, DEAD).latest == 4
    assert max(value.value for value in figure(found, DEAD).values) == 4
    assert 60 <= figure(found, "injured|hurt").latest <= 70


def test_colorado_has_acres_and_homes_apart(crisis):
    found = crisis("colorado-wildfires")
    homes, acres = ([v.value for v in figure(found, label).values] for label in ("homes", "acres"))
    assert 346 in homes
    assert max(homes) < 1000 < min(acres)


def test_dylan_wins_then_is_arrogant_then_speechless(shared_data):
    with gzip.open(shared_data / "corpora" / "tsix-nobel.jsonl.gz") as file:
        rows = [(row, row.get("retweeted_status", {})) for row in map(json.loads, file)]
    tweets = [Tweet(row["id_str"], row["text"], retweet_of=old.get("id_str")) for row, old in rows]
    found = story(tweets)
    won, arrogant, speechless = (
        first_phase(found, words)
        for words in ("dylan.* (win|award)|to bob dylan", "arrogant", "speechless")
    )
    assert won < arrogant < speechless
    assert found.phases[won].since.day == 13


@pytest.mark.parametrize(
    ("path", "column"),
    [("piles/airlines-2015.csv.gz", "tweet_created"), ("corpora/senate-2015.csv.gz", "created_at")],
)
def test_piles_of_unrelated_tweets_have_no_figures(shared_data, path, column):
    with gzip.open(shared_data / path, "rt", encoding="utf-8", newline="") as file:
        tweets = [
            Tweet(str(n), row["text"], created_at=datetime.fromisoformat(row[column]))
            for n, row in enumerate(csv.DictReader(file))
        ]
    found = story(tweets)
    assert found.figures == []
    assert sum(phase.matches for phase in found.phases) == len(tweets)
