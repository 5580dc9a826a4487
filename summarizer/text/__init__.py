"""Stage 1: read a tweet's text into words, and count what readability needs."""

from summarizer.text.retweets import split_retweet
from summarizer.text.words import (
    ACCOUNT,
    ANY_LINK,
    LINK,
    chunks,
    keywords,
    parts,
    plain_case,
    term,
    terms,
    tokens,
)

__all__ = [
    "ACCOUNT",
    "ANY_LINK",
    "LINK",
    "chunks",
    "keywords",
    "parts",
    "plain_case",
    "split_retweet",
    "term",
    "terms",
    "tokens",
]
