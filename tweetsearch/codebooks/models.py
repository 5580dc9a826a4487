from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from django.db import models, transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from lark import Token

from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.models import Collection, Snapshot
from tweetsearch.corpus.records import Record, column_key
from tweetsearch.search.queries.operators import CODE, label_key, name_and_value, quoted
from tweetsearch.search.queries.query import narrowed, terms
from tweetsearch.search.searches import Search
from tweetsearch.submissions import new_key

MAX_NAME_LENGTH = 60
MAX_DEFINITION_LENGTH = 500
MAX_CODES = 30


def codes_in(query: str) -> list[tuple[Token, str, str]]:
    """Each `code.name:value` of a query, with the keys of its name and value."""
    operators = ((term, *name_and_value(term)) for term in terms(query) if term.type == "OPERATOR")
    return [
        (term, column_key(name.removeprefix(CODE)), label_key(value))
        for term, name, value in operators
        if name.startswith(CODE)
    ]


class CodebookQuerySet(models.QuerySet["Codebook"]):
    def over(self, collections: Sequence[Collection]) -> CodebookQuerySet:
        return self.filter(collection__in=collections).select_related("collection")


class Codebook(models.Model):
    class Origin(models.TextChoices):
        """What the model first learnt from."""

        WORDS = "words"
        THEMES = "themes"
        PEOPLES_COLUMN = "people"
        MODELS_COLUMN = "model"
        TONE = "tone"
        FILE = "file"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="codebooks")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField(editable=False, help_text="The name as a query spells it.")
    question = models.CharField(max_length=MAX_DEFINITION_LENGTH, blank=True)
    query = models.TextField(blank=True, help_text="Which of the collection's tweets it codes.")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.WORDS)
    column = models.TextField(blank=True, help_text="The kept column that it started from.")
    submission = models.CharField(max_length=32, unique=True, default=new_key)
    revision = models.PositiveBigIntegerField(default=0, editable=False)

    objects = CodebookQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["collection", "key"], name="codebook_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        place = {"q": self.query, "collection": self.collection.name}
        return reverse("codebooks:page", args=[self.pk], query=place)

    @property
    def operator(self) -> str:
        return CODE + self.key

    @property
    def uncoded_term(self) -> str:
        """The query for its tweets that have no code."""
        return narrowed(self.query, f"-{self.operator}:*")

    @property
    def lacks_its_column(self) -> bool:
        return bool(self.column) and column_key(self.column) not in self.collection.columns

    def search(self, *, patient: bool = True) -> Search:
        return Search(self.query, [self.collection], patient=patient)

    def named_in(self, query: str) -> list[Codebook]:
        """The codebooks of its collection on which a query depends, directly or through others."""
        keys = [key for _, key, _ in codes_in(query)]
        named = Codebook.objects.over([self.collection]).filter(key__in=keys)
        return [each for one in named for each in (one, *one.parents())]

    def parents(self) -> list[Codebook]:
        """Those that decide which tweets it codes. They are all older, so there is no cycle."""
        return self.named_in(self.query)

    @cached_property
    def all_codes(self) -> list[Code]:
        """With those that were merged into others."""
        return list(self.code_set.defer("members"))

    @property
    def codes(self) -> list[Code]:
        """In arrays, a code's *number* is its place here."""
        return [code for code in self.all_codes if not code.merged_into_id]

    @cached_property
    def numbers(self) -> dict[int, int]:
        """By each code's primary key. A merged code has the number of the one that it joined."""
        places = {code.pk: number for number, code in enumerate(self.codes)}
        return {code.pk: places[code.merged_into_id or code.pk] for code in self.all_codes}

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Around every change. Writers take turns, and no cached result outlasts the change."""
        with transaction.atomic():
            Codebook.objects.filter(pk=self.pk).update(revision=F("revision") + 1)
            self._forget()
            yield
        self._forget()

    def _forget(self) -> None:
        self.refresh_from_db(fields=["revision"])
        for cached in "all_codes", "numbers":
            self.__dict__.pop(cached, None)


class Code(models.Model):
    codebook = models.ForeignKey(Codebook, models.CASCADE)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    definition = models.CharField(max_length=MAX_DEFINITION_LENGTH, blank=True)
    query = models.TextField(blank=True, help_text="Its matches probably have this code.")
    members = models.BinaryField(
        default=b"", help_text="The checksums of the texts in the themes that it started from."
    )
    column_term = models.TextField(
        blank=True, help_text="Finds the tweets to which the codebook's column gives this code."
    )
    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, help_text="Never a code that is merged too."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return label_key(self.name)

    @property
    def term(self) -> str:
        """The query for its tweets."""
        return f"{self.codebook.operator}:{quoted(self.name)}"


class Check(models.Model):
    """A random sample of a search's tweets, for people to code without seeing the model's codes."""

    codebook = models.ForeignKey(Codebook, models.CASCADE, related_name="checks")
    query = models.TextField(blank=True)
    theme = models.TextField(blank=True, help_text="What `theme=` was in the search's address.")
    everywhere = models.BooleanField(
        default=False, help_text="Whether that theme was found among all the collections' tweets."
    )
    population = models.BinaryField(help_text="The checksum of each tweet that it was drawn from.")
    population_size = models.PositiveBigIntegerField()
    submission = models.CharField(max_length=32, unique=True, default=new_key)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        searched = f"The matches of {self.query}" if self.query else "All the tweets"
        return f"{searched}, within one part" if self.theme else searched

    def get_absolute_url(self) -> str:
        return reverse("codebooks:check", args=[self.pk])

    @property
    def shares_url(self) -> str:
        collection = "" if self.everywhere else self.codebook.collection.name
        place = {"q": self.query, "collection": collection, "theme": self.theme}
        return reverse("codebooks:page", args=[self.codebook_id], query=place)

    def sample(self) -> models.QuerySet[Item]:
        """In the order of the draw, so that the first few are a random sample too."""
        return self.items.filter(redacted=False).order_by("pk")


class Item(Snapshot):
    """A tweet that was coded, drawn for a check, or given as an example to start from.

    It is a snapshot, so that it outlasts the tweet's row, which loading a file again may replace,
    and so that a removal reaches it.
    """

    codebook = models.ForeignKey(Codebook, models.CASCADE, related_name="items")
    drawn_for = models.ForeignKey(Check, models.CASCADE, null=True, related_name="items")
    seed_of = models.ForeignKey(Code, models.CASCADE, null=True, related_name="seeds")

    @classmethod
    def freeze(
        cls,
        codebook: Codebook,
        records: Sequence[Record],
        drawn_for: Check | None = None,
        seed_of: Code | None = None,
    ) -> list[int]:
        """Store an item for each record, and return their primary keys."""
        keys = [snapshot.pk for snapshot in snapshots.freeze(records)]
        owners = codebook.pk, drawn_for and drawn_for.pk, seed_of and seed_of.pk
        # `bulk_create` refuses a model that inherits a table.
        columns = "snapshot_ptr_id", "codebook_id", "drawn_for_id", "seed_of_id"
        backend().insert(cls, columns, [(key, *owners) for key in keys])
        return keys


class Invitation(models.Model):
    """A coder's link to one check. It needs no sign-in."""

    to = models.ForeignKey(Check, models.CASCADE, related_name="invitations")
    name = models.CharField(max_length=150)
    token = models.CharField(max_length=32, unique=True, default=new_key)
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["to", "name"], name="invitation_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("codebooks:invitation", args=[self.token])


class Answer(models.Model):
    """A person's code for a tweet. A later one takes its place without deleting it, for undo."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="answers")
    coder = models.CharField(max_length=150)
    code = models.ForeignKey(Code, models.CASCADE, null=True, help_text="Null for a skip.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Answer {self.pk}"
