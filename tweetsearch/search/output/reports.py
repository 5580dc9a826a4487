"""What every result is described with, and what its exports say made it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Self

from django.utils.text import slugify
from pydantic import BaseModel, Field, PlainSerializer

from tweetsearch import __version__
from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import iso
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.documents import Block, Heading, Table
from tweetsearch.search.themes.trail import trail

Time = Annotated[datetime, PlainSerializer(iso), Field(json_schema_extra={"format": "date-time"})]
Rows = Iterator[Sequence[object]]


class Model(BaseModel, from_attributes=True):
    """Its fields are the keys of its JSON, and of the API's schema."""

    @classmethod
    def of(cls, source: Any, **given: Any) -> Self:
        """The fields that are not given are the source's attributes of the same names."""
        taken = {name: getattr(source, name) for name in cls.model_fields if name not in given}
        return cls(**taken, **given)


class Report(Model):
    """A result that can be exported. It defines the methods of the formats that it has."""

    title: ClassVar[str]
    """Of its Markdown. `{}` stands for what was searched."""

    def rows(self) -> Rows:
        """For CSV. The first is the header."""
        raise NotImplementedError

    def blocks(self) -> Iterable[Block]:
        """For Markdown and the terminal."""
        raise NotImplementedError


class Origin(Model):
    """What made a result: enough to make it again. An export has each field as a key or column."""

    version: str = __version__
    query: str
    collections: list[str]
    method: str
    parameters: dict[str, Any]
    vectors: str
    """The vectors of meaning that themes and the story used. See `docs/encoder.md` for picks."""
    within: str | None
    """The way from the first query's matches to these, such as a theme's label."""

    @classmethod
    def of_form(cls, form: SearchForm, *only: Collection) -> Self:
        """`only` names the collections that the result is of, if not all that were searched."""
        search = form.search()
        collections = only or search.collections
        within = " > ".join(stop.label for stop in trail(search)[1:]) or None
        settings = {"size": search.size, "rest": search.summaries_before, "within": within}
        return cls(
            query=search.query,
            collections=[collection.name for collection in collections],
            method=form.cleaned_data["method"],
            parameters=asdict(search.options) | settings | {"theme": form.data.get("theme")},
            vectors=vectors.described(collections),
            within=within,
        )

    @property
    def subject(self) -> str:
        """For a title."""
        searched = f"“{self.query}”" if self.query else ", ".join(self.collections) or "no tweets"
        return f"{searched}, within {self.within}" if self.within else searched

    def filename(self, kind: str, extension: str) -> str:
        subject = slugify(f"{self.query} {self.within or ''}")[:50]
        return f"{subject or 'tweets'}-{kind}.{extension}"

    def cells(self) -> dict[str, str]:
        given = (f"{name}={value}" for name, value in self.parameters.items() if value is not None)
        lists = {"collections": ", ".join(self.collections), "parameters": ", ".join(given)}
        return {name: value or "" for name, value in self} | lists

    def blocks(self) -> Iterator[Block]:
        yield Heading("How this was made")
        yield Table(["Setting", "Value"], [cell for cell in self.cells().items() if cell[1]])


def minute(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if moment else ""
