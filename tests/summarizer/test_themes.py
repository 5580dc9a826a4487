import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from summarizer import Pool, Tweet, find_themes, pack_all, summarize
from summarizer.pile import sampling
from summarizer.themes import finding, phrases, placing
from tests.summarizer.encoders import FakeEncoder, bilingual
from tests.summarizer.examples import with_retweets

SUBJECTS = {
    "power": ("power cut", "electricity blackout outage generator candles fuse grid dark fridge"),
    "ferry": ("ferry cancelled", "sailing island harbour crossing passengers boat pier tickets"),
    "school": ("school closed", "pupils teachers classroom lessons homework exams nursery parents"),
}


def pile(sizes=(60, 40, 20), seed=1):
    """Each tweet has its subject's phrase and some of its words."""
    chance = random.Random(seed)
    return [
        Tweet(
            f"{name}{n}", f"Storm: the {phrase}, and {' or '.join(chance.sample(words.split(), 3))}"
        )
        for (name, (phrase, words)), size in zip(SUBJECTS.items(), sizes, strict=False)
        for n in range(size)
    ]


def themes_of(tweets, query=""):
    return find_themes(Pool(pack_all(tweets)), lambda some: [tweets[i].text for i in some], query)


def described(summary):
    themes = [(theme.label, theme.size, theme.tweet.text) for theme in summary.themes]
    return themes, {t.text: i for t, i in zip(summary.tweets, summary.theme_of, strict=True)}


def test_each_subject_is_one_theme_named_by_its_phrase():
    summary = summarize(pile())
    found = [(theme.query, theme.size) for theme in summary.themes]
    assert found == [("power cut", 60), ("ferry cancelled", 40), ("school closed", 20)]
    assert summary.theme_of == [0] * 60 + [1] * 40 + [2] * 20
    assert [theme.tweet.id.rstrip("0123456789") for theme in summary.themes] == list(SUBJECTS)


def test_a_tweet_joins_a_theme_by_its_meaning_but_does_not_say_its_label():
    found = themes_of([*pile(), Tweet("a", "No electricity, and a blackout")])
    assert (found.theme_of[-1], found.says[-1]) == (0, False)
    assert (found.themes[0].size, found.themes[0].says) == (61, 60)


def test_tweets_with_nothing_in_common_are_all_other_talk():
    found = themes_of([Tweet(word, word) for word in ["ferry", "cricket", "soup", "algebra"]])
    assert (found.themes, found.remainder, found.remainder_voices.texts) == ([], 4, 4)


def test_a_theme_that_is_mostly_one_text_shows_it_and_is_named_from_it():
    viral = "Stuck at the pier with four laptops. We need the batteries of the future!"
    copies = [Tweet(f"r{n}", f"RT @ana: {viral}", f"fan{n}") for n in range(90)]
    theme = summarize(pile() + copies).themes[0]
    assert (theme.query, theme.size, theme.says) == ("batteries of the future", 90, 90)
    assert theme.tweet in copies
    assert (theme.texts, theme.accounts, theme.voices.top_text.size) == (1, 90, 90)


def test_a_pile_about_one_thing_has_one_theme():
    starts, ends = ["", "Wow,", "Update:", "Police say"], ["", "today", "again", "for repairs"]
    texts = [f"{start} the harbour bridge is closed {end}" for start in starts for end in ends]
    (theme,) = summarize(texts * 5).themes
    assert theme.size == 80
    assert "harbour bridge" in theme.label


def test_only_what_fits_nowhere_is_left():
    strays = [Tweet("a", "http://example.org"), Tweet("b", "🌊🌊")]
    assert summarize(pile() + strays).theme_of[-3:] == [2, None, None]


def test_retweets_count_with_their_original():
    retweets = [Tweet(f"r{n}", "RT @ana: anything", retweet_of="school0") for n in range(100)]
    summary = summarize(pile() + retweets)
    assert (summary.themes[0].size, summary.theme_of[-1]) == (120, 0)


