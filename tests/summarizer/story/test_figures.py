"""Figures, on fictional piles."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest

from summarizer import Tweet
from summarizer.story.disputes import denial, other_figure
from tests.summarizer.story.piles import START, TOLL, dated, reports, story

SUBJECTS = {
    "jobs": (
        {"500": 500, "1,200": 1200, "4,000": 4000, "3.5k": 3500},
        "Norvane to cut {} jobs at its Ashby plant|Union says {} jobs will go at Norvane|"
        "BREAKING: Norvane axes {} jobs, sources say",
    ),
    "$": (
        {"$5,000": 5000, "$48k": 48_000, "$1.2 million": 1_200_000},
        "The fundraiser for the Harlow theatre has raised {} so far|{} raised for the theatre!|"
        "Donations to the theatre appeal top {}",
    ),
    "votes": (
        {"1,500": 1500, "820": 820, "212": 212},
        "Okafor leads by {} votes with counting under way|Just {} votes separate Okafor and Lind|"
        "Margin narrows to {} votes in the mayoral race",
    ),
    "cars": (
        {"40,000": 40_000, "1.1 million": 1_100_000, "2.5m": 2_500_000},
        "Torva recalls {} cars over brake fault|{} vehicles recalled by Torva",
    ),
    "missing": (
        {"40": 40, "twelve": 12, "3": 3},
        "Officials say {} people are missing after the ferry sank|Coastguard: {} still missing|"
        "{} missing after ferry sinks off Varn|Number of missing falls to {}",
    ),
    "%": (
        {"4.5%": 4.5, "5%": 5, "5.25%": 5.25},
        "Central bank raises interest rate to {}|Interest rates hit {} after the bank's meeting",
    ),
}


def counts(figure):
    return {value.value: value.tweets for value in figure.values}


@pytest.mark.parametrize("word", SUBJECTS)
def test_any_subject_gives_one_figure_with_all_its_reports(word):
    values, templates = SUBJECTS[word]
    (figure,) = story(dated(reports(templates.split("|"), values))).figures
    assert word in figure.label
    assert list(counts(figure).items()) == [(value, 24) for value in values.values()]
    assert figure.latest == list(values.values())[-1]


def test_wordings_join_even_if_they_share_no_value():
    parts = [
        reports([text, f"Rescuers at the river say: {text}"], [value], first_day=day)
        for day, (text, value) in enumerate(zip(TOLL, [3, 5, 8, 9], strict=True))
    ]
    (figure,) = story(dated(*parts)).figures
    assert counts(figure) == {3: 24, 5: 24, 8: 24, 9: 24}


def test_two_quantities_of_one_event_stay_apart_and_the_most_reported_is_first():
    both = [f"{text}, 30 injured" for text in TOLL[:3]] + TOLL[3:]
    dead, injured = story(dated(reports(both, [3, 8]))).figures
    assert (counts(dead), injured.label, counts(injured)) == ({3: 24, 8: 24}, "injured", {30: 36})


def test_another_event_is_another_figure():
    here = reports([f"{text} in Dunmore" for text in TOLL], [3, 8])
    there = reports([f"{text} in Valparo" for text in TOLL], [41], each=12, first_day=9)
    first, second = story(dated(here, there)).figures
    assert (first.latest, second.latest) == (8, 41)
    assert second.label.endswith("Valparo")


def test_late_copies_of_an_old_value_do_not_bring_it_back():
    stragglers = reports(TOLL, [3], each=4, first_day=5)
    assert story(dated(reports(TOLL, [3, 8]), stragglers)).figures[0].latest == 8


def test_a_few_reports_replace_a_much_repeated_value_but_one_does_not():
    old = reports(TOLL, [8], each=200)
    assert story(dated(old, reports(TOLL, [9], each=4, first_day=2))).figures[0].latest == 9
    assert story(dated(old, reports(TOLL, [9], each=1, first_day=2))).figures[0].latest == 8


def test_a_retweet_counts_when_it_was_made():
    tweets = dated(reports(TOLL, [3, 8]))
    late = START + timedelta(days=6)
    copy = Tweet("copy", f"RT @a: {tweets[0].text}", retweet_of="0", created_at=late)
    three = story([*tweets, copy]).figures[0].values[0]
    assert (three.tweets, three.first_at, three.last_at) == (25, START, late)
    assert three.members.tolist() == [*range(24), 48]


def test_undated_tweets_count_but_have_no_say_in_the_latest():
    tweets = dated(reports(TOLL, [3, 8, 11]))
    (figure,) = story(tweets[:48] + [replace(t, created_at=None) for t in tweets[48:]]).figures
    assert (figure.latest, counts(figure)[11], figure.values[-1].first_at) == (8, 24, None)


def test_people_who_each_count_their_own_things_give_no_figure():
    chance = random.Random(2)
    texts = ["I checked {} bags today", "@airline you lost my {} bags", "my {} bags are heavy"]
    own = [(n, chance.choice(texts).format(chance.randint(2, 4))) for n in range(60)]
    assert story(dated(own)).figures == []


def test_a_sample_of_a_large_pile_shows_what_to_read_and_all_that_is_counted(monkeypatch):
    chatter = [(n, f"see page {n} of the plan") for n in range(60)]
    tweets = dated(reports(TOLL, [3, 8], each=60), chatter)
    monkeypatch.setattr("summarizer.story.figures.MOST_READ", 120)
    (figure,) = story(tweets).figures
    assert counts(figure) == {3: 60, 8: 60}


def test_copies_of_one_headline_give_no_figure():
    assert story(dated(reports(["25 poets who took their cue from song"], [25]))).figures == []


def test_only_a_tweet_with_an_earlier_value_is_updated():
    tweets = dated(reports(TOLL, [3, 8]), [(60, "Bridge collapse kills 9")])
    found = story(tweets)
    assert found.updates(tweets[0]) == found.figures
    assert found.updates(tweets[30]) == found.updates(tweets[-1]) == []


@pytest.mark.parametrize(
    ("other", "figure", "words"),
    [
        ("Eight killed and the tunnel is closed", "8 killed", ""),
        ("Three people killed, 40 injured, tunnel closed", "", ""),
        ("The tunnel has NOT been closed", "", "not been closed"),
        ("The tunnel story is a hoax", "", "hoax"),
        ("Tunnel closed, so do not drive", "", ""),
    ],
)
def test_what_a_similar_tweet_disputes(other, figure, words):
    text = "3 dead and the tunnel is closed"
    assert (other_figure(text, other), denial(text, other)) == (figure, words)


@pytest.mark.parametrize("text", ["Power is cut to 900 homes", "Homes are without power"])
def test_a_lack_in_other_words_is_no_denial(text):
    assert denial(text, "900 homes have no power") == ""


def test_two_denials_agree():
    assert denial("The tunnel is not closed", "Tunnel not closed, that was a hoax") == ""
