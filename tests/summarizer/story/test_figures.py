"""Figures, on fictional piles."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest

from summarizer import Tweet
from summarizer.story.disputes import other_figure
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
    monkeypatch.setattr("summarizer.story.reading.MOST_READ", 120)
    (figure,) = story(tweets).figures
    assert counts(figure) == {3: 60, 8: 60}


def test_copies_of_one_headline_give_no_figure():
    assert story(dated(reports(["25 poets who took their cue from song"], [25]))).figures == []


def test_only_a_tweet_with_an_earlier_value_is_updated():
    tweets = dated(reports(TOLL, [3, 8]), [(60, "Bridge collapse kills 9")])
    found = story(tweets)
    assert found.updates(tweets[0]) == found.figures
    assert found.updates(tweets[30]) == found.updates(tweets[-1]) == []


def test_a_tweet_is_not_updated_by_earlier_ones():
    tweets = dated(reports(TOLL, [3, 8]), [(40, "3 dead in bridge collapse, they say")])
    late = next(tweet for tweet in tweets if "they say" in tweet.text)
    assert story(tweets).updates(late) == []


def test_a_count_that_starts_again_after_days_updates_nothing():
    tweets = dated(reports(TOLL, [7]), reports(TOLL, [15], first_day=9))
    assert story(tweets).updates(tweets[0]) == []
    tweets = dated(reports(TOLL, [9]), reports(TOLL, [10], first_day=9))
    assert story(tweets).updates(tweets[0])


def test_a_bound_is_shown_as_one_and_replaces_no_value_that_satisfies_it():
    bounds = [text.replace("At least ", "").format("more than {}") for text in TOLL]
    parts = reports(TOLL[:3], [900, "1,127"]), reports(bounds, ["1,100"], first_day=2)
    (figure,) = story(dated(*parts)).figures
    assert list(map(figure.written, figure.values)) == ["900", "1,127", "more than 1,100"]
    assert (figure.latest, figure.rivals) == (1127, [])
    (figure,) = story(dated(reports(TOLL, [900]), parts[1])).figures
    assert figure.written(figure.newest) == "more than 1,100"


def test_an_ordinal_carries_a_count_on_but_is_none_by_itself():
    texts = ["10th person dies after bridge collapse", "A tenth person has died, bridge police say"]
    assert story(dated(reports(TOLL, [8, 9]), reports(texts, [0], 6, 2))).figures[0].latest == 10
    assert story(dated(reports([*texts, "Bridge: the 10th person to die"], [0]))).figures == []


def test_a_toll_in_two_languages_is_one_figure():
    spanish = ["Al menos {} muertos al caer el puente", "Ya son {} muertos por la caída del puente"]
    (figure,) = story(dated(reports(TOLL, [12, 35]), reports(spanish, [9, 35, 41], 12))).figures
    assert (figure.latest, set(counts(figure))) == (41, {9, 12, 35, 41})


def test_a_later_small_quake_is_no_revision():
    texts = ["Magnitude {} quake hits the coast", "Towns shaken by {} magnitude quake, radio says"]
    texts.append("Strong earthquake of magnitude {} felt in the capital")
    (figure,) = story(dated(reports(texts, [8.0, 7.6, 5.1]))).figures
    assert (figure.label, figure.latest, set(counts(figure))) == ("magnitude", 7.6, {8.0, 7.6})


@pytest.mark.parametrize("when", ["In 1976", "55 years ago", "On its anniversary", "False"])
def test_a_toll_that_is_recalled_or_denied_does_not_join_todays(when):
    past = reports([f"{when}: {text}" for text in TOLL], [23], first_day=2)
    (figure,) = story(dated(reports(TOLL, [3, 8]), past)).figures
    assert counts(figure) == {3: 24, 8: 24}


def test_a_disputed_toll_is_shown_with_its_spread_and_its_rivals():
    guesses = [5, 70, 15, 60, 5, 70, 35]
    pairs = [(n / 10, TOLL[n % 4].format(guesses[n % 7])) for n in range(70)]
    tweets = dated(pairs)
    found = story(tweets)
    (figure,) = found.figures
    assert figure.spread == (5, 70)
    assert {5, 70} <= {figure.latest, *figure.rival_values}
    assert not any(map(found.updates, tweets))


@pytest.mark.parametrize(
    "texts",
    [
        "Flying at {} ft|We are {} ft up|Cruising along at {} ft today",
        "The water is {}m deep|Floodwater stands at {}m|{}m waves hit the pier",
        "Epicentre {} km from the town|It struck {} km offshore|Depth: {} km",
        "Highway {} closed by floods|Route {} closed both ways|Police say hwy {} closed",
        "Train was approaching {}|Speed approaching {} at the bend|Now approaching {}, they say",
    ],
)
def test_a_number_whose_words_name_no_quantity_gives_no_figure(texts):
    assert story(dated(reports(texts.split("|"), [2, 3, 4]))).figures == []


def test_a_live_count_keeps_few_main_values():
    texts = ["Petition reaches {} signatures", "{} signatures on the petition now"]
    pairs = [(n / 10, texts[n % 2].format(f"{5000 + 7 * n:,}")) for n in range(500)]
    (figure,) = story(dated(pairs)).figures
    main = [value.value for value in figure.main_values]
    assert (len(figure.values), len(main), figure.latest) == (500, 12, 5000 + 7 * 498)
    assert main == sorted({5000, figure.latest, *main})


def test_a_values_first_source_is_its_earliest_tweet_whatever_the_ids():
    tweets = [replace(t, id=str(99 - int(t.id))) for t in dated(reports(TOLL, [3, 8]))]
    assert [value.first for value in story(tweets).figures[0].values] == [tweets[0], tweets[24]]


@pytest.mark.parametrize(
    ("other", "figure"),
    [
        ("Eight killed and the tunnel is closed", "8 killed"),
        ("At least 8 dead", "at least 8 dead"),
        ("Three people killed, 40 injured, tunnel closed", ""),
    ],
)
def test_a_similar_tweets_other_figure(other, figure):
    assert other_figure("3 dead and the tunnel is closed", other) == figure


def test_a_value_that_counts_something_else_is_not_under_the_label():
    vans = ["What will Torva do with {} recalled vans", "Torva must mend the {} recalled vans"]
    cars = [*SUBJECTS["cars"][1].split("|"), "Brake fault: {} cars recalled"]
    said = reports(vans, ["43,000"], each=10), reports(cars, ["28,000", "31,000"], first_day=1)
    (figure,) = story(dated(*said)).figures
    assert (figure.label, [v.value for v in figure.values]) == ("cars recalled", [28_000, 31_000])
