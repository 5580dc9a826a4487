"""Recognise removed tweets and their copies, without keeping their text."""

import hashlib
from collections.abc import Sequence

from summarizer.text.retweets import before_cut, split_prefix
from tweetsearch.corpus import ids
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.models import Removal
from tweetsearch.corpus.records import Record

# A retweet with no id for its original is known by "RT @name: " and the text, cut at any length.
CUT_LENGTHS = range(10, 141)
ROW_TEXT_LENGTH = 40


def tweet_mark(record: Record) -> str:
    # Many files have a row 5, and removing one must not take the others.
    if ids.is_local(record.id):
        return f"row:{ids.as_read(record.id)}:{_digest(record.text[:ROW_TEXT_LENGTH])}"
    return f"tweet:{record.id}"


def account_mark(handle: str) -> str:
    return f"account:{handle.lower()}"


def copy_marks(original: Record) -> set[str]:
    """The marks that copies of this tweet bear."""
    if not original.author:
        return set()
    text = before_cut(original.text)
    cuts = {text[:length].rstrip() + "…" for length in CUT_LENGTHS}
    found = {_text_mark("copy", original.author, copy) for copy in {original.text, *cuts}}
    if not ids.is_from_platform(original.id):
        found.add(_text_mark("post", original.author, original.text))
    return found


def marks_on(record: Record) -> set[str]:
    found = {tweet_mark(record)}
    if author := record.author:
        # Where either of two posts lacks its platform's id, author and text must identify it.
        found |= {account_mark(author), _text_mark("post", author, record.text)}
        if not ids.is_from_platform(record.id):
            found.add(_copy_mark(author, record.text))
    if did := ids.author_did(record.id):
        found.add(account_mark(did))
    if record.original:
        found |= marks_on(record.original)
    retweeted, text = split_prefix(record.text)
    if retweeted:
        found |= {account_mark(retweeted), _copy_mark(retweeted, text)}
    return found


def removed(records: Sequence[Record]) -> list[bool]:
    """For each record, whether it is or retweets something that was removed."""
    if not Removal.objects.exists():
        return [False] * len(records)
    marks = [marks_on(record) for record in records]
    found = Removal.objects.filter(mark__in=backend().texts(set().union(*marks)))
    known = set(found.values_list("mark", flat=True))
    return [not known.isdisjoint(own) for own in marks]


def without_removed(records: Sequence[Record]) -> list[Record]:
    return [record for record, gone in zip(records, removed(records), strict=True) if not gone]


def _copy_mark(author: str, text: str) -> str:
    if (whole := before_cut(text)) != text:
        text = whole[: CUT_LENGTHS[-1]].rstrip() + "…"
    return _text_mark("copy", author, text)


def _text_mark(kind: str, author: str, text: str) -> str:
    return f"{kind}:{_digest(f'{author.lower()} {text}')}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
