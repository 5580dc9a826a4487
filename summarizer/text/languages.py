"""Which language a tweet is in, and the codes and names of languages."""

from collections.abc import Iterable, Sequence
from functools import cache

import regex
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from summarizer.text.analysis import Trait
from summarizer.text.lexicon import dictionary, language_names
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
# In a text as short as a tweet, the detector mistakes a larger language for these.
_LOOKALIKES = frozenset("an bs gl jv la ms nn oc vo wa".split())
_MOST_TWEETED = "en es pt id fr tr it de nl ja zh ko ar fa hi ru th".split()
_PRIOR_ODDS = 10
"""How much likelier each of those is than another language, before the text is read."""
_KANA = regex.compile(r"\p{Hiragana}|\p{Katakana}{2}")  # A lone katakana may be an emoticon's.
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}]")


def canonical(code: str) -> str:
    """One spelling for each language: "iw", "he-IL" and "Hebrew" all give "he"."""
    code = code.strip().lower()
    base = _codes().get(code) or code.replace("_", "-").partition("-")[0]
    return _RENAMED.get(base, base)


def language_name(code: str) -> str:
    """The English name of a language, or the code itself if it is unknown."""
    language = canonical(code)
    return language_names().get(language) or _NO_LANGUAGE.get(language, code)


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
        code: language if language in language_names() else None
        for code, language in codes.items()
        if language in language_names() or language in _NO_LANGUAGE
    }
    return [
        known[code] if code in known else ENGLISH if is_evident else _detect(text)
        for text, code, is_evident in zip(texts, stated, is_english.tolist(), strict=True)
    ]


def _detect(text: str) -> str | None:
    """By the text's words alone: links, names and hashtags play no part."""
    written = tokens("\n".join(chunks(text)))
    words = [word.lower() for word in written if word[0].isalpha() and word != ANY_LINK]
    line = " ".join(words)
    if _KANA.search(line):
        return "ja"
    is_latin = not _OTHER_SCRIPT.search(line)
    if is_latin and len(words) < 2:
        return None
    odds: dict[str, float] = dict(_detector().rank(line))
    for language in _MOST_TWEETED:
        odds[language] *= _PRIOR_ODDS
    best, total = max(odds, key=odds.__getitem__), sum(odds.values())
    if odds[best] > total / 2:
        return best
    # Slang and names leave the detector in doubt. The dictionary knows many foreign words too.
    known = sum(plain_case(word) in dictionary() for word in words)
    if known >= len(words) / 2 and odds[ENGLISH] > odds[best] / 10:
        return ENGLISH
    return best if odds[best] > total / 3 or not is_latin else None


@cache
def _detector() -> LanguageIdentifier:
    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    detector.set_languages(set(detector.labels).intersection(language_names()) - _LOOKALIKES)
    return detector


@cache
def _codes() -> dict[str, str]:
    return {name.lower(): code for code, name in language_names().items() if len(name) > 3}
