"""The words of a tweet (section 4)."""

import html
import re
import unicodedata

import regex

from summarizer.text.letters import fold_letters
from summarizer.text.lexicon import stop_words
from summarizer.text.retweets import split_retweet
from summarizer.text.spelling import normalize

LINK = "LINK"
ACCOUNT = "ACCOUNT"
ANY_LINK = "http:"
"""The chunk that takes the place of every link."""

# Whole entities only: by HTML's own rules, "this&nothing" holds the sign "&not".
_ENTITY = re.compile(r"&#?\w{2,8};")
_URL = re.compile(r"https?:\S*")
_RARE_URL = re.compile(r"(?:https?://|(?<!\w)www\.\w|pic\.twitter\.com/)\S*", re.IGNORECASE)
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]"
_LETTERS = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]*"
_WORD = rf"{_LETTERS}(?:(?:(?<=\p{{L}})['’](?=\p{{L}})|(?<=\d)[.,:](?=\d)){_LETTERS})*"
_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}]"
_TOKEN = regex.compile(
    rf"""
      \n
    | ^{ANY_LINK}$
    | \#? [A-Za-z0-9]++ (?= [-!?)"”…] | [.,:]*+$ )  # Most words, far more cheaply than below.
    | (?<![A-Za-z0-9]) @[A-Za-z0-9_]+ (?:['’]s\b)?
    | {_EMOJI}
    | \#? {_WORD}
    | {_UNSPACED}+
    """,
    regex.VERBOSE | regex.MULTILINE | regex.VERSION1,
)
_KIND_BY_SIGN = {"\n": "line_end", "@": "account", "#": "hashtag"}
_RARE_KIND = regex.compile(f"(?P<emoji>{_EMOJI})|(?P<unspaced>{_UNSPACED})")


def terms(text: str) -> list[str]:
    """The tweet's bag of words, as formula 2 counts them."""
    placeholders = {"link": LINK, "account": ACCOUNT}
    found = (
        placeholders.get(kind) or term(plain_case(written))
        for kind, written in _read(text)
        if kind != "emoji"
    )
    return [word for word in found if word not in stop_words()]


def keywords(text: str) -> list[tuple[str, str]]:
    """Each content word as (term, word as written). Links and accounts are left out."""
    words = (written for kind, written in _read(text) if kind in ("word", "hashtag"))
    return [
        (found, word) for word in words if (found := term(plain_case(word))) not in stop_words()
    ]


def chunks(text: str) -> list[str]:
    """The text between spaces, with every link spelt alike, so that most chunks recur."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "http" in text:
        text = _URL.sub(" " + ANY_LINK, text)
    if "/" in text or "www." in text:
        text = _RARE_URL.sub(" " + ANY_LINK, text)
    return text.split()


def tokens(lines: str) -> list[str]:
    """The tokens of some chunks, given a line each. The end of a line is a token too."""
    found: list[str] = _TOKEN.findall(lines)
    return found


def parts(token: str) -> list[tuple[str, str]]:
    """A token as (kind, as written): a word, hashtag, link, account, emoji or line_end."""
    if token == ANY_LINK:
        return [("link", token)]
    if token[0].isascii() or not (rare := _RARE_KIND.match(token)):
        return [(_KIND_BY_SIGN.get(token[0], "word"), token)]
    if rare["emoji"]:
        return [("emoji", token)]
    # Where a script has no spaces, overlapping pairs of characters stand in for words.
    return [("word", token[i : i + 2]) for i in range(max(1, len(token) - 1))]


def plain_case(word: str) -> str:
    """A word or hashtag in lower case and plain letters, without its "#"."""
    return fold_letters(unicodedata.normalize("NFKC", word)).replace("’", "'").removeprefix("#")


def term(word: str) -> str:
    """The term for a word in `plain_case`: its standard spelling, less any "'s"."""
    return normalize(word).removesuffix("'s")


def _read(text: str) -> list[tuple[str, str]]:
    _, body = split_retweet(text)
    return [part for chunk in chunks(body) for token in tokens(chunk) for part in parts(token)]
