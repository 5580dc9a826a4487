import subprocess
import sys
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import ANALYSIS_VERSION, METHODS, Tweet, chunks, pack, rank
from summarizer.lexicon import spellings, stop_words
from tests.summarizer.examples import WORDS, storm


def test_stored_bytes_change_only_with_the_version():
    words = [*WORDS, *sorted(stop_words()), *spellings(), "東京で", "https://example.org"]
    tweets = [*storm(), Tweet("x", "RT @ana: " + " ".join(words) + "…", "bo", 1, 2, "y")]
    digest = sha256(b"".join(map(pack, tweets))).hexdigest()[:16]
    assert (ANALYSIS_VERSION, digest) == (1, "6e7701f2a32e2e6d")


@settings(max_examples=500)
@given(st.text("aZ7_#@.,:!?'", min_size=1, max_size=5) | st.sampled_from(["http:", "Http:"]))
def test_shortcuts_give_what_the_full_analysis_gives(chunk):
    assert chunks.CHUNKS[chunk] == chunks.analyse(chunk)


def test_the_cache_is_bounded(monkeypatch):
    expected = list(map(pack, storm()))
    chunks.CHUNKS.clear()
    monkeypatch.setattr(chunks, "CACHE_SIZE", 10)
    assert list(map(pack, storm())) == expected
    assert len(chunks.CHUNKS) < 15
    pack(Tweet("1", "long" * 99))
    assert "long" * 99 not in chunks.CHUNKS


def test_other_bytes_are_refused():
    with pytest.raises(ValueError, match="not made by"):
        rank([b"storm"], METHODS["paper"])


def test_importing_loads_no_word_list_and_nothing_slow():
    script = (
        "import sys, summarizer;"
        "print(summarizer.lexicon.dictionary.cache_info().currsize, 'scipy.stats' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0 False\n"
