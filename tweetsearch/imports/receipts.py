"""What became of a file. Every item read is added, merged, skipped or rejected."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from tweetsearch.corpus.records import Record, iso
from tweetsearch.corpus.store import Tally
from tweetsearch.imports.formats import Item, Rejected, Skipped

COUNTS = ("read", "added", "merged", "skipped", "rejected")
REMOVED = "removed by an admin"
SIGNALS = {
    "author": "authors",
    "created_at": "dates",
    "followers": "follower counts",
    "retweets": "retweet counts",
}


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

    def repeated(self) -> Receipt:
        """The receipt for loading the same file once more."""
        return replace(self, added=0, merged=self.added + self.merged)

    def count(self, items: Sequence[Item], tally: Tally) -> None:
        """Add a batch of items, of which the store took the records."""
        self.added += tally.added
        self.merged += tally.merged
        self.rejected += sum(isinstance(item, Rejected) for item in items)
        reasons = Counter(item.reason for item in items if isinstance(item, Skipped))
        reasons[REMOVED] = tally.removed
        self.skipped_for = dict(Counter(self.skipped_for) + reasons)
        self._survey([item for item in items if isinstance(item, Record)])

    def _survey(self, records: list[Record]) -> None:
        self.posts += len(records)
        for name in SIGNALS:
            # A retweet's count is its original's.
            holders = [each.original or each for each in records] if name == "retweets" else records
            known = sum(getattr(record, name) is not None for record in holders)
            self.posts_with[name] = self.posts_with.get(name, 0) + known
        if dates := self.dates + [record.created_at for record in records if record.created_at]:
            self.earliest, self.latest = iso(min(dates)), iso(max(dates))
