"""Encode the tweets that have no vector, a batch at a time."""

from collections.abc import Callable, Iterable
from hashlib import blake2b

from django.db.models import Exists, F, OuterRef, Q

from summarizer.encoders import Model, encode, encoder_input
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.encoding.quantizing import quantized
from tweetsearch.corpus.encoding.vectors import LOCK
from tweetsearch.corpus.models import (
    Collection,
    CollectionQuerySet,
    Encoder,
    Tweet,
    TweetQuerySet,
    TweetVector,
    Vector,
)
from tweetsearch.corpus.storing import store
from tweetsearch.jobs.running import Failure

BATCH_SIZE = 512
"""The model sorts a batch by length, so a larger one has less padding. A kill loses one batch."""


def incomplete() -> CollectionQuerySet:
    """The smallest first, since each is searched with the encoder as soon as it is complete."""
    return Collection.objects.filter(size__gt=0, encoder=None).order_by("size", "pk")


def waiting(collection: Collection) -> TweetQuerySet:
    """A retweet needs no vector, unless a file gave it as the original of another."""
    is_source = Q(original=None) | Q(Exists(Tweet.objects.filter(original=OuterRef("pk"))))
    is_linked = Exists(TweetVector.objects.filter(tweet=OuterRef("pk")))
    return Tweet.objects.filter(is_source, ~is_linked, collection=collection)


def encode_batch(
    collection: Collection,
    ids: list[int],
    encoder: Encoder,
    model: Model,
    before_commit: Callable[[int], None],
) -> None:
    """The model runs with no lock held. `before_commit` is told how many texts it was given."""
    texts = _texts(ids)
    inputs = {pk: encoder_input(text) for pk, text in texts.items()}
    keys = {text: _key(text) for text in inputs.values() if text}
    known = _vector_ids(keys.values())
    new = [text for text, key in keys.items() if key not in known]
    values = dict(zip(new, _encoded(model, new), strict=True))
    with store.locked(collection):
        backend().lock(LOCK)
        before_commit(len(new))
        # A tweet that was removed or changed meanwhile must leave no vector behind.
        inputs = {pk: inputs[pk] for pk, text in _texts(ids).items() if text == texts.get(pk)}
        wanted = set(inputs.values())
        rows = [(encoder.pk, keys[text], values[text]) for text in new if text in wanted]
        backend().insert(Vector, ["encoder_id", "key", "value"], rows)
        known = _vector_ids(keys.values())
        linked = {text: known[key] for text, key in keys.items() if key in known} | {"": None}
        links = [(pk, linked[text]) for pk, text in inputs.items() if text in linked]
        backend().insert(TweetVector, ["tweet_id", "vector_id"], links)


def mark_complete(collection: Collection, encoder: Encoder) -> None:
    """Unless it has changed since it was read. Each change raises its revision."""
    same = Collection.objects.filter(pk=collection.pk, revision=collection.revision)
    same.update(encoder=encoder, revision=F("revision") + 1)


def _encoded(model: Model, texts: list[str]) -> list[bytes]:
    try:
        return [row.tobytes() for row in quantized(encode(model, texts))] if texts else []
    except (ValueError, RuntimeError, MemoryError) as error:  # PyTorch's are RuntimeErrors.
        cause = str(error).partition("\n")[0] or "no memory is left"
        advice = "Start it again to go on, or choose another model."
        raise Failure(f"The model {model.name} failed ({cause}). {advice}") from error


def _texts(ids: list[int]) -> dict[int, str]:
    return dict(Tweet.objects.rows(ids, ["pk", "text"]))


def _vector_ids(keys: Iterable[int]) -> dict[int, int]:
    return dict(Vector.objects.filter(key__in=list(keys)).values_list("key", "pk"))


def _key(text: str) -> int:
    digest = blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)
