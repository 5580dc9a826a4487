"""Which of the files' own columns each collection has."""

from collections.abc import Iterable

from tweetsearch.corpus.finding.conditions import Phrase
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.indexing.tokens import column_token
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record, column_key


def kept_columns(collections: Iterable[Collection]) -> dict[str, str]:
    """Each column's name in a query, and its name as a file spelt it."""
    return dict(sorted(named for collection in collections for named in collection.columns.items()))


def note(collection: Collection, records: Iterable[Record]) -> None:
    """Add the columns of records that are being stored. Call this inside `store.locked`."""
    names = {name for record in records for name in record.extra}
    if names:
        known = {column_key(name): name for name in sorted(names)} | _stored(collection)
        Collection.objects.filter(pk=collection.pk).update(columns=known)


def forget_unused(collection: Collection) -> None:
    """After tweets or values have gone. Call this inside `store.locked`."""
    tweets = Tweet.objects.listed_in([collection])
    used = {
        key: name
        for key, name in _stored(collection).items()
        if tweets.filter(as_filter(Phrase((column_token(key),), prefix=True))).exists()
    }
    Collection.objects.filter(pk=collection.pk).update(columns=used)


def _stored(collection: Collection) -> dict[str, str]:
    collection.refresh_from_db(fields=["columns"])
    return dict(collection.columns)
