from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

import numpy as np
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce, Lower
from django.utils import timezone
from numpy.typing import NDArray

from tweetsearch.corpus.backends import backend, keyed
from tweetsearch.corpus.backends.hints import Broad
from tweetsearch.corpus.records import MAX_ID_LENGTH, MAX_NAME_LENGTH, Record

LANGUAGE = Coalesce("language", "lang")
"""A tweet's language as searches know it, or "". One that awaits reanalysis has its file's."""
RECORD_COLUMNS = (
    "pk original author__handle author__name external_id text created_at followers retweets likes "
    "lang reply_to reply_to_author quote_of links extra"
).split()


def name_key(name: str) -> str:
    """What the spellings of one collection's name share."""
    return unicodedata.normalize("NFKC", name).casefold()


class UnknownCollection(LookupError):
    pass


class CollectionQuerySet(models.QuerySet["Collection"]):
    def visible_to(self, user: AbstractBaseUser | AnonymousUser) -> CollectionQuerySet:
        return self.all() if user.is_authenticated else self.filter(public=True)

    def named(self, name: str) -> CollectionQuerySet:
        """The collection of that name in any letter case, which SQLite knows only for ASCII."""
        alike = self._alike(name)
        return self.filter(pk=alike[0].pk) if alike else self.filter(name__iexact=name)

    def chosen(self, name: str) -> list[Collection]:
        """The collection of that name, or all of them for no name."""
        found = self._alike(name)[:1] if name else list(self.all())
        if name and not found:
            raise UnknownCollection(f"There is no collection named “{name}”.")
        return found

    def _alike(self, name: str) -> list[Collection]:
        """An earlier release may have stored both `Été` and `été`: the exact one comes first."""
        alike = [each for each in self.all() if name_key(each.name) == name_key(name)]
        return sorted(alike, key=lambda each: (each.name != name, each.pk))


class Collection(models.Model):
    name = models.CharField(max_length=100)
    public = models.BooleanField(default=True, help_text="Otherwise readers must sign in.")
    fictional = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    size = models.PositiveBigIntegerField(default=0, editable=False)
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    loading_until = models.DateTimeField(null=True, editable=False)
    analysis = models.CharField(
        max_length=20, blank=True, editable=False, help_text="The version of what is derived."
    )
    outdated_to = models.BigIntegerField(
        null=True, editable=False, help_text="Tweets up to this id are of an earlier analysis."
    )
    columns = models.JSONField(
        default=dict,
        editable=False,
        help_text="Each kept column's name in a query and in its file.",
    )
    encoder = models.ForeignKey(
        "Encoder",
        models.SET_NULL,
        null=True,
        editable=False,
        help_text="Set while every tweet has this encoder's vector.",
    )

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = [Lower("name")]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="collection_name",
                violation_error_message="There is already a collection with that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def loading(self) -> bool:
        return self.loading_until is not None and self.loading_until > timezone.now()

    @property
    def stamp(self) -> tuple[int, int, bool, int | None]:
        """What a cached result depends on.

        It holds still during an import, so that searches can be cached meanwhile, and changes
        when the import ends, even if it was killed.
        """
        return self.pk, self.revision, self.loading, self.encoder_id


