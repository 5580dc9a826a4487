import math

import numpy as np
import pytest

from summarizer import Tweet
from summarizer.text.readability import FLOOR, relative_readability, syllables
from tests.summarizer import literal


@pytest.mark.parametrize(
    ("text", "words", "sentences", "syllable_count", "unknown", "symbols"),
    [
        ("The river is high", 4, 1, 5, 0, 0),
        ("The river is high. Stay home.", 6, 2, 7, 0, 0),
        ("The river is high. Stay home", 6, 2, 7, 0, 0),
        ("The river is high. @ana https://example.org/a", 4, 1, 5, 0, 0),
        ("(the) rvr is hgh!!! *", 4, 1, 4, 2, 6),
    ],
)
def test_formula_12(text, words, sentences, syllable_count, unknown, symbols):
    expected = (
        206.835
        - 1.015 * words / sentences
        - 84.6 * syllable_count / words
        - 10.5 * unknown / words
        - 9.8 * symbols / words
    )
    assert literal.ease(Tweet("1", text)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("word", "count"),
    [
        ("the", 1),
        ("home", 1),
        ("table", 2),
        ("closed", 1),
        ("flooded", 2),
        ("bridges", 2),
        ("7", 1),
    ],
)
def test_syllables(word, count):
    assert syllables(word) == count


def test_readability_is_a_place_in_the_fitted_normal_distribution():
    found = relative_readability(np.array([40.0, 50.0, 60.0]))
    assert found == pytest.approx([0.158655, 0.5, 0.841345], abs=1e-6)


@pytest.mark.parametrize("ease", [[70.0], [0.1] * 3, [math.nan] * 2])
def test_without_variance_it_is_a_half(ease):
    assert relative_readability(np.array(ease)).tolist() == [0.5] * len(ease)


def test_it_stays_above_zero():
    assert (
        relative_readability(np.array([math.nan, -1e9, *[50.0] * 5000]))[:2].tolist() == [FLOOR] * 2
    )
