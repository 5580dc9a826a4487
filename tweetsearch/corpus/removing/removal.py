"""Take things out: a tweet, an account, a load or a collection.

Each works in short transactions, and finishes the work if it is called again after a crash.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from summarizer.text.retweets import split_prefix
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.copying.exporting import record_batches
from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.finding.conditions import Phrase
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.ids import is_local
from tweetsearch.corpus.indexing.tokens import retweet_of, words
from tweetsearch.corpus.models import (
    Account,
    CacheEntry,
    Collection,
    Load,
    Removal,
    Sighting,
    Snapshot,
    Tweet,
    TweetQuerySet,
)
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import blocklist, fingerprints
from tweetsearch.corpus.rownumbers import possible_ids
from tweetsearch.corpus.storing import columns, sightings, store

Progress = Callable[[int, int], None]
"""Told how much is done, of how much, inside each transaction. Raising rolls that one back."""


class AmbiguousId(LookupError):
    def __init__(self, tweet_id: str) -> None:
        super().__init__(f"Several tweets have the row number {tweet_id}. Name the collection.")


def find_tweet(tweet_id: str, collection: Collection | None = None) -> list[Record]:
    """The stored copies of a tweet, or else its snapshots. Only a row number needs `collection`."""
    tweets = Tweet.objects.filter(external_id=tweet_id)
    if collection and is_local(tweet_id):
        tweets = tweets.filter(collection=collection)
    found = [tweet.record() for tweet in tweets.for_records()]
    if not found and not collection:
        found = [each.record() for each in Snapshot.objects.filter(external_id=tweet_id)]
    if len(set(map(blocklist.tweet_mark, found))) > 1:
        raise AmbiguousId(tweet_id)
    return found


def find_post_of(account: str, key: str) -> str | None:
    """The id of an account's stored post, from its last part, which a web address shows."""
    posts = Tweet.objects.filter(author__in=Account.objects.named_exactly([account]))
    found = posts.filter(external_id__endswith=f"/{key}")
    return found.values_list("external_id", flat=True).first()


def find_account(handle: str, limit: int = 3) -> list[Record]:
    """A few of an account's tweets, or else of its retweets, by which to recognise it."""
    tweets = Tweet.objects.filter(author__in=Account.objects.named_exactly([handle]))
    if own := [tweet.record() for tweet in tweets.for_records()[:limit]]:
        return own
    # The index ignores punctuation and accents, which a removal does not.
    retweets = Tweet.objects.filter(as_filter(Phrase((retweet_of(handle),))))
    records = (tweet.record() for tweet in retweets.for_records()[:limit])
    return [each for each in records if blocklist.account_mark(handle) in blocklist.marks_on(each)]


def remove_tweet(tweet_id: str, collection: Collection | None = None) -> int:
    """Remove a tweet and its retweets everywhere, for good. Return how many listed ones went."""
    found = find_tweet(tweet_id, collection)
    # A summary shows an original that no file held under the id of one of its copies.
    posts = [record.unwrapped() for record in found if not record.original]
    new_marks = {blocklist.tweet_mark(record) for record in found or [Record(tweet_id, "")]}
    new_marks = new_marks.union(*map(blocklist.copy_marks, posts))
    ids = {tweet_id}.union(*map(possible_ids, found))
    authors = {post.author for post in posts if post.author}
    return _remove(Q(external_id__in=ids), new_marks, authors, posts)


def remove_account(handle: str) -> int:
    """Remove an account's tweets and their retweets everywhere, for good."""
    known = list(Account.objects.named_exactly([handle]).values_list("key", "alias"))
    # A Bluesky handle is one account's. A name without its server may be others' too.
    names = {handle, *(key for key, _ in known)}
    names |= {alias for key, alias in known if alias and key.startswith("did:")}
    accounts = Account.objects.named_exactly(list(names))
    removed = _remove(Q(author__in=accounts), set(map(blocklist.account_mark, names)), names)
    accounts.delete()
    return removed


def remove_again(collection: Collection) -> None:
    """Take out what was removed before, from tweets that did not come in through the store."""
    if Removal.objects.exists():
        for found in _blocked(Tweet.objects.filter(collection=collection)):
            with store.locked(collection):
                _delete(collection, list(found))
        snapshots.redact_removed()
    _conclude(collection)


def undo(load: Load, progress: Progress | None = None) -> None:
    """Leave the collection as it would be without this load."""
    collection = load.collection
    shared = Sighting.objects.filter(load=load).values_list("tweet", flat=True).distinct()
    for ids, (done, total) in _with_progress(shared):
        with store.locked(collection):
            authors = set(Tweet.objects.with_ids(ids).values_list("author", flat=True))
            _shrink(collection, sightings.withdraw(collection, load, ids))
            _delete_unused_accounts(authors)
            if progress:
                progress(done, total)
    _delete_all(collection, load, progress)
    _conclude(collection)


def delete_collection(collection: Collection, progress: Progress | None = None) -> None:
    _delete_all(collection, None, progress)
    with store.locked(collection):
        # An import may have got one more batch in.
        late = Tweet.objects.filter(collection=collection).values_list("pk", flat=True)
        _delete(collection, list(late))
        Account.objects.filter(collection=collection).delete()
        collection.delete()
    CacheEntry.objects.all().delete()


def _with_progress(keys: QuerySet[Any, int]) -> Iterator[tuple[list[int], tuple[int, int]]]:
    # One pass, at eight bytes a row. Asked for each batch, a database may sort all rows each time.
    ids = array("q", keys.iterator())
    for start in range(0, len(ids), store.BATCH_SIZE):
        batch = ids[start : start + store.BATCH_SIZE].tolist()
        yield batch, (start + len(batch), len(ids))


