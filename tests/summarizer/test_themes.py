import json
import random
from dataclasses import replace
from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from sklearn.metrics import adjusted_mutual_info_score

from summarizer import Pool, Tweet, find_themes, pack_all, summarize
from summarizer.pile import sampling
from summarizer.text.lexicon import stop_words
from summarizer.themes.labels import Example, label_groups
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


def test_tweets_with_no_word_in_common_meet_by_meaning():
    luggage = ["lost luggage", "missing suitcase", "baggage vanished", "bag gone", "suitcases bags"]
    food = ["tasty meal", "delicious dinner", "lunch menu", "cooking food", "eating breakfast"]
    theme_of = summarize(luggage + food).theme_of
    assert theme_of in ([0] * 5 + [1] * 5, [1] * 5 + [0] * 5)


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


@pytest.mark.parametrize("sample_size", [50, 3000])
def test_neither_the_order_nor_the_method_changes_the_themes(monkeypatch, sample_size):
    monkeypatch.setattr(sampling, "SAMPLE_SIZE", sample_size)
    texts = [tweet.text for tweet in pile()]
    texts += [text.upper() + "!" for text in texts[::3]]
    shuffled = random.Random(0).sample(texts, len(texts))
    assert described(summarize(texts)) == described(summarize(shuffled, "paper"))


@pytest.mark.parametrize(
    ("texts", "sizes"), [([], []), (["pier shut"], [1]), (["pier shut"] * 9, [9]), (["", ""], [2])]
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


def test_a_label_is_not_the_query_again():
    first = themes_of(pile(), query="power cuts").themes[0]
    assert set(first.label.split(", ")) <= set(SUBJECTS["power"][1].split())


def test_a_label_has_no_stop_word_and_no_broken_word():
    texts = ["out of the sandbags, at the depo…", "more of the sandbags at the depo…"]
    assert label_groups([list(map(Example, texts))], [2]) == ["sandbags"]


@pytest.mark.parametrize(
    ("text", "label"), [("yg banjir di", "banjir"), ("Puerto de Varrow", "Puerto de Varrow")]
)
def test_a_label_neither_starts_nor_ends_with_a_scrap_of_a_word(text, label):
    assert label_groups([[Example(text)] * 3], [3]) == [label]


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


def test_themes_agree_with_the_labels_of_real_piles(shared_data):
    scores = []
    for path in sorted((shared_data / "piles" / "themes").glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            rows = list(map(json.loads, lines))
        found = themes_of([Tweet(str(n), row["text"]) for n, row in enumerate(rows)])
        labels, placed = np.array([row["label"] for row in rows]), found.theme_of >= 0
        shown = labels[[theme.tweet for theme in found.themes]][found.theme_of]
        agreement = adjusted_mutual_info_score(labels, found.theme_of)
        scores.append((agreement, (shown == labels)[placed].mean(), placed.mean()))
        words = " ".join(theme.label for theme in found.themes).replace(",", "").split()
        assert stop_words().isdisjoint(map(str.lower, words))
    agreement, typical, placed = map(mean, zip(*scores, strict=True))
    assert agreement >= 0.70
    assert typical >= 0.78
    assert placed >= 0.85
