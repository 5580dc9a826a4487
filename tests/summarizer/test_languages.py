"""Telling a tweet's language, and reading it by that language's rules. The tweets are fictional."""

import gzip
import json
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import METHODS, Pool, Tweet, pack, pack_all, rank
from summarizer.pile.packing import language_of
from summarizer.text import languages, versions
from summarizer.text.content import content_words
from summarizer.text.languages import canonical, detect_all, language_name
from tests.summarizer.examples import STORM, storm
from tweetsearch.corpus.indexing import tokens

SAID = {
    "en": "The harbour bridge is closed until morning",
    "es": "El puente del puerto está cerrado hasta mañana",
    "pt": "A ponte do porto está fechada até amanhã",
    "fr": "Le pont du port est fermé jusqu'à demain",
    "de": "Die Brücke am Hafen ist bis morgen gesperrt",
    "id": "Jembatan pelabuhan ditutup sampai besok karena angin kencang",
    "ru": "Мост в порту закрыт до завтра из-за сильного ветра",
    "he": "הגשר בנמל סגור עד מחר בבוקר",
    "ar": "جسر الميناء مغلق حتى صباح الغد",
    "ja": "港の橋は明日の朝まで通行止めです",
    "zh": "港口的大桥因为大风关闭到明天",
    "th": "สะพานที่ท่าเรือปิดจนถึงพรุ่งนี้",
}


def test_languages_are_detected_whatever_surrounds_the_words():
    dressed = [f"RT @the_news: {text} #BreakingNews https://example.org" for text in SAID.values()]
    assert detect_all(SAID.values()) == detect_all(dressed) == list(SAID)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "Terrible accidente de ferry en Kelmouth"),
        ("es", "Video del momento del accidente en el puerto"),
        ("fr", "Explosion majeure au port: la police confirme"),
        ("it", "Altra scossa fortissima qui al porto"),
        ("it", "Croce Rossa impegnata con i volontari sul ponte"),
        ("ja", "緊急地震速報 最大震度 推定 深さ"),
    ],
)
def test_words_that_are_nearly_english_do_not_make_a_text_english(language, text):
    assert detect_all([text]) == [language]


@pytest.mark.parametrize(
    "text",
    ["omg u r sooo late lol", "yo ma dat bridge is lit af", "finna go home ion care", "me too"],
)
def test_english_slang_is_not_another_language(text):
    assert detect_all([text]) == ["en"]


@pytest.mark.parametrize("text", ["", "#storm @ana https://example.org", "🌊🌊", "12:30", "Zorbix"])
def test_a_text_with_too_few_words_has_no_language(text):
    assert detect_all([text]) == [None]


def test_evident_english_needs_no_detector():
    with patch.object(languages, "_detector", side_effect=AssertionError):
        assert set(detect_all(STORM)) == {"en"}


@given(st.text(st.characters()))
def test_any_text_is_packed_in_the_language_detected(text):
    assert [language_of(pack(Tweet("1", text)))] == detect_all([text])


@pytest.mark.parametrize(
    ("stated", "used"),
    [("pt-BR", "pt"), ("in", "id"), ("und", None), ("", "es"), (None, "es"), ("n/a", "es")],
)
def test_a_stated_language_is_believed(stated, used):
    assert language_of(pack(Tweet("1", SAID["es"], lang=stated))) == used


@pytest.mark.parametrize(
    ("code", "same", "name"),
    [
        ("id", ["in", "ID"], "Indonesian"),
        ("he", ["iw", "he_IL", " Hebrew"], "Hebrew"),
        ("zh", ["zh-CN", "zh-tw", "zh-Hant"], "Chinese"),
        ("und", ["UND"], "Undetermined"),
        ("xq", ["xq"], "xq"),
    ],
)
def test_old_and_new_codes_find_each_other(code, same, name):
    assert {(canonical(other), language_name(other)) for other in [code, *same]} == {(code, name)}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The bridge is closed, @ana 🌊 https://example.org", "bridge closed"),
        ("es", "El puente y las 3 calles del #puerto", "puente 3 calles #puerto"),
        ("ja", "港のフェリーターミナルは地震で閉鎖", "港 フェリーターミナル 地震 閉鎖"),
        ("zh", "因为地震，港口关闭了", "地震 港口 关闭"),
        ("th", "สะพานและถนน", "สะพาน ถนน"),
    ],
)
def test_content_words_follow_the_language(language, text, expected):
    found = content_words(text, language)
    assert [word.written for word in found] == expected.split()
    words = Pool([pack(Tweet("1", text, lang=language))]).words
    assert words.stems[~words.is_stop].tolist() == [word.stem for word in found]


@pytest.mark.parametrize(
    ("language", "stopped", "kept"),
    [
        ("ru", "это не для нас", "война вода деньги Москва жизнь работа"),
        ("es", "pero no es para ellos", "trabajo estado gobierno tiempo verdad días"),
        ("pt", "mas não é para eles", "trabalho estado povo sistema tempo"),
        ("de", "aber das ist nicht für uns", "Menschen Zeit Recht Jahr"),
        ("id", "yang tidak untuk kami", "kasus masalah bekerja waktu"),
        ("ar", "إلى الى هذا في", "مليون دولار المتحدة قوة"),
        ("fa", "این اين برای ما", "مردم کار زمان"),
        ("tr", "için nasıl NASIL İÇİN", "milyon zaman"),
        ("bg", "на от за", "година време"),
    ],
)
def test_only_function_words_are_stopped(language, stopped, kept):
    found = content_words(f"{stopped} {kept}", language)
    assert [word.written for word in found] == kept.split()


@pytest.mark.parametrize(
    ("language", "text"),
    [("tr", "yangın YANGIN"), ("tr", "İzmir izmir"), ("fa", "کشتی كشتي"), ("ar", "أسعار اسعار")],
)
def test_interchangeable_letters_give_one_word(language, text):
    one, other = content_words(text, language)
    assert one.stem == other.stem
    assert len(set(tokens.words(text))) == 1


@pytest.mark.parametrize(
    ("language", "text"),
    [("es", "cerrado cerradas"), ("ru", "мост мостами"), ("fr", "l'école écoles")],
)
def test_forms_of_a_word_share_a_stem(language, text):
    one, other = content_words(text, language)
    assert one.stem == other.stem


def test_the_papers_methods_read_every_tweet_as_english():
    tweets = [*storm(), *(Tweet(code, text) for code, text in SAID.items())]
    full, bare = pack_all(tweets), pack_all(tweets, meaning=False)
    stated = pack_all(replace(tweet, lang="es") for tweet in tweets)
    expected = rank(bare, METHODS["paper"], 10)
    for packed in full, stated, full[:7] + bare[7:]:
        ranking = rank(packed, METHODS["paper"], 10)
        assert ranking.picks.tolist() == expected.picks.tolist()
        assert ranking.scores.tolist() == expected.scores.tolist()


def test_the_fingerprint_follows_the_packages():
    with patch.object(versions, "version", lambda name: "99"):
        upgraded = versions.fingerprint.__wrapped__()
    assert upgraded != versions.fingerprint()


def test_real_spanish_is_found(shared_data):
    with gzip.open(shared_data / "corpora" / "tsix-note7.jsonl.gz", "rt") as lines:
        statuses = [status for status in map(json.loads, lines) if "retweeted_status" not in status]
    found = [code == "es" for code in detect_all(status["text"] for status in statuses)]
    labelled = [status["lang"] == "es" for status in statuses]
    both = sum(map(min, found, labelled))
    assert 2 * both / (sum(found) + sum(labelled)) > 0.9