def _remove(named: Q, marks: set[str], authors: set[str], known: Sequence[Record] = ()) -> int:
    """`known` are posts to remove that may not be among the stored tweets `named`."""
    with _between_batches():
        blocklist.add(marks)
    posts = [record for found in _blocked(Tweet.objects.filter(named)) for record in found.values()]
    posts += known
    with _between_batches() as collections:
        fingerprints.store(posts)
    same_text = Q(text__in=backend().texts({post.text for post in posts if post.text}))
    twins = Tweet.objects.with_ids(Tweet.objects.filter(same_text).primary_keys().tolist())
    unique = _unique_texts(posts, twins)
    fingerprints.store([post for post in posts if post.text in unique], is_unique=True)

    # An uploaded topic has ids of its own, and its reference summaries give only the text.
    originals = [post for post in posts if not post.original]
    snapshots.redact_removed(
        {(by, post.text) for post in originals for by in ("", (post.author or "").lower())}
    )

    # The named tweets go last: after a crash, it is from them that the copies are known.
    suspects = [twins.exclude(named), *(each.exclude(named) for each in _copies(posts, authors))]
    removed = 0
    for tweets in [*suspects, Tweet.objects.filter(named)]:
        for found in _blocked(tweets):
            # Another file may hold the same tweets without their author.
            blocklist.add(set(map(blocklist.tweet_mark, found.values())))
            removed += _delete_from(collections, list(found))
    for collection in collections:
        if collection.columns:
            with store.locked(collection):
                columns.forget_unused(collection)
    CacheEntry.objects.all().delete()
    return removed


@contextmanager
def _between_batches() -> Iterator[list[Collection]]:
    """Lock all collections, so that each import's next batch sees what is written meanwhile."""
    with transaction.atomic():
        yield list(Collection.objects.select_for_update(no_key=True).order_by("pk"))


def _blocked(tweets: TweetQuerySet) -> Iterator[dict[int, Record]]:
    """Those of the tweets that the blocklist has, by primary key, a batch at a time."""
    for found in record_batches(tweets):
        yield dict(compress(found.items(), blocklist.removed(list(found.values()))))


def _unique_texts(posts: list[Record], twins: TweetQuerySet) -> set[str]:
    """The posts' texts that no tweet which stays has. Anyone may repeat a retweet's."""
    texts = {post.text for post in posts if not split_prefix(post.text)[0]}
    for found in record_batches(twins):
        staying = blocklist.without_removed(list(found.values()))
        texts -= {record.text for record in staying}
    return texts


def _copies(posts: list[Record], authors: set[str]) -> list[TweetQuerySet]:
    """The tweets that may repeat or retweet the posts without giving their ids."""
    phrases: set[tuple[str, ...]] = {(retweet_of(author),) for author in authors}
    phrases |= {tuple(words(post.text[:100])[:-1]) for post in posts if not post.author}
    filters = [as_filter(Phrase(phrase)) for phrase in phrases if phrase]
    filters.append(Q(author__in=Account.objects.named(authors)))
    return [Tweet.objects.filter(each, original=None) for each in filters]


def _delete_from(collections: Iterable[Collection], keys: list[int]) -> int:
    removed, tweets = 0, Tweet.objects.rows(keys, ["pk", "collection"])
    for collection in collections:
        if ids := [pk for pk, holder in tweets if holder == collection.pk]:
            with store.locked(collection):
                removed += _delete(collection, ids)
    return removed


def _delete_all(collection: Collection, load: Load | None, progress: Progress | None) -> None:
    """Delete a collection's tweets, or those that only this load gave."""
    tweets = Tweet.objects.filter(Q(load=load) if load else Q(), collection=collection)
    for ids, (done, total) in _with_progress(tweets.values_list("pk", flat=True)):
        with store.locked(collection):
            if load:  # Another import may have given some of them meanwhile.
                givers = Tweet.objects.with_ids(ids).values_list("pk", "load")
                ids = [pk for pk, giver in givers if giver == load.pk]
            _delete(collection, ids)
            if progress:
                progress(done, total)


def _delete(collection: Collection, ids: Sequence[int]) -> int:
    """Delete tweets, their retweets and what only they needed. Return how many were listed."""
    listed, waiting = 0, list(ids)
    retweeted = Exists(Tweet.objects.filter(original=OuterRef("pk")))
    while batch := waiting[: store.BATCH_SIZE]:
        del waiting[: store.BATCH_SIZE]
        rows = list(Tweet.objects.with_ids(batch).values_list("listed", "author", "original"))
        listed += sum(row[0] for row in rows)
        Sighting.objects.filter(tweet__in=batch).delete()
        vectors.forget(batch)
        backend().delete_tweets(batch)
        _delete_unused_accounts(row[1] for row in rows)
        waiting += Tweet.objects.filter(original__in=batch).values_list("pk", flat=True)
        originals = Tweet.objects.with_ids([row[2] for row in rows if row[2]])
        uses = originals.values_list("pk", "listed", retweeted)
        waiting += [pk for pk, *reasons_to_stay in uses if not any(reasons_to_stay)]
    _shrink(collection, listed)
    return listed


def _delete_unused_accounts(account_ids: Iterable[int | None]) -> None:
    accounts = Account.objects.filter(backend().id_filter([pk for pk in account_ids if pk]))
    accounts.filter(~Exists(Tweet.objects.filter(author=OuterRef("pk")))).delete()


def _shrink(collection: Collection, by: int) -> None:
    row = Collection.objects.filter(pk=collection.pk)
    row.update(size=F("size") - by, revision=F("revision") + 1)


def _conclude(collection: Collection) -> None:
    with store.locked(collection):
        columns.forget_unused(collection)
        store.finish(collection)
    CacheEntry.objects.all().delete()
