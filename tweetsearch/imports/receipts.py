"""What became of an import's files. Every item read is added, merged, skipped or rejected."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from tweetsearch.corpus.models import Removal
from tweetsearch.corpus.records import Record, iso
from tweetsearch.corpus.removing import blocklist
from tweetsearch.corpus.storing.store import Tally
from tweetsearch.imports.formats import FIELDS, Item, Reading, Rejected, Skipped
from tweetsearch.imports.formats.options import SIGNALS
from tweetsearch.wording import printable

EXAMPLES = 3
LINE_LENGTH = 140
# All rejected lines are counted. So many are kept, whole, until they come to so many characters.
MAX_REJECTIONS = 100_000
MAX_REJECTED_LENGTH = 50_000_000
# What may be a cell or a JSON string, in a line that could not be read.
CELL = re.compile(r'(?<=")[^"]+(?="\s*(?:[,;\t}]|$))|[^",;\t{}]+')

COUNTS = ("read", "added", "merged", "skipped", "rejected")
REMOVED = "removed by an admin"


class Quotations(NamedTuple):
    """What a receipt shows of the files themselves: the first tweets, and the rejected lines."""

    examples: list[Record]
    rejections: list[Rejected]


@dataclass
class Receipt:
    """Plain JSON values, so that it can be stored with each batch."""

    added: int = 0
    merged: int = 0
    rejected: int = 0
    skipped_for: dict[str, int] = field(default_factory=dict)
    posts: int = 0
    posts_with: dict[str, int] = field(default_factory=dict)
    earliest: str | None = None
    latest: str | None = None
    format: str = ""
    warnings: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    kept_columns: list[str] = field(default_factory=list)
    left_out_columns: list[str] = field(default_factory=list)
    rejected_length: int = 0
    other_values: dict[str, int] = field(default_factory=dict)
    """By kept column, how many of its values differ from those that are stored."""

    @property
    def skipped(self) -> int:
        return sum(self.skipped_for.values())

    @property
    def read(self) -> int:
        return self.added + self.merged + self.skipped + self.rejected

    @property
    def dates(self) -> list[datetime]:
        return [datetime.fromisoformat(date) for date in (self.earliest, self.latest) if date]

    def counts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in COUNTS}

    def missing_signals(self) -> list[str]:
        return [
            f"No {label} in this file."
            if lacking == self.posts
            else f"No {label} for {lacking:,} of {self.posts:,} posts."
            for name, label in SIGNALS.items()
            if (lacking := self.posts - self.posts_with.get(name, 0))
        ]

    def column_uses(self) -> list[tuple[str, str]]:
        """Each column that was read, and what it became."""
        return [(self.columns[name], use) for name, use in FIELDS.items() if name in self.columns]

    def repeated(self) -> Receipt:
        """The receipt for loading the same files once more."""
        return replace(self, added=0, merged=self.added + self.merged)

    def count(self, items: Sequence[Item], tally: Tally) -> Quotations:
        """Add a batch of items, of which the store took the records. Return those to quote."""
        records = [item for item in items if isinstance(item, Record)]
        wanted = EXAMPLES - self.added - self.merged
        examples = blocklist.without_removed(records)[:wanted] if wanted > 0 else []
        self.added += tally.added
        self.merged += tally.merged
        reasons = Counter(item.reason for item in items if isinstance(item, Skipped))
        reasons[REMOVED] = tally.removed
        self.skipped_for = dict(Counter(self.skipped_for) + reasons)
        self._count_signals(records)
        rejections = [item for item in items if isinstance(item, Rejected) and self._reject(item)]
        return Quotations(examples, _without_removed(rejections))

    def conclude(self, reading: Reading) -> None:
        """Add what is known only once all is read. No value of a column left out is kept."""
        self.format, self.warnings = reading.format, list(map(printable, reading.warnings))
        self.columns = {name: one_line(column) for name, column in reading.columns.items()}
        self.kept_columns = list(map(one_line, reading.kept))
        self.left_out_columns = list(map(one_line, reading.left_out))

    def _reject(self, item: Rejected) -> bool:
        """Count a rejected line, and say whether there is room to keep it."""
        self.rejected += 1
        self.rejected_length += len(item.excerpt)
        return self.rejected <= MAX_REJECTIONS and self.rejected_length <= MAX_REJECTED_LENGTH

    def _count_signals(self, records: list[Record]) -> None:
        self.posts += len(records)
        for name in SIGNALS:
            # A retweet's count is its original's.
            holders = [each.original or each for each in records] if name == "retweets" else records
            known = sum(getattr(record, name) is not None for record in holders)
            self.posts_with[name] = self.posts_with.get(name, 0) + known
        if dates := self.dates + [record.created_at for record in records if record.created_at]:
            self.earliest, self.latest = iso(min(dates)), iso(max(dates))


def _without_removed(rejections: list[Rejected]) -> list[Rejected]:
    """With the lines blanked that have a removed tweet's text or id, or a removed handle."""
    if not (rejections and Removal.objects.exists()):
        return rejections
    cells = [set(map(str.strip, CELL.findall(each.excerpt))) for each in rejections]
    removed = blocklist.mentions_removed(set().union(*cells))
    pairs = zip(rejections, cells, strict=True)
    return [replace(each, excerpt="") if own & removed else each for each, own in pairs]


def one_line(text: str) -> str:
    line = " ".join(text[:LINE_LENGTH].split())
    return printable(f"{line}…" if len(text) > LINE_LENGTH else line)
