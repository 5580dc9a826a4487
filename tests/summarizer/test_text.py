import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.spelling import measure
from summarizer.text import keywords, terms
from summarizer.text.lexicon import spellings
from summarizer.text.spelling import normalize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bridge is CLOSED!", ["bridge", "closed"]),
        ("@ana see https://example.org/a?b=1", ["ACCOUNT", "see", "LINK"]),
        ("HTTP://EXAMPLE.ORG www.example.org pic.twitter.com/x", ["LINK"] * 3),
        ("look:http://example.org", ["look", "LINK"]),
        ("awww.so cute", ["awww", "cute"]),
        ("#Storm storm#rain", ["storm", "storm", "rain"]),
        ("I loooove it", ["love"]),
        ("Ana’s boat, @bo's oar, don’t", ["ana", "boat", "ACCOUNT", "oar"]),
        ("wind &amp; rain", ["wind", "rain"]),
        ("this&nothing", ["nothing"]),
        ("1,204 homes at 10:30.", ["1,204", "homes", "10:30"]),
        ("RT @ana: RT @bo: flood", ["flood"]),
        ("ana@example.org", ["ana", "example", "org"]),
        ("ＳＴＯＲＭ Straße", ["storm", "strasse"]),
        ("Мост закрыт", ["мост", "закрыт"]),
        ("पुल बंद", ["पुल", "बंद"]),
        ("東京地震news", ["東京", "京地", "地震", "news"]),
        ("😀 :) ...", []),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected


def test_keywords_keep_the_words_as_written():
    found = keywords("We LOOOVE the #Harbour @ana https://example.org")
    assert found == [("love", "LOOOVE"), ("harbour", "#Harbour")]


@pytest.mark.parametrize(
    ("word", "standard"),
    [
        ("loooove", "love"),
        ("goooood", "good"),
        ("soo", "so"),
        ("plzzz", "please"),
        ("rainin", "raining"),
    ],
)
def test_ill_formed_words_are_mended(word, standard):
    assert normalize(word) == standard


@pytest.mark.parametrize("word", ["good", "cabin", "www", "1000", "zoo", "brexit", "aaabbb" * 50])
def test_other_words_are_left_alone(word):
    assert normalize(word) == word


def test_no_standard_spelling_is_itself_mended():
    assert [word for word in spellings().values() if normalize(word) != word] == []


@given(st.text())
def test_any_text_has_only_whole_terms(text):
    assert all(term.strip() for term in terms(text))


def test_normalization_mends_far_more_than_it_harms(shared_data):
    outcome = measure(shared_data / "lexnorm" / "han-baldwin-2011.tsv")
    assert outcome.mended / outcome.ill_formed > 0.5
    assert outcome.harmed / outcome.good < 0.03
