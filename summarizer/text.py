"""The words of a tweet (section 4)."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex

from summarizer.lexicon import stop_words
from summarizer.spelling import normalize

LINK = "LINK"
ACCOUNT = "ACCOUNT"

Kind = Literal["word", "hashtag", "link", "account", "emoji"]

_URL = re.compile(r"(?:[hH][tT][tT][pP][sS]?:|www\.(?=\w)|pic\.twitter\.com/)\S*")
_RETWEET = re.compile(r"\s*(?:RT\s*@(\w+)\s*:?\s*)+", re.IGNORECASE)
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]\p{{M}}*"
_TOKEN = regex.compile(
    rf"""
      (?P<link>https?:\S*)
    | (?P<account>(?<!\w)@[A-Za-z0-9_]+(?:['’]s\b)?)
    | (?P<emoji>[\p{{Extended_Pictographic}}\p{{Regional_Indicator}}])
    | \#?(?P<unspaced>{_UNSPACED}+)
    | (?P<hash>\#)?(?P<word>{_LETTER}(?:{_LETTER}|(?<=\p{{L}})['’](?=\p{{L}})|(?<=\d)[.,:](?=\d))*)
    """,
    regex.VERBOSE | regex.VERSION1,
)


class Token(NamedTuple):
    term: str
    written: str
    kind: Kind

    @property
    def is_term(self) -> bool:
        """Whether the token has a place in the tweet's vector."""
        return self.kind != "emoji" and self.term not in stop_words()


def split_retweet(text: str) -> tuple[str | None, str]:
    """The name after "RT @", if the text starts so, and the text that was copied."""
    if match := _RETWEET.match(text):
        return match[1], text[match.end() :]
    return None, text


def chunks(text: str) -> list[str]:
    """The text between spaces, with every link spelt alike, so that most chunks recur."""
    if "&" in text:
        text = html.unescape(text)
    if "/" in text or "www." in text:
        text = _URL.sub(" http:", text)
    return text.split()


def tokens(chunk: str) -> Iterator[Token]:
    """The tokens of one chunk, in order."""
    if chunk.isascii() and chunk.isalnum():
        yield Token(_term(chunk), chunk, "word")
        return
    for match in _TOKEN.finditer(chunk):
        match match.lastgroup:
            case "word":
                yield Token(_term(match["word"]), match[0], "hashtag" if match["hash"] else "word")
            case "link":
                yield Token(LINK, match[0], "link")
            case "account":
                yield Token(ACCOUNT, match[0], "account")
            case "emoji":
                yield Token(match[0], match[0], "emoji")
            case _:
                # Where a script has no spaces, overlapping pairs of characters stand in for words.
                run = match["unspaced"]
                pairs = (run[i : i + 2] for i in range(max(1, len(run) - 1)))
                yield from (Token(pair, pair, "word") for pair in pairs)


def terms(text: str) -> list[str]:
    """The tweet's bag of words, as formula 2 counts them."""
    return [token.term for token in _read(text) if token.is_term]


def keywords(text: str) -> list[tuple[str, str]]:
    """Each content word as (term, word as written). Links and accounts are left out."""
    return [
        (token.term, token.written)
        for token in _read(text)
        if token.is_term and token.kind in ("word", "hashtag")
    ]


def _read(text: str) -> Iterator[Token]:
    _, body = split_retweet(text)
    return (token for chunk in chunks(body) for token in tokens(chunk))


def _term(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).casefold().replace("’", "'")
    return normalize(word).removesuffix("'s")
