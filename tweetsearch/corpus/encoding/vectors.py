"""Which vectors a search uses, and keeping the stored ones in step with the tweets.

A search uses the encoder's vectors only if every tweet of its collections has one, which
`Collection.encoder` records. Otherwise it uses the built-in word vectors for all of them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.models import Collection, Encoder, Tweet, TweetVector, Vector
from tweetsearch.corpus.records import Record

BUILT_IN = "built-in word vectors (WordLlama)"
LOCK = "vectors"
"""Collections share vectors, so whoever links or deletes one holds this, after the collection's."""


def encoder_id(collections: Iterable[Collection]) -> int | None:
    found = {collection.encoder_id for collection in collections if collection.size}
    return found.pop() if len(found) == 1 else None


@dataclass(frozen=True)
class Used:
    """The vectors that a search uses. As a string, it is their name."""

    encoder: Encoder | None
    has_no_encoder: bool
    """False also while the site's encoder has yet to encode some of the tweets."""

    def __str__(self) -> str:
        return str(self.encoder or BUILT_IN)


def used(collections: Iterable[Collection]) -> Used:
    encoder = Encoder.objects.first()
    is_ready = encoder and encoder.pk == encoder_id(collections)
    return Used(encoder if is_ready else None, has_no_encoder=not encoder)


def described(collections: Iterable[Collection]) -> str:
    return str(used(collections))


def mark_incomplete(collection: Collection) -> None:
    """Call this in the transaction that gives a collection a tweet with no vector."""
    Collection.objects.filter(pk=collection.pk).exclude(encoder=None).update(encoder=None)


def forget(ids: Sequence[int]) -> None:
    """Unlink some tweets, and delete the vectors that no other tweet has."""
    links = TweetVector.objects.filter(backend().id_filter(list(ids)))
    if linked := list(links.values_list("vector", flat=True)):
        backend().lock(LOCK)
        links.delete()
        is_used = Exists(TweetVector.objects.filter(vector=OuterRef("pk")))
        Vector.objects.filter(backend().id_filter(list(filter(None, linked))), ~is_used).delete()


def forget_changed(collection: Collection, rewritten: Mapping[int, Record]) -> None:
    """Call this before tweets are rewritten, with their new records by primary key."""
    if not Encoder.objects.exists():
        return
    stored = Tweet.objects.rows(list(rewritten), ["pk", "text", "original__external_id"])
    changed = [
        pk
        for pk, *before in stored
        if before != [(new := rewritten[pk]).text, new.original and new.original.id]
    ]
    if changed:
        forget(changed)
        mark_incomplete(collection)
