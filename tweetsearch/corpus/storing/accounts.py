"""Find or create the authors of records. All orders of loading give an account the same names."""

from collections.abc import Sequence

from tweetsearch.corpus.backends import backend, keyed, update
from tweetsearch.corpus.ids import account_key
from tweetsearch.corpus.merging import preferred_handle
from tweetsearch.corpus.models import Account, Collection
from tweetsearch.corpus.records import Record

Names = tuple[str, str]
"""A display name and a handle."""

NAME_COLUMNS = ["name", "handle", "alias"]


def store(collection: Collection, records: Sequence[Record]) -> list[int | None]:
    """The primary key of each record's author."""
    keys = [record.author and account_key(record.id, record.author) for record in records]
    authors: dict[str, Names] = {}
    for key, record in zip(keys, records, strict=True):
        if key and record.author:
            names = record.author_name or "", record.author
            if authors.setdefault(key, names) != names:
                authors[key] = _preferred(names, authors[key])
    ids = _update(collection, authors)
    if new := {key: names for key, names in authors.items() if key not in ids}:
        ids |= _insert(collection, new)
    return [ids[key] if key else None for key in keys]


def _update(collection: Collection, authors: dict[str, Names]) -> dict[str, int]:
    ids, renamed = {}, []
    stored = Account.objects.filter(keyed(Account, "key", authors, collection.pk))
    for pk, key, name, handle in stored.values_list("pk", "key", "name", "handle"):
        ids[key], old = pk, (name, handle)
        if authors[key] != old and (names := _preferred(authors[key], old)) != old:
            renamed.append((*_with_alias(key, *names), pk))
    update(Account, NAME_COLUMNS, renamed)
    return ids


def _insert(collection: Collection, authors: dict[str, Names]) -> dict[str, int]:
    ids = dict(zip(authors, backend().reserve_ids(Account, len(authors)), strict=True))
    collection_id = collection.pk
    rows = [(ids[key], collection_id, key, *_with_alias(key, *authors[key])) for key in ids]
    backend().insert(Account, ["id", "collection_id", "key", *NAME_COLUMNS], rows)
    return ids


def _with_alias(key: str, name: str, handle: str) -> tuple[str, str, str | None]:
    alias = handle.lower().partition("@")[0]
    return name, handle, None if alias == key else alias


def _preferred(one: Names, other: Names) -> Names:
    """As `merge` chooses them."""
    return max(one[0], other[0]), preferred_handle(one[1], other[1])
