"""Tell apart the tweets of one collection that have the same row number. See `ids`."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

from summarizer.text.retweets import before_cut, split_prefix
from tweetsearch.corpus.ids import as_read, is_row_number
from tweetsearch.corpus.records import Record


def with_free_id(record: Record, holder: Callable[[str], Record | None]) -> Record:
    """The record under an id that is free or its own. `holder` gives the tweet that has an id."""
    if is_row_number(record.id) and (other := holder(record.id)) and not _alike(record, other):
        return replace(record, id=_second_choice(record.id, record))
    return record


def possible_ids(record: Record) -> tuple[str, ...]:
    """The ids under which a collection may hold this tweet."""
    given = as_read(record.id)
    return (given, _second_choice(given, record)) if is_row_number(given) else (given,)


def _second_choice(number: str, record: Record) -> str:
    text = record.former_text or record.text
    return f"{number}~{sha256(text.encode()).hexdigest()[:12]}"


def _alike(one: Record, other: Record) -> bool:
    if one.former_text and _alike(Record(one.id, one.former_text), other):
        return True
    shorter, longer = sorted((before_cut(each.text).rstrip() for each in (one, other)), key=len)
    return split_prefix(shorter)[1] in longer
