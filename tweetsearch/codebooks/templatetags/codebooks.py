"""The filters of the codebook pages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django import template

from tweetsearch.search.queries.query import narrowed
from tweetsearch.statistics.estimates import Estimate, coefficient, with_interval

KEYS = "1234567890abcdefghijklmnopqrtv"
"""One for each code that a codebook may have. S is for skip and U for undo."""

register = template.Library()
register.filter(coefficient)
register.filter(narrowed)


@register.filter
def kappa(estimate: Estimate) -> str:
    return with_interval(estimate, coefficient)


@register.filter
def keyed(codes: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    return zip(KEYS, codes, strict=False)


@register.filter
def beside(first: Sequence[Any], second: Sequence[Any]) -> list[tuple[Any, Any]]:
    return list(zip(first, second, strict=False))


@register.filter
def stacked(counts: Sequence[int], total: int) -> list[tuple[float, float]]:
    """Where each count's part of a bar begins, and how wide it is."""
    return [(sum(counts[:place]) / total, count / total) for place, count in enumerate(counts)]


@register.filter
def along(share: float) -> str:
    """A place on an SVG's axis."""
    return f"{share:.2%}"
