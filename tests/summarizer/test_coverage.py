"""What a reader expects of the default method."""

import re
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.corpus import read_originals
from summarizer import METHODS, Tweet, pack_all, rank, summarize
from summarizer.coverage import picking
from tests.summarizer.examples import STORM, ids_of, storm, texts_of, with_retweets

TOPICS = ["bridge", "power", "schools", "shelter", "river", "ferries"]
REWORDINGS = [
    "The airport has cancelled all flights until noon on Friday",
    "Airport cancels all flights until Friday noon",
    "All flights at the airport are cancelled until noon on Friday, staff say",
]
PRAYERS = [
    "My thoughts and prayers are with everyone tonight, I feel so sad",
    "Praying for everyone, my heart is with you all tonight",
    "I hope everyone is safe, sending love and prayers",
    "God bless you all, my thoughts and prayers are with you",
]
RUSSIAN = [
    "Мост в порту закрыт до утра из-за сильного ветра",
    "Полиция сообщила, что мост в порту останется закрытым",
    "На востоке города нет света после падения дерева",
    "Света на востоке города не будет до вечера",
    "Школы завтра не работают из-за шторма",
    "Власти решили, что школы завтра будут закрыты",
]


def topics_in(summary):
    return {topic for text in texts_of(summary) for topic in TOPICS if topic in text.lower()}


def first_about(word, tweets, **options):
    picks = summarize(tweets, size=len(tweets), **options).picks
    return next(pick.tweet for pick in picks if word in pick.tweet.text.lower())


def test_every_topic_comes_before_any_repeat():
    assert topics_in(summarize(storm(), size=6)) == set(TOPICS)


def test_a_lone_report_comes_before_a_near_copy():
    lone = "My neighbour rescued three sheep with his canoe"
    echoes = [f"{STORM[0]} {word}" for word in ("tonight", "folks", "apparently")]
    picked = texts_of(summarize([*STORM, *echoes, lone], size=len(STORM)))
    assert lone in picked
    assert sum(text.startswith(STORM[0]) for text in picked) == 1


@pytest.mark.parametrize("signal", [{"retweets": 900}, {"followers": 500_000}])
@pytest.mark.parametrize("favoured", range(3))
def test_of_tweets_that_say_the_same_the_widely_seen_one_is_shown(signal, favoured):
    same = [Tweet(str(i), text, f"user{i}", 200, 1) for i, text in enumerate(REWORDINGS)]
    same[favoured] = replace(same[favoured], **signal)
    assert first_about("airport", storm() + same) == same[favoured]


@pytest.mark.parametrize(
    "worse",
    [
        "da airport haz cancelld all flights untl noon on Friday!!! (((",
        "The airport has cancelled all flights until noon on Friday and sa…",
        f"{REWORDINGS[0]} and ... https://example.org/{'a' * 50}",
        f"{REWORDINGS[0]} and sa… https://example.org/a #airport",
        "@bo The airport has cancelled all flights until noon on Friday",
        "#airport #cancelled #all #flights #until #noon #on #Friday",
        "airport flights cancelled",
        f"{REWORDINGS[0]} - The airport has cancelled all fli https://example.org/a",
    ],
)
def test_of_tweets_that_say_the_same_the_whole_readable_one_is_shown(worse):
    same = [Tweet("1", worse, "ana", 200, 1), Tweet("2", REWORDINGS[0], "cy", 200, 1)]
    assert first_about("airport", storm() + same).id == "2"


def test_with_social_signals_off_counts_change_nothing():
    famous = [replace(t, followers=10**i, retweets=7**i) for i, t in enumerate(storm())]
    assert ids_of(summarize(famous, size=6)) != ids_of(summarize(storm(), size=6))
    off = [ids_of(summarize(tweets, size=6, social=False)) for tweets in (famous, storm())]
    assert off[0] == off[1]


def test_a_flooding_account_does_not_take_over():
    goods = ["boots", "coats", "torches", "candles", "radios", "tents", "ropes", "pumps"]
    pitches = ["Buy cheap {} and {} today", "Our {} beat their {}", "Why {} matter more than {}"]
    texts = [pitch.format(a, b) for pitch in pitches for a in goods for b in goods if a != b]
    flood = [Tweet(f"f{i}", text, "shop", 5000, 1) for i, text in enumerate(texts)]
    summary = summarize(storm() + flood, size=8)
    assert sum(pick.tweet.author == "shop" for pick in summary.picks) <= 2
    assert topics_in(summary) == set(TOPICS)


def test_a_spam_campaign_gets_one_pick_at_most():
    openings = ["Wow", "Hurry", "Look", "Amazing", "Friends"]
    pitch = "{}! Win a free phone in our storm giveaway, code {} https://example.org/{}"
    spam = [
        Tweet(f"s{i}", pitch.format(openings[i % 5], i, i), f"bot{i}", 20, 0) for i in range(200)
    ]
    summary = summarize(storm() + spam, size=7)
    assert sum("giveaway" in text for text in texts_of(summary)) <= 1
    assert topics_in(summary) == set(TOPICS)


