"""An own system's file: for each topic or query, tweet ids or any texts, best first."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO, Any

from tweetsearch.corpus.records import MAX_ID_LENGTH, MAX_TEXT_LENGTH
from tweetsearch.search.ownsystems import topiclines
from tweetsearch.search.ownsystems.topiclines import TopicFileError, wrong
from tweetsearch.search.systems import SYSTEMS, label

MAX_NAME_LENGTH = 40
MAX_NAMED = 100
MAX_VALUES = 2_000_000
RESERVED = ("default", "tie", "skip", "skipped", "na", "n/a", "#n/a", "nan", "null", "")
"""What a table of scores or a file of votes would take for something else."""


@dataclass(frozen=True)
class RankedList:
    """It has ids or texts, never both."""

    ids: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class OwnSystem:
    lists: dict[str, RankedList]

    def list_for(self, topic: str) -> RankedList | None:
        return self.lists.get(topic) or self._by_loose_name.get(loose(topic))

    def unused(self, topics: Sequence[str]) -> list[str]:
        """The names in the file that are none of these topics."""
        wanted = set(map(loose, topics))
        return [name for name in self.lists if loose(name) not in wanted]

    @cached_property
    def _by_loose_name(self) -> dict[str, RankedList]:
        counts = Counter(map(loose, self.lists))
        return {loose(name): each for name, each in self.lists.items() if counts[loose(name)] == 1}


def read_system(stream: IO[bytes]) -> OwnSystem:
    lists: dict[str, RankedList] = {}

    def add(value: Any, number: int) -> None:
        fields = topiclines.fields(value, "a ranked list")
        topic = topiclines.name(
            fields.get("topic", fields.get("query")), "“topic”", MAX_TEXT_LENGTH
        )
        if not topic:
            raise TopicFileError("“topic” is missing")
        if topic in lists:
            raise TopicFileError(f"an earlier line has the topic “{topic}” too")
        lists[topic] = _ranked_list(fields)

    topiclines.read(stream, add, MAX_VALUES)
    return OwnSystem(lists)


def check_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise ValueError(f"A system’s name is one line of at most {MAX_NAME_LENGTH} characters.")
    built_in = [*SYSTEMS, *(loose(label(each)) for each in SYSTEMS)]
    if loose(name) in RESERVED or loose(name).removesuffix(" summary") in built_in:
        raise ValueError(f"The name “{name}” is taken. Give the system another.")


def loose(name: str) -> str:
    """Without what people vary by accident: case, spaces, Unicode form and a final full stop."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")


def quoted(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_NAMED:,} more" if len(names) > MAX_NAMED else ""
    return ", ".join(f"“{name}”" for name in names[:MAX_NAMED]) + more


def _ranked_list(fields: dict[str, Any]) -> RankedList:
    ids, texts = fields.get("ids"), fields.get("texts")
    if ids is None and texts is None:
        raise TopicFileError("it needs “ids” or “texts”")
    for what, items in ("“ids”", ids), ("“texts”", texts):
        if not isinstance(items, list | None):
            raise wrong(what, "a list", items)
    if not ids:
        return RankedList(texts=[_text(item, rank) for rank, item in enumerate(texts or [], 1)])
    found = [_id(item, rank) for rank, item in enumerate(ids, 1)]
    if repeated := [each for each, count in Counter(found).items() if count > 1]:
        raise TopicFileError(f"“ids” repeats {quoted(repeated)}")
    return RankedList(ids=found)


def _id(value: Any, rank: int) -> str:
    if not (found := topiclines.name(value, f"id {rank}", MAX_ID_LENGTH)):
        raise TopicFileError(f"id {rank} is empty")
    return found


def _text(value: Any, rank: int) -> str:
    if not (found := topiclines.text(value, f"text {rank}").strip()):
        raise TopicFileError(f"text {rank} is empty")
    return found
