"""Labels of any grouping, and who uses them. The tweets are fictional."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import Pool, Tweet
from summarizer.themes.labels import Label, label_groups
from summarizer.themes.phrases import spans, uses

OTHERS = [f"The {food} was lovely" for food in ("soup", "pie", "salad", "cake", "bread", "stew")]
AROUND = [("They", "again"), ("So", "for ages"), ("Why", "at all"), ("Still", "here"), ("", "")]


def pool_of(texts, lang=None):
    return Pool.of(Tweet(str(n), text, lang=lang) for n, text in enumerate(texts))


def label_of(texts, others=OTHERS):
    every = [*texts, *others]
    groups = np.array([0] * len(texts) + [-1] * len(others))
    (label,) = label_groups(pool_of(every), groups, 1, lambda some: [every[at] for at in some])
    return label


@pytest.mark.parametrize(
    "name", ["lost bag", "on hold", "Hour of Code", "Article 50", "Theresa May", "#PierFund"]
)
def test_a_set_phrase_is_the_label(name):
    assert label_of([f"{before} {name} {after}" for before, after in AROUND]) == Label((name,), 5)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("out of the sandbags, at the depo…", "sandbags"),
        ("at least 77 sandbags", "sandbags"),
        ("yg banjir di", "banjir"),
        ("sandbags for the sandbags", "sandbags"),
        ("the harbour's, tonight", "harbour"),
        ("we really need it tonight", ""),
    ],
)
def test_a_label_has_no_fragment_no_word_twice_and_no_vague_word(text, label):
    assert label_of([text] * 3).text == label


def test_a_label_has_no_two_spellings_of_a_word():
    assert label_of(["the women", "of women", "by women", "a woman", "my woman"]).text == "women"


def test_a_word_that_the_others_have_in_a_name_or_a_hashtag_is_no_label():
    others = [f"{tag} {text}" for text in OTHERS for tag in ("@Pear", "#PearEvent")]
    assert label_of(["Pear", "the Pear, the charger", "Pear: my charger"], others).text == "charger"


def test_a_phrase_that_few_use_or_that_others_use_as_much_is_no_label():
    many = [f"it is {n}" for n in range(30)]
    assert label_of(["the harbour", "a harbour", *many]) == Label((), 0)
    assert label_of(["the soup", "a soup", *many[:8]]) == Label((), 0)


def test_retweets_count_in_a_label():
    label = label_of(["RT @ana: the harbour"] * 30 + ["a ferry", "my ferry"])
    assert label == Label(("harbour",), 30)


@pytest.mark.parametrize(
    ("label", "text", "language", "marked"),
    [
        ("lost bag, gate", "RT @bag: My BAGS &amp; coat were lost!", "en", ["BAGS", "lost"]),
        ("lost bag", "#LostBag again http://x.example/lost/bag", None, ["#LostBag"]),
        ("lost bag", "my bag is here, @lost", "en", []),
        ("on hold", "hold the door", "en", []),
        ("наводнение", "После наводнения", "ru", ["наводнения"]),
        ("停電", "町中が停電です", "ja", ["停電"]),
    ],
)
def test_the_words_are_marked_in_a_tweet_that_uses_a_phrase(label, text, language, marked):
    assert [text[start:end] for start, end in spans(label, text, language)] == marked


WORDS = st.sampled_from(
    "lost Bags bag #lostbag on hold, @bag RT trenes tren 停電 … http://a.b".split()
)


@settings(max_examples=40)
@given(st.lists(st.lists(WORDS).map(" ".join), min_size=1), st.sampled_from(["en", "es", "ja"]))
def test_a_tweet_is_marked_just_when_it_is_counted(texts, language):
    phrases, pool = ["lost bag", "on hold", "tren", "停電"], pool_of(texts, language)
    counted = uses(pool.tweets, phrases).toarray().astype(bool).tolist()
    originals = zip(pool.positions, pool.languages.astype(str), strict=True)
    marked = [[bool(spans(each, texts[at], lang)) for each in phrases] for at, lang in originals]
    assert marked == counted
