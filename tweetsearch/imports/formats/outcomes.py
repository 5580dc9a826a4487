"""What reading a file can give, other than records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from typing import TypeVar

from tweetsearch.corpus.records import MAX_COLUMN_VALUE_LENGTH, Record
from tweetsearch.imports.formats.cleaning.values import as_text
from tweetsearch.imports.formats.limits import MAX_RECORD
from tweetsearch.imports.formats.options import FIELDS

T = TypeVar("T")

IN_THEIR_PLACE = {
    "created_at": "The time comes from X's id, or is unknown.",
    "lang": "The language is told from the text.",
}


@dataclass(frozen=True, slots=True)
class Rejected:
    """A part of a file that could not be read. `excerpt` is all of it, for repairing."""

    where: str
    reason: str
    excerpt: str


@dataclass(frozen=True, slots=True)
class Skipped:
    """A post left out on purpose."""

    reason: str


Item = Record | Rejected | Skipped

PRIVATE = Skipped("private post")
ADVERT = Skipped("advert")
UNAVAILABLE = Skipped("deleted or unavailable post")


def reject(where: str, reason: object, source: str) -> Rejected:
    excerpt = (source if len(source) <= MAX_RECORD else source[:300]).replace("\0", "").strip("\n")
    return Rejected(where, str(reason), excerpt.encode(errors="replace").decode())


class BadRecord(Exception):
    """One record cannot be read; the rest of the file can."""


def read_each(
    entries: Iterable[tuple[str, T, str] | Rejected | Skipped], read: Callable[[T], Item | None]
) -> Iterator[Item]:
    """Read the value at each place of a file. A bad one is rejected with its text, or as JSON."""
    for entry in entries:
        if not isinstance(entry, tuple):
            yield entry
            continue
        try:
            if item := read(entry[1]):
                yield item
        except BadRecord as error:
            yield reject(entry[0], error, entry[2] or as_text(entry[1]))


class FormatError(Exception):
    """The file as a whole cannot be read."""


class PastLimit(FormatError):
    """The file is larger, deeper or more tightly packed than the limits allow."""


@dataclass(frozen=True)
class Preview:
    """The top of a table, and the column that each field seems to be in."""

    columns: list[str]
    rows: list[list[str]]
    mapping: dict[str, str]


class Question(FormatError):
    """The file can be read once the user has said how."""

    preview: Preview | None = None


class UnknownLayout(Question):
    """A table whose columns need mapping. `rows` are its first few."""

    def __init__(self, message: str, columns: list[str], rows: list[list[str]]) -> None:
        super().__init__(message)
        self.columns = columns
        self.rows = rows


class AmbiguousDates(Question):
    """Nothing in the file tells whether the day or the month comes first."""


class Caveat(Enum):
    """Something worth telling about posts that were read all the same."""

    ROUNDED_ID = (
        "Ids rounded by a spreadsheet: {}. Those posts got made-up ids, so they will not merge "
        "with copies in other files. Load the original file if you have it."
    )
    STREAMED = (
        "Posts collected from a stream: {}. A stream delivers a post as it is written, so its "
        "retweet count is 0. Retweets of it in the collection are still counted."
    )
    PROTECTED = (
        "Posts by accounts that were protected when they were collected: {}. Consider making the "
        "collection sign-in only."
    )
    MAYBE_CIRCLE = (
        "Posts from the time of Circles: {}. Only the whole archive shows which of them were "
        "private. If its owner had a Circle, undo this import and load the zip or its folder."
    )
    NOTICE = "Texts that are a notice from the platform, not what the author wrote: {}."
    SUPERSEDED = "Earlier versions of edited posts, kept beside the current ones: {}."
    GARBLED = "Texts whose letters another program had garbled, and which were repaired: {}."
    STRAY_TIME = "Posts dated over a day from when the server saw them: {}. They have its time."
    BAD_BYTES = (
        "Texts with a character that could not be decoded, shown as \ufffd: {}. If they are many, "
        "undo this import and name the file's encoding."
    )
    LONG_VALUE = (
        f"Values of kept columns that were cut to {MAX_COLUMN_VALUE_LENGTH:,} characters: {{}}."
    )


@dataclass
class Findings:
    """What the readers learn about a file on their way through it."""

    formats: dict[str, None] = field(default_factory=dict)  # an ordered set
    caveats: Counter[Caveat] = field(default_factory=Counter)
    not_understood: Counter[str] = field(default_factory=Counter)  # values, by their field
    examples: dict[str, str] = field(default_factory=dict)  # the first of those
    remarks: dict[str, None] = field(default_factory=dict)
    preview: Preview | None = None  # of the first table
    offered: dict[str, None] = field(default_factory=dict)  # the names of all columns
    columns: dict[str, str] = field(default_factory=dict)
    kept: dict[str, None] = field(default_factory=dict)
    left_out: dict[str, list[str]] = field(default_factory=dict)
    # What one file may say of another's posts: see `jsonposts.references`.
    deleted: dict[str, datetime | None] = field(default_factory=dict)
    addresses: dict[str, str | None] = field(default_factory=dict)
    is_looked_through: bool = False  # so those two are filled already

    def warnings(self) -> list[str]:
        counted = (kind.value.format(f"{n:,}") for kind, n in self.caveats.items())
        unknown = (
            f"Values of “{self.columns.get(name, FIELDS[name])}” that were not understood: {n:,}, "
            f"such as “{self.examples[name]}”. {IN_THEIR_PLACE.get(name, 'They are unknown.')}"
            for name, n in self.not_understood.items()
        )
        return [*self.remarks, *counted, *unknown]
