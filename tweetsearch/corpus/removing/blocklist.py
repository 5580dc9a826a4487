"""Recognise removed tweets and their copies, without keeping their text."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import compress

from summarizer.text.retweets import before_cut, split_prefix
from tweetsearch.corpus import ids
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.models import Removal
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import fingerprints, readings
from tweetsearch.corpus.removing.fingerprints import digest

# A retweet with no id for its original is known by "RT @name: " and the text, cut at any length.
CUT_LENGTHS = range(10, 141)
ROW_TEXT_LENGTH = 40


def tweet_mark(record: Record) -> str:
    # Many files have a row 5, and removing one must not take the others.
    if ids.is_local(record.id):
        return f"row:{ids.as_read(record.id)}:{digest(record.text[:ROW_TEXT_LENGTH])}"
    return f"tweet:{record.id}"


def account_mark(handle: str) -> str:
    return f"account:{handle.lower()}"


def copy_marks(original: Record) -> set[str]:
    """The marks that copies of this tweet bear."""
    if not original.author:
        return set()
    text = before_cut(original.text)
    cuts = {text[:length].rstrip() + "…" for length in CUT_LENGTHS}
    return {_text_mark("copy", original.author, copy) for copy in {original.text, *cuts}}


def marks_on(record: Record) -> set[str]:
    found = {tweet_mark(record)}
    if author := record.author:
        # Only early removals have a `post` mark. Later ones have a fingerprint instead.
        found |= {account_mark(author), _text_mark("post", author, record.text)}
        if not ids.is_from_platform(record.id):
            found.add(_copy_mark(author, record.text))
    if key := ids.account_key(record.id, record.author):
        found.add(account_mark(key))
    retweeted, text = split_prefix(record.text)
    if original := record.original:
        found |= marks_on(original if original.author else replace(original, author=retweeted))
    if retweeted:
        found |= {account_mark(retweeted), _copy_mark(retweeted, text)}
    return found


def removed(records: Sequence[Record]) -> list[bool]:
    """For each record, whether it is or retweets something that was removed."""
    if not Removal.objects.exists():
        return [False] * len(records)
    former = {at: _unrepaired(each) for at, each in enumerate(records) if each.former_text}
    gone = _recognised([*records, *former.values()])
    gone_formerly = set(compress(former, gone[len(records) :]))
    return [gone[at] or at in gone_formerly for at in range(len(records))]


def _unrepaired(record: Record) -> Record:
    original = record.original and _unrepaired(record.original)
    return replace(record, text=record.former_text or record.text, original=original)


def _recognised(records: Sequence[Record]) -> list[bool]:
    marks = [marks_on(each) | _marks_of_other_ids(each) for each in records]
    known = _stored(set().union(*marks))
    alike, reread = fingerprints.recognised(records), readings.recognised(records)
    return [alike[at] or at in reread or not known.isdisjoint(own) for at, own in enumerate(marks)]


def _marks_of_other_ids(record: Record) -> set[str]:
    others = record.alternatives.ids if record.alternatives else ()
    return {tweet_mark(Record(each, record.text)) for each in others}


def without_removed(records: Sequence[Record]) -> list[Record]:
    return [record for record, gone in zip(records, removed(records), strict=True) if not gone]


def mentions_removed(cells: Collection[str]) -> set[str]:
    """Those of a file's unread cells that are a removed tweet's text or id, or a removed handle."""
    if not Removal.objects.exists():
        return set()
    marks = {cell: marks_on(Record(cell, cell, cell.lstrip("@"))) for cell in cells}
    known = _stored(set().union(*marks.values()))
    return fingerprints.removed_texts(cells) | {cell for cell in cells if marks[cell] & known}


def add(marks: Iterable[str]) -> None:
    Removal.objects.bulk_create([Removal(mark=mark) for mark in marks], ignore_conflicts=True)


def remember(left_out: Sequence[Record]) -> None:
    """Keep a removed account's tweets out when their file is read without its authors, too."""
    posts = [post for each in left_out for post in (each, each.original) if post and post.author]
    posts = list(compress(posts, removed(posts)))
    add(set(map(tweet_mark, posts)))
    fingerprints.store(posts)


def _stored(marks: set[str]) -> set[str]:
    found = Removal.objects.filter(mark__in=backend().texts(marks))
    return set(found.values_list("mark", flat=True))


def _copy_mark(author: str, text: str) -> str:
    if (whole := before_cut(text)) != text:
        text = whole[: CUT_LENGTHS[-1]].rstrip() + "…"
    return _text_mark("copy", author, text)


def _text_mark(kind: str, author: str, text: str) -> str:
    return f"{kind}:{digest(f'{author.lower()} {text}')}"
