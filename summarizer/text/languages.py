"""Which language a tweet is in, and the codes and names of languages."""

from collections.abc import Iterable, Sequence
from functools import cache

import pycld2  # type: ignore[import-untyped]

from summarizer.text.analysis import Trait
from summarizer.text.lexicon import dictionary, stop_words, stop_words_of
from summarizer.text.prose import Prose
from summarizer.text.retweets import split_retweet
from summarizer.text.words import ANY_LINK, chunks, plain_case, tokens

ENGLISH = "en"

_RENAMED = {"in": "id", "iw": "he", "ji": "yi", "jw": "jv", "mo": "ro", "nb": "no", "fil": "tl"}
# X has these codes for posts with nothing to tell a language by.
_NO_LANGUAGE = {
    "und": "Undetermined",
    "zxx": "Only links or media",
    "qme": "Only media",
    "qam": "Only mentions",
    "qct": "Only cashtags",
    "qht": "Only hashtags",
    "qst": "Very short text",
    "art": "Only emoji",
}
_NAMES = {
    "ckb": "Central Kurdish",
    "lo": "Lao",
    "mul": "Several languages",
    "nn": "Norwegian Nynorsk",
    "rm": "Romansh",
    "si": "Sinhala",
    "ug": "Uyghur",
}
# In a text as short as a tweet, the detector mistakes the larger language for these.
_LOOKALIKES = {"ms": "id", "gl": "es", "sco": "en"}
# The languages most tweeted in Latin letters, commonest first.
_COMMON = "es", "pt", "id", "fr", "tr", "it", "de", "nl", "tl", "pl", "sv"


def canonical(code: str) -> str:
    """One spelling for each language: "iw", "he-IL" and "Hebrew" all give "he"."""
    code = code.strip().lower()
    base = _codes().get(code) or code.replace("_", "-").partition("-")[0]
    return _RENAMED.get(base, base)


def language_name(code: str) -> str:
    """The English name of a language, or the code itself if it is unknown."""
    language = canonical(code)
    return _names().get(language) or _NO_LANGUAGE.get(language, code)


def detect_all(texts: Iterable[str]) -> list[str | None]:
    """The `canonical` language of each text, or None if it has too few words to tell."""
    bodies = [split_retweet(text)[1] for text in texts]
    return identify(bodies, Prose(bodies), [None] * len(bodies)) if bodies else []


def identify(texts: Sequence[str], prose: Prose, stated: Sequence[str | None]) -> list[str | None]:
    """Each text's language: the one stated, if that is a code for one, or else the one detected."""
    # Most English has a function word for each unknown word, and needs no detector.
    plain, english, strange = map(prose.count, (Trait.PLAIN, Trait.ENGLISH, Trait.STRANGE))
    is_english = (plain >= 2) & (strange <= english + plain // 10)
    codes = {code: canonical(code) for code in set(stated) if isinstance(code, str)}
    known: dict[str | None, str | None] = {
        code: language if language in _names() else None
        for code, language in codes.items()
        if language in _names() or language in _NO_LANGUAGE
    }
    return [
        known[code] if code in known else ENGLISH if is_evident else _detect(text)
        for text, code, is_evident in zip(texts, stated, is_english.tolist(), strict=True)
    ]


def _detect(text: str) -> str | None:
    written = tokens("\n".join(chunks(text)))
    words = [word for word in written if word[0].isalpha() and word != ANY_LINK]
    if not words:
        return None
    sure = _ask_detector(words)
    if sure not in (ENGLISH, None):
        return sure
    # Names such as "Galaxy Note" sway the detector towards English. Function words do not.
    words = plain_case(" ".join(words)).split()
    if other := _by_function_words(words):
        return other
    if 2 * sum(word in dictionary() or word in stop_words() for word in words) >= len(words):
        return sure or (ENGLISH if len(words) > 1 else None)
    guess = sure or _ask_detector(words, bestEffort=True)
    return guess if guess == ENGLISH or not "".join(words).isascii() else None


def _by_function_words(words: list[str]) -> str | None:
    """A common language with more function words here than English has, if the rest fits it."""
    distinct = {word for word in words if len(word) > 1}
    votes = {language: len(distinct & stop_words_of(language)) for language in _COMMON}
    english, most = len(distinct & stop_words()), max(votes.values())
    if most <= english:
        return None
    leaders = [language for language in _COMMON if votes[language] == most]
    unenglish = [w for w in words if w not in dictionary() or w in stop_words_of(leaders[0])]
    if (guess := _ask_detector(unenglish, bestEffort=True)) in leaders:
        return guess
    return leaders[0] if most > english + 1 and guess != ENGLISH else None


def _ask_detector(words: list[str], **options: bool) -> str | None:
    try:
        _, _, ((_, code, *_), *_) = pycld2.detect(" ".join(words), isPlainText=True, **options)
    except pycld2.error:  # It refuses letters that are newer than its tables.
        return None
    language = canonical(code)
    return _LOOKALIKES.get(language, language) if language in _names() else None


@cache
def _names() -> dict[str, str]:
    names = {
        _RENAMED.get(code, code): name.replace("_", " ").title()
        for name, code in pycld2.LANGUAGES
        if "-" not in code and not name.startswith("X_") and code != "xxx"
    }
    return names | _NAMES


@cache
def _codes() -> dict[str, str]:
    return {name.lower(): code for code, name in _names().items() if len(name) > 3}
