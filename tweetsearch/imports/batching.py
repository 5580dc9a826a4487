"""Cut a file's items into batches that are small in memory, however long the posts are."""

from collections.abc import Iterable, Iterator

from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing.store import BATCH_SIZE
from tweetsearch.imports.formats import Item, Rejected

BATCH_CHARACTERS = 1_000_000


def batched(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        if isinstance(item, Record):
            characters += len(item.text) + (len(item.original.text) if item.original else 0)
            characters += sum(map(len, item.extra.values()))
        elif isinstance(item, Rejected):
            characters += len(item.excerpt)
        if len(batch) == BATCH_SIZE or characters > BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def records_in(items: Iterable[Item]) -> list[Record]:
    return [item for item in items if isinstance(item, Record)]
