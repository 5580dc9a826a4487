"""What a reader knows to have happened, in the public data sets."""

import csv
import gzip
import json
import re
from functools import cache

import pytest
from dateutil.parser import parse

from summarizer import Tweet
from tests.summarizer.story.piles import story

DEAD = "dead|killed|death"


@cache
def read_crisis(folder, name):
    lines = (folder / "piles" / "crises" / f"{name}.jsonl").read_bytes().splitlines()
    return story([Tweet(row["id"], row["text"]) for row in map(json.loads, lines)])


def read_table(path, column):
    opened = gzip.open if path.suffix == ".gz" else open
    with opened(path, "rt", encoding="utf-8", errors="replace", newline="") as file:
        rows = enumerate(csv.DictReader(file))
        return [Tweet(str(n), row["text"], created_at=parse(row[column])) for n, row in rows]


@pytest.fixture
def crisis(shared_data):
    return lambda name: read_crisis(shared_data, f"en-{name}")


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


def test_glasgow_goes_from_three_to_eight_to_ten(crisis):
    dead = figure(crisis("glasgow-helicopter-crash"), DEAD)
    usual = {value.value: value.usual_at for value in dead.values}
    assert usual[3] < usual[8] < usual[10]
    assert dead.latest == 10


def test_the_figures_of_twelve_crises_are_those_of_the_key(shared_data):
    key = json.loads((shared_data / "piles" / "figures.json").read_text(encoding="utf-8"))
    for name, quantities in key["piles"].items():
        left = dict(quantities)
        for shown in read_crisis(shared_data, name).figures:
            fits = [
                quantity
                for quantity, (low, high, *_) in left.items()
                if re.search(key["labels"][quantity], shown.label.lower())
                and low <= shown.latest <= high
            ]
            assert fits, (name, shown.label, shown.latest)
            del left[fits[0]]
        assert not any("needed" in entry for entry in left.values()), name


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("en-ny-train-crash", r"\b63\b|mph"),
        ("en-colorado-wildfires", "181 homes"),
        ("en-glasgow-helicopter-crash", "Afghan|Canadian|four victims"),
        ("other-costa-rica-earthquake", "7[.,]6"),
        ("other-italy-earthquakes", "(?i)5[.,]9|seven dead"),
    ],
)
def test_no_tweet_is_corrected_by_another_event_or_quantity(shared_data, name, words):
    figures = read_crisis(shared_data, name).figures
    corrected = [tweet.text for each in figures for tweet in each.outdated]
    assert [text for text in corrected if re.search(words, text)] == []


def test_bohol_ends_on_at_least_170(crisis):
    assert figure(crisis("bohol-earthquake"), DEAD).latest >= 170


def test_the_new_york_train_has_four_dead_and_the_injured_apart(crisis):
    found = crisis("ny-train-crash")
    assert figure(found, DEAD).latest == 4
    assert max(value.value for value in figure(found, DEAD).values) == 4
    assert 60 <= figure(found, "injured|hurt").latest <= 70


def test_colorados_acres_are_not_among_its_homes(crisis):
    homes = figure(crisis("colorado-wildfires"), "homes")
    assert homes.latest == 346
    assert max(value.value for value in homes.values) < 1000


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
    [
        ("piles/airlines-2015.csv.gz", "tweet_created"),
        ("piles/debate-2015.csv.gz", "tweet_created"),
        ("corpora/senate-2015.csv.gz", "created_at"),
    ],
)
def test_piles_of_unrelated_tweets_have_no_figures(shared_data, path, column):
    tweets = read_table(shared_data / path, column)
    found = story(tweets)
    assert found.figures == []
    assert sum(phase.matches for phase in found.phases) == len(tweets)


def test_apple_has_two_spikes_and_no_figure_of_feet(shared_data):
    found = story(read_table(shared_data / "piles" / "apple-2014.csv.gz", "date"))
    batteries, protest = found.spikes
    assert "45,000 ft" in batteries.tweet.text
    assert "#DieIn" in protest.tweet.text
    assert batteries.kind == protest.kind == "one tweet"
    assert {each.label for each in found.figures} <= {"price target ($)"}


@pytest.mark.parametrize(
    ("name", "label", "values"),
    [
        ("half-million", "displaced", [200_000, 500_000, 1_200_000]),
        ("ranges", "displaced", [5000]),
        ("rs", "flood damage (₹)", [9_000_000, 20_000_000, 150_000_000]),
    ],
)
def test_awkward_numbers(shared_data, name, label, values):
    path = shared_data / "piles" / "small" / f"figure-{name}.csv"
    (found,) = story(read_table(path, "created_at")).figures
    assert found.label == label
    assert [(value.value, value.tweets) for value in found.values] == [(v, 12) for v in values]
