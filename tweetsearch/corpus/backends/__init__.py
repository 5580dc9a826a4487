"""All that differs between SQLite and PostgreSQL: the search index and bulk writes."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from django.db import connection
from django.db.models import Model, Q

from tweetsearch.corpus.backends import postgresql, sqlite


class Backend(Protocol):
    AND: str
    OR: str
    PAUSE: float
    """Seconds to leave between the transactions of long work."""

    def phrase(self, tokens: Sequence[str], prefix: bool) -> str:
        """An index query for these tokens side by side."""

    def index_filter(self, query: str) -> Q:
        """The tweets that an index query finds."""

    def id_filter(self, ids: list[int]) -> Q:
        """The rows with these primary keys, of which there may be millions."""

    def reserve_ids(self, model: type[Model], count: int) -> Sequence[int]:
        """Primary keys for rows that this transaction will insert."""

    def insert(self, model: type[Model], columns: Sequence[str], rows: Iterable[Any]) -> None:
        """Insert rows, far faster than `bulk_create`."""

    def write_tweets(
        self, columns: Sequence[str], rows: Sequence[Any], tokens: Sequence[list[str]]
    ) -> None:
        """Insert tweets, whose first column is the id, and index their tokens."""

    def delete_tweets(self, ids: Sequence[int]) -> None:
        """Delete tweets and their tokens. References are checked only at the commit."""


def backend() -> Backend:
    return postgresql if connection.vendor == "postgresql" else sqlite
