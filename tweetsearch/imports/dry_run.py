"""A dry run: count what the store would do with records, and write nothing."""

import sqlite3
from collections.abc import Sequence

from tweetsearch.corpus import blocklist
from tweetsearch.corpus.backends import keyed
from tweetsearch.corpus.merging import renamed, share_only_a_row_number
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record, is_row_number
from tweetsearch.corpus.store import Tally


class DryRun:
    """`collection` is None for one that does not exist yet."""

    def __init__(self, collection: Collection | None) -> None:
        self.collection = collection
        # A nameless SQLite database is a temporary file, so memory stays flat.
        self.seen = sqlite3.connect("")
        self.seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, text TEXT) WITHOUT ROWID")

    def close(self) -> None:
        self.seen.close()

    def save(self, records: Sequence[Record]) -> Tally:
        wanted = blocklist.without_removed(records)
        ids = [record.id for record in wanted]
        ids += [renamed(record).id for record in wanted if is_row_number(record.id)]
        if self.collection:
            stored = Tweet.objects.filter(keyed(Tweet, "external_id", ids, self.collection.pk))
            for tweet_id, text, listed in stored.values_list("external_id", "text", "listed"):
                if listed:
                    self._is_new(Record(tweet_id, text))
        added = sum(map(self._is_new, wanted))
        return Tally(added=added, merged=len(wanted) - added, removed=len(records) - len(wanted))

    def _is_new(self, record: Record) -> bool:
        row = (record.id, record.text if is_row_number(record.id) else "")
        if self.seen.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", row).rowcount:
            return True
        twin = self.seen.execute("SELECT * FROM seen WHERE id = ?", [record.id]).fetchone()
        return share_only_a_row_number(record, Record(*twin)) and self._is_new(renamed(record))
