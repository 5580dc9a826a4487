"""The route that compares two searches."""

from typing import Any

from pydantic import BaseModel, Field

from tweetsearch.search.api.base import search_route
from tweetsearch.search.compare.comparisons import Comparison
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.compare.serializing import comparison_json
from tweetsearch.search.output import schemas


class TellingWord(BaseModel):
    written: str
    count: int
    other_count: int


class Side(BaseModel):
    """Its counts in the themes and `in_no_theme` add up to `matches`."""

    query: str
    matches: int
    in_no_theme: int
    too_few: bool = Field(description="Whether its shares mean little.")
    words: list[TellingWord]
    results: list[schemas.Pick] = Field(description="The start of its summary.")


class SharedTheme(schemas.Theme):
    """`theme=` with its id, and a side's query, finds that side's tweets in it."""

    a: int
    b: int
    clear: bool = Field(description="Whether the shares differ by more than chance.")


class SharedBar(BaseModel):
    since: schemas.Time
    until: schemas.Time
    a: int
    b: int


class Compared(BaseModel):
    a: Side
    b: Side
    overlap: int = Field(description="How many tweets are on both sides.")
    themes: list[SharedTheme]
    timeline: list[SharedBar]


@search_route("/compare", CompareForm, Compared)
def compare(form: CompareForm) -> dict[str, Any]:
    """Each side's count in the themes of both together, the largest difference in shares first."""
    return comparison_json(Comparison(form))