def test_tweets_outside_the_sample_are_placed_and_counted(monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE_SIZE", 60)
    assert summarize(pile()).theme_of == [0] * 60 + [1] * 40 + [2] * 20


def test_very_many_texts_are_placed_by_shorter_vectors(monkeypatch):
    monkeypatch.setattr(finding, "MANY", 10)
    monkeypatch.setattr(placing, "BLOCK_SIZE", 50)
    monkeypatch.setattr(phrases, "BLOCK_SIZE", 50)
    assert summarize(pile()).theme_of == [0] * 60 + [1] * 40 + [2] * 20


@pytest.mark.parametrize("sample_size", [50, 3000])
def test_neither_the_order_nor_the_method_changes_the_themes(monkeypatch, sample_size):
    monkeypatch.setattr(sampling, "SAMPLE_SIZE", sample_size)
    texts = [tweet.text for tweet in pile()]
    texts += [text.upper() + "!" for text in texts[::3]]
    shuffled = random.Random(0).sample(texts, len(texts))
    assert described(summarize(texts)) == described(summarize(shuffled, "paper"))


@pytest.mark.parametrize(
    ("texts", "sizes"), [([], []), (["pier shut"], [1]), (["pier shut"] * 9, [9]), (["", ""], [])]
)
def test_the_smallest_piles(texts, sizes):
    assert [theme.size for theme in summarize(texts).themes] == sizes


@settings(max_examples=40)
@given(with_retweets())
def test_any_pile_is_accounted_for(tweets):
    summary = summarize(tweets)
    sizes = [theme.size for theme in summary.themes]
    assert sizes == [summary.theme_of.count(index) for index in range(len(sizes))]
    assert sizes == sorted(sizes, reverse=True)
    assert len({theme.label for theme in summary.themes} - {""}) == len(sizes)
    for index, theme in enumerate(summary.themes):
        assert summary.theme_of[tweets.index(theme.tweet)] == index
        assert theme.size / 10 <= theme.says <= theme.size


def test_the_query_changes_nothing():
    assert themes_of(pile(), query="power cuts").themes == themes_of(pile()).themes


def test_a_theme_in_another_language_is_named_by_its_content():
    words = "tormenta lluvia viento alerta puerto inundación".split()
    chance = random.Random(2)
    spanish = [
        Tweet(f"es{n}", "Hay que ver la {} y el {} de la {}".format(*chance.sample(words, 3)))
        for n in range(30)
    ]
    themes = summarize(pile() + [replace(tweet, lang="es") for tweet in spanish]).themes
    assert [theme.lang for theme in themes] == [None, None, "es", None]
    assert set(themes[2].label.split(", ")) <= {*words, "ver"}


def test_with_an_encoder_a_theme_spans_languages():
    rows = bilingual()
    rows = [row for at, row in enumerate(rows) if row[1] == "en" or at % 3]
    tweets = [Tweet(str(n), text, lang=language) for n, (_, language, text) in enumerate(rows)]
    summary = summarize(tweets, encoder=FakeEncoder())
    assert len(set(zip(summary.theme_of, (subject for subject, _, _ in rows), strict=True))) == 2
    for theme in summary.themes:
        assert theme.languages == (("en", 15), ("es", 10))
        assert theme.tweet.lang == "en"


def test_the_callers_vectors_can_make_a_theme_that_no_phrase_names():
    themes = summarize(
        [f"it is {n}" for n in range(6)], vectors=np.eye(2)[[0, 0, 0, 0, 1, 1]]
    ).themes
    assert [(theme.label, theme.size, theme.says) for theme in themes] == [
        ("Group 1", 4, 0),
        ("Group 2", 2, 0),
    ]


def test_at_most_two_thousand_texts_are_read():
    chance, asked = random.Random(0), []
    words = ["".join(chance.choices("bcdfgklmaeiou", k=7)) for _ in range(600)]
    groups = [words[start : start + 15] for start in range(0, 600, 15)]
    texts = [" and the ".join(chance.sample(group, 3)) for group in groups for _ in range(70)]
    pool = Pool.of(Tweet(str(n), text, lang="en") for n, text in enumerate(texts))
    found = find_themes(pool, lambda some: asked.extend(some) or [texts[at] for at in some])
    assert len(found.themes) == 20
    assert len(asked) <= 2000


@pytest.mark.parametrize("method", ["coverage", "paper"])
@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_the_callers_vectors_decide(method, scale):
    tweets = pile()
    sides = np.arange(len(tweets)) % 3 // 2
    vectors = np.eye(8)[sides] + np.random.default_rng(0).normal(0, 0.02, (len(tweets), 8))
    assert summarize(tweets, method, vectors=vectors * scale).theme_of == sides.tolist()


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (np.ones((3, 4)), r"each of the 2 tweets, but its shape is \(3, 4\)"),
        (np.ones(2), "shape"),
        (np.ones((2, 0)), "shape"),
        ([[1, 2], [3]], "one length"),
        ([["a"], ["b"]], "numbers"),
        ([[1.0], [np.nan]], "row 1 has a NaN"),
    ],
)
def test_bad_vectors_get_a_message(vectors, message):
    with pytest.raises(ValueError, match=message):
        summarize(["pier shut", "pier open"], vectors=vectors)
