import subprocess
import sys
from hashlib import sha256
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import ANALYSIS_VERSION, METHODS, Tweet, pack, pack_all, rank, text
from summarizer.pile import packing
from summarizer.text import analysis
from summarizer.text.lexicon import spellings, stop_words
from tests.summarizer.examples import WORDS, storm

PIECES = [*" \n.!…#@'🌊東", "...", "RT @ana: ", "Storm", "loooove", "http://x.org", "&#10;"]


def test_stored_bytes_change_only_with_the_version():
    words = [*WORDS, *sorted(stop_words()), *spellings(), "東京で", "https://example.org"]
    tweets = [*storm(), Tweet("x", "RT @ana: " + " ".join(words) + "…", "bo", 1, 2, "y")]
    digest = sha256(b"".join(map(pack, tweets))).hexdigest()[:16]
    assert (ANALYSIS_VERSION, digest) == (3, "5c6042c6edf853a9")


@settings(max_examples=500)
@given(st.text("a7_#.,:!?'-)…", min_size=1, max_size=6))
def test_the_quick_rule_for_words_finds_what_the_full_one_does(chunk):
    # An "é" is a letter like any other, but the quick rule takes no word that has one.
    quick = [token.replace("a", "é") for token in text.tokens(chunk)]
    assert quick == text.tokens(chunk.replace("a", "é"))


@settings(max_examples=500)
@given(st.text("aoZ7", min_size=1, max_size=5) | st.sampled_from(["The", "LINK", "Loooove"]))
def test_the_shortcut_gives_what_the_full_analysis_gives(word):
    # Full-width letters are read as the plain ones, but take no shortcut.
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in word)
    assert (
        analysis.analyse([word, f"#{word}"]).tolist()
        == analysis.analyse([wide, f"#{wide}"]).tolist()
    )


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=9))
def test_a_tweet_is_packed_alike_whatever_is_beside_it(texts):
    tweets = [Tweet(str(number), body) for number, body in enumerate(texts)]
    with patch.object(packing, "BLOCK_SIZE", 4):
        assert pack_all(iter(tweets)) == list(map(pack, tweets))


def test_the_cache_is_bounded(monkeypatch):
    expected = pack_all(storm())
    analysis.CACHE.clear()
    monkeypatch.setattr(analysis, "CACHE_SIZE", 10)
    assert pack_all(storm()) == expected
    assert len(analysis.CACHE) < 15
    pack(Tweet("1", "long" * 99))
    assert "long" * 99 not in analysis.CACHE


def test_other_bytes_are_refused():
    with pytest.raises(ValueError, match="not made by"):
        rank([b"storm"], METHODS["paper"])


def test_importing_loads_no_word_list_and_nothing_slow():
    script = (
        "import sys, summarizer;"
        "print(summarizer.lexicon.dictionary.cache_info().currsize, 'scipy.stats' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0 False\n"
