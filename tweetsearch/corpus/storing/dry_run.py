"""A dry run: count what the store would do with records, and write nothing."""

import sqlite3
from collections import Counter
from collections.abc import Sequence

from tweetsearch.corpus import ids, rownumbers
from tweetsearch.corpus.merging import differing
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import blocklist
from tweetsearch.corpus.storing import early
from tweetsearch.corpus.storing.store import Tally


class DryRun:
    """`collection` is None for one that does not exist yet."""

    def __init__(self, collection: Collection | None) -> None:
        self.collection = collection
        self.other_values: Counter[str] = Counter()  # by kept column
        # A nameless SQLite database is a temporary file, so memory stays flat.
        self.seen = sqlite3.connect("")
        self.seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, text TEXT) WITHOUT ROWID")

    def close(self) -> None:
        self.seen.close()

    def save(self, records: Sequence[Record]) -> Tally:
        wanted = blocklist.without_removed(records)
        values: dict[str, dict[str, str] | None] = {}
        if self.collection:
            wanted = early.with_stored_ids(self.collection, wanted)
            keys = [key for record in wanted for key in rownumbers.possible_ids(record)]
            stored = Tweet.objects.stored_as(self.collection, keys)
            rows = stored.filter(listed=True).values_list("external_id", "text", "extra")
            for tweet_id, text, extra in rows:
                values[tweet_id] = extra
                self._add(Record(tweet_id, text))
        added = 0
        for given in wanted:
            added += self._add(record := rownumbers.with_free_id(given, self._holder))
            if kept := values.get(record.id):
                self.other_values.update(list(differing(record.extra, kept)))
        return Tally(added=added, merged=len(wanted) - added, removed=len(records) - len(wanted))

    def _add(self, record: Record) -> bool:
        """Return whether it is new. Only some ids need their text remembered."""
        row = (record.id, record.text if ids.is_local(record.id) else "")
        return bool(self.seen.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", row).rowcount)

    def _holder(self, tweet_id: str) -> Record | None:
        row = self.seen.execute("SELECT * FROM seen WHERE id = ?", [tweet_id]).fetchone()
        return Record(*row) if row else None