class Load(models.Model):
    """One delivery of records to a collection: the unit that can be undone."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="loads")
    preferred_at = models.DateTimeField(
        null=True, blank=True, help_text="When its kept values were chosen over other loads'."
    )
    is_early = models.BooleanField(
        default=False, help_text="Made by a release whose readers missed some authors and dates."
    )

    def __str__(self) -> str:
        return f"Load {self.pk}"


class AccountQuerySet(models.QuerySet["Account"]):
    def named(self, names: Iterable[str]) -> AccountQuerySet:
        """By handle or by DID, in any letter case. `ann` also finds `ann@any.server`."""
        keys = [name.lower() for name in names]
        return self.filter(Q(key__in=keys) | Q(alias__in=keys))

    def named_exactly(self, names: Sequence[str]) -> AccountQuerySet:
        """As `named`, but `ann` finds only the accounts that a file gave as `ann`."""
        whole = Q(key__in=[name.lower() for name in names])
        return self.named(names).filter(whole | ~Q(handle__contains="@"))


class Account(models.Model):
    collection = models.ForeignKey(Collection, models.DO_NOTHING, db_index=False)
    key = models.TextField(help_text="See `ids.account_key`.")
    alias = models.TextField(  # noqa: DJ001
        null=True, blank=True, help_text="The lower-case handle without a server, if not the key."
    )
    handle = models.CharField(max_length=MAX_NAME_LENGTH)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)

    objects = AccountQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "collection"], name="account_key")]
        indexes = [
            models.Index(fields=["alias"], condition=Q(alias__isnull=False), name="account_alias")
        ]

    def __str__(self) -> str:
        return f"@{self.handle}"


class Post(models.Model):
    """The columns that stored tweets and snapshots share. Null is unknown, never zero."""

    external_id = models.CharField(max_length=MAX_ID_LENGTH)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(null=True, blank=True)
    followers = models.PositiveIntegerField(null=True, blank=True)
    retweets = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        abstract = True


class TweetQuerySet(models.QuerySet["Tweet"]):
    def listed_in(self, collections: list[Collection]) -> TweetQuerySet:
        return self.filter(Broad(Q(collection__in=collections)), listed=True)

    def with_ids(self, ids: list[int]) -> TweetQuerySet:
        return self.filter(backend().id_filter(ids))

    def stored_as(self, collection: Collection, external_ids: Iterable[str]) -> TweetQuerySet:
        return self.filter(keyed(Tweet, "external_id", external_ids, collection.pk))

    def primary_keys(self) -> NDArray[np.int64]:
        """In order. Asked to sort them, PostgreSQL may walk through every stored tweet."""
        return np.sort(np.fromiter(self.values_list("pk", flat=True).iterator(), np.int64))

    def newest_first(self) -> TweetQuerySet:
        return self.order_by(F("created_at").desc(nulls_last=True), "-pk")

    def for_records(self) -> TweetQuerySet:
        """Fetch all that `Tweet.record` needs in one query."""
        return self.select_related("author", "original__author").defer(
            "features", "original__features"
        )

    def records(self, ids: list[int]) -> dict[int, Record]:
        """The records with these primary keys, in the order of storing. Some may be gone.

        Model objects would take several times as long as the rows.
        """
        rows = self.rows(ids, RECORD_COLUMNS)
        wanted = Tweet.objects.rows(list({row[1] for row in rows if row[1]}), RECORD_COLUMNS)
        originals = {row[0]: _record(row, None) for row in wanted}
        return {row[0]: _record(row, originals.get(row[1])) for row in rows}

    def rows(self, ids: list[int], columns: Iterable[str]) -> list[Any]:
        return list(self.with_ids(ids).order_by("pk").values_list(*columns)) if ids else []


class Tweet(Post):
    """Written only through `store`, which keeps `features` and the search index in step."""

    collection = models.ForeignKey(Collection, models.DO_NOTHING, db_index=False)
    listed = models.BooleanField(
        default=True, help_text="False for an original known only from its retweets."
    )
    author = models.ForeignKey(Account, models.DO_NOTHING, null=True, blank=True)
    original = models.ForeignKey("self", models.DO_NOTHING, null=True, blank=True, db_index=False)
    likes = models.PositiveIntegerField(null=True, blank=True)
    lang = models.TextField(blank=True, help_text="As the file gave it.")
    language = models.TextField(  # noqa: DJ001
        null=True, blank=True, help_text="The usual code for `lang`, or else what was detected."
    )
    reply_to = models.TextField(blank=True)
    reply_to_author = models.TextField(blank=True)
    quote_of = models.TextField(blank=True)
    links = models.TextField(blank=True, help_text="One expanded address a line.")
    extra = models.JSONField(null=True, blank=True, help_text="The file's own columns, if kept.")
    features = models.BinaryField(
        default=b"", help_text="What the summarizer needs; empty for a retweet with an original."
    )
    load = models.ForeignKey(
        Load,
        models.DO_NOTHING,
        null=True,
        blank=True,
        db_index=False,
        db_constraint=False,
        help_text="The only load that gave it. Null once several have: see its sightings.",
    )

    objects = TweetQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["external_id", "collection"], name="tweet_external_id")
        ]
        indexes = [
            models.Index(fields=["collection", "created_at"], name="tweet_time"),
            models.Index(
                fields=["original"], condition=Q(original__isnull=False), name="tweet_original"
            ),
        ]

    def __str__(self) -> str:
        return self.text[:80]

    def record(self, *, with_original: bool = True) -> Record:
        original = self.original if with_original else None
        author = (self.author.handle, self.author.name) if self.author else (None, None)
        row = self.pk, None, *author, *(getattr(self, name) for name in RECORD_COLUMNS[4:])
        return _record(row, original.record(with_original=False) if original else None)


def _record(row: Sequence[Any], original: Record | None) -> Record:
    """From the values of `RECORD_COLUMNS`. Keywords would slow a large export."""
    _, _, author, name, key, text, moment, followers, retweets, likes = row[:10]
    lang, reply_to, addressee, quote_of, links, extra = row[10:]
    return Record(
        key,
        text,
        author,
        name or None,
        moment,
        followers,
        retweets,
        likes,
        lang or None,
        reply_to or None,
        addressee or None,
        quote_of or None,
        tuple(links.split("\n")) if links else (),
        original,
        dict(sorted(extra.items())) if extra else {},
    )


class Sighting(models.Model):
    """What one load said of a tweet that several gave, so that each can be undone exactly."""

    tweet = models.ForeignKey(Tweet, models.DO_NOTHING)
    load = models.ForeignKey(Load, models.CASCADE)
    listed = models.BooleanField()
    record = models.TextField(help_text="`Record.as_json`, or empty if as stored.")

    def __str__(self) -> str:
        return f"Sighting {self.pk}"


class Snapshot(Post):
    """A tweet as a study or a topic froze it. Only a removal ever changes it."""

    author = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    author_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    retweet_of = models.CharField(max_length=MAX_ID_LENGTH, blank=True)
    derived = models.JSONField(
        default=dict, help_text="Words that its owner took from it, which a removal erases too."
    )
    redacted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text[:80]

    def record(self) -> Record:
        return Record(
            id=self.external_id,
            text=self.text,
            author=self.author or None,
            author_name=self.author_name or None,
            created_at=self.created_at,
            followers=self.followers,
            retweets=self.retweets,
            original=Record(self.retweet_of, "") if self.retweet_of else None,
        )


class Removal(models.Model):
    """A mark by which a removed tweet or account is kept out of later imports."""

    mark = models.TextField(unique=True)
    is_early = models.BooleanField(
        default=False, db_index=True, help_text="Made by a release that kept no fingerprints."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.mark


class Fingerprint(models.Model):
    """Hashes of a removed tweet, by which it is known without its id. Empty is unknown."""

    text = models.CharField(max_length=24)
    author = models.CharField(max_length=24, blank=True)
    time = models.CharField(max_length=24, blank=True)
    has_platform_id = models.BooleanField()
    is_unique = models.BooleanField(help_text="Whether no tweet that stayed had the same text.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["text", "author", "time", "has_platform_id", "is_unique"],
                name="fingerprint_once",
            )
        ]

    def __str__(self) -> str:
        return self.text


class Encoder(models.Model):
    """The sentence encoder in use. There is one at most."""

    name = models.TextField(help_text="Its name on the hub, or its folder.")
    revision = models.CharField(max_length=100)

    def __str__(self) -> str:
        """For readers too, so without the path to a folder."""
        path = PurePath(self.name)
        return f"{path.name if path.is_absolute() else self.name} (revision {self.revision[:12]})"


class Vector(models.Model):
    """The encoder's vector of one distinct text, in whichever collections."""

    encoder = models.ForeignKey(Encoder, models.CASCADE, db_index=False)
    key = models.BigIntegerField(unique=True, help_text="A hash of the text.")
    value = models.BinaryField(help_text="See `encoding.quantizing`.")

    def __str__(self) -> str:
        return f"Vector {self.pk}"


class TweetVector(models.Model):
    """An encoded tweet. It has no vector if it has only links and handles."""

    tweet = models.OneToOneField(Tweet, models.DO_NOTHING, primary_key=True, db_constraint=False)
    vector = models.ForeignKey(Vector, models.DO_NOTHING, null=True)

    def __str__(self) -> str:
        return f"The vector of tweet {self.pk}"


class CacheEntry(models.Model):
    """A computed result. It lives in the database so that all processes share it."""

    key = models.CharField(max_length=100, unique=True)
    size = models.PositiveBigIntegerField()
    value = models.BinaryField()

    def __str__(self) -> str:
        return self.key