@pytest.mark.parametrize("retweets", [1, 50])
def test_a_stuffed_list_of_hashtags_is_not_picked(retweets):
    words = [*TOPICS, "harbour", "closed", "winds", "east", "side", "town", "hall", "old", "mill"]
    stuffed = Tweet("1", " ".join(f"#{word}" for word in words), "tags", 2000, retweets)
    assert "1" not in ids_of(summarize([stuffed, *storm()], size=6))


@given(with_retweets(), st.integers(1, 8), st.sampled_from([0.3, 1, 10]), st.sampled_from([4, 99]))
def test_a_longer_summary_starts_with_the_shorter_one(tweets, size, beta, limit):
    packed, options = pack_all(tweets), replace(METHODS["coverage"], beta=beta)
    with patch.object(picking, "SHORTLIST_SIZE", limit), patch.object(picking, "BY_MEANING", 6):
        short, long = (rank(packed, options, m).picks.tolist() for m in (size, size + 7))
    assert long[: len(short)] == short


@pytest.mark.parametrize("limit", [8, 99])
def test_the_order_of_plain_strings_changes_nothing(monkeypatch, limit):
    monkeypatch.setattr(picking, "SHORTLIST_SIZE", limit)
    texts = [*STORM, *REWORDINGS, *PRAYERS, STORM[0].upper(), STORM[3]]
    assert texts_of(summarize(texts, size=7)) == texts_of(summarize(texts[::-1], size=7))


def test_a_summary_goes_on_past_its_shortlist(monkeypatch):
    monkeypatch.setattr(picking, "SHORTLIST_SIZE", 3)
    assert sorted(texts_of(summarize(STORM * 2, size=99))) == sorted(STORM)


def test_news_comes_before_prayers_and_prayers_still_come():
    picks = summarize([*PRAYERS, *STORM, *REWORDINGS], size=10).picks
    [first, *_] = (pick for pick in picks if pick.tweet.text in PRAYERS)
    assert first.index >= 3
    assert first.reasons.news < 0.5 < picks[0].reasons.news


def test_replies_lose_nothing_where_most_tweets_are_replies():
    reply, public = (
        Tweet("1", f"@bo {REWORDINGS[0]}", "ana", 900),
        Tweet("2", REWORDINGS[0], "cy", 200),
    )
    replies = [replace(tweet, text=f"@bo {tweet.text}") for tweet in storm()]
    assert first_about("airport", [*replies, reply, public]) == reply
    assert first_about("airport", [*storm(), reply, public]) == public


def test_another_language_gets_its_share_and_neutral_readability():
    picks = summarize([*STORM, *RUSSIAN], size=6).picks
    russian = [pick for pick in picks if pick.tweet.text in RUSSIAN]
    assert len(russian) == 2
    assert picks[0] not in russian
    assert {(pick.reasons.is_foreign, pick.reasons.readability) for pick in russian} == {
        (True, 0.5)
    }


def test_a_pick_stands_for_the_tweets_on_its_subject():
    ranking = summarize([*REWORDINGS, *STORM], size=7).ranking
    airport = ranking.groups[0]
    assert airport >= 0
    assert (ranking.groups == airport).tolist() == [True] * 3 + [False] * len(STORM)


@pytest.mark.parametrize("bare", [5, 13])
def test_tweets_packed_without_meaning_are_still_ranked(bare):
    packed = pack_all(storm()[:bare], meaning=False) + pack_all(storm()[bare:])
    ranking = rank(packed, METHODS["coverage"], 6)
    assert {topic for i in ranking.picks for topic in TOPICS if topic in STORM[i].lower()} == {
        *TOPICS
    }
    assert sum(ranking.group_sizes) > 6


def test_real_picks_do_not_keep_announcing_the_same_prize(nobel):
    first = texts_of(summarize([t for t in nobel if re.search(r"(?i)\bnobel\b", t.text)], size=10))
    announcing = [t for t in first if re.search(r"(?=.*dylan).*literature", t, re.I | re.S)]
    assert 1 <= len([text for text in announcing if "Grammy" not in text]) <= 2
    assert any("Peace" in text for text in first)
    assert any("economists" in text for text in first)


def test_real_picks_leave_out_a_viral_stray_and_a_much_pasted_stub(shared_data):
    tweets = read_originals([shared_data / "corpora" / "tsix-note7.jsonl.gz"])
    picked = texts_of(summarize(tweets, size=20))
    for unwanted in "Kit Kat", "This week’s ...":
        assert any(unwanted in tweet.text for tweet in tweets)
        assert not any(unwanted in text for text in picked)
