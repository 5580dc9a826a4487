import html
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from summarizer.rouge import References, overlap, truncate, words

texts = st.lists(st.sampled_from("abcde"), max_size=6).map(" ".join)
summaries = st.lists(texts, min_size=1, max_size=4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pier SHUT, don't go", "pier shut don t go"),
        ("fish &amp; chips &#65;", "fish chips a"),
        ("#StormHesper @coast_guard says 3:50", "stormhesper says 3 50"),
        ("see HTTPS://t.example/a?b=1 and pic.twitter.com/xyz now", "see and now"),
        ("cut off https:…", "cut off"),
        ("me@home.example @josé café 嵐", "me example café 嵐"),
        ("Мост ЗАКРЫТ, шторм!", "мост закрыт шторм"),
        ("cafe\u0301 STRASSE Straße", "café strasse strasse"),
        ("पुल बंद है।", "पुल बंद है"),
        ("الجسر مغلق ٣", "الجسر مغلق ٣"),
        ("다리가 닫혔다", "다리가 닫혔다"),
        ("@kit台風10号のニュース https://t.example/a橋", "台 風 10 号 の ニ ュ ー ス 橋"),
        ("น้ำท่วม", "น้ ำ ท่ ว ม"),
        ("It’s 1\ufe0f\u20e3 pier™… \u2139\ufe0f shut_now ½ ❤\ufe0f", "it s 1 pier shut now"),
        ("@coasthttp://t.example/a b", "b"),
    ],
)
def test_words(text, expected):
    assert words(text) == tuple(expected.split())


@given(st.lists(st.sampled_from([*"aZ7_@#'’-.:/… \n🌊", "http", "&amp;", "pic.twitter"])))
def test_english_words_are_runs_of_ascii_letters_and_digits(pieces):
    text = "".join(pieces)
    plain = re.sub(r"(?:https?:|pic\.twitter)\S*", " ", html.unescape(text).lower())
    assert words(text) == tuple(re.findall("[a-z0-9]+", re.sub(r"@\w+", " ", plain)))


def test_a_worked_example():
    references = References([["the pier is shut"], ["the ferry is late", "the pier"]])
    summary = [words("the pier is open")]
    assert references.rouge(summary, 1) == (3 + 3) / (4 + 5)
    assert references.rouge(summary, 2) == (2 + 1) / (3 + 4)
    assert references.length == 5


def test_no_ngram_spans_two_texts():
    assert References([["pier shut"]]).rouge([("pier",), ("shut",)], 2) == 0


def test_rouge_is_undefined_without_ngrams():
    with pytest.raises(ValueError, match="ROUGE-2 is undefined"):
        References([["pier", "shut"]]).rouge([("pier", "shut")], 2)


@given(summaries, st.lists(summaries, min_size=1, max_size=3), st.sampled_from([1, 2]))
def test_rouge_is_formula_17_on_binary_vectors(summary, references, n):
    grams = list("abcde") if n == 1 else [f"{a} {b}" for a in "abcde" for b in "abcde"]

    def vector(document):
        return [any(gram in text for text in document) for gram in grams]

    def dot(first, second):
        return sum(a * b for a, b in zip(vector(first), vector(second), strict=True))

    total = sum(dot(reference, reference) for reference in references)
    assume(total)
    expected = sum(dot(reference, summary) for reference in references) / total
    assert References(references).rouge(map(words, summary), n) == expected


@given(summaries, st.integers(0, 30))
def test_truncating_keeps_the_first_words(summary, length):
    kept = [word for text in truncate(map(words, summary), length) for word in text]
    assert kept == " ".join(summary).split()[:length]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("abc", "bcd", 0.5), ("ab", "ab", 1), ("ab", "cd", 0), ("a", "", 0), ("", "", 1)],
)
def test_overlap(first, second, expected):
    assert overlap(set(first), set(second)) == expected
