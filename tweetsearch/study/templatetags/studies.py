"""The filters and tags of the study pages."""

from collections.abc import Iterator
from typing import Any

from django import template

from tweetsearch.statistics.agreement import CrossTable
from tweetsearch.statistics.estimates import Estimate, coefficient, span, with_interval
from tweetsearch.study import blinding, wording
from tweetsearch.study.models import DECISIVE, Study
from tweetsearch.study.stimuli import Lists, Result

register = template.Library()
register.filter("share", wording.percent)
register.filter(coefficient)
register.filter(wording.p_value)
register.filter(wording.headline)


@register.filter
def share_span(estimate: Estimate) -> str:
    return span(estimate, wording.percent)


@register.filter
def coefficient_span(estimate: Estimate) -> str:
    return span(estimate, coefficient)


@register.filter
def labelled(lists: Lists, study: Study) -> Iterator[tuple[str, list[Result], bool]]:
    """The sides of a pair for someone who may know the systems."""
    shown = blinding.as_shown(study, lists)
    return zip(study.labels, shown, map(study.expands, study.systems), strict=True)


@register.filter
def named_rows(table: CrossTable, study: Study) -> list[tuple[str, list[int]]]:
    labels = dict(zip(DECISIVE, study.labels, strict=True))
    names = [labels.get(choice, "No difference") for choice in table.choices]
    return list(zip(names, table.counts, strict=True))


@register.inclusion_tag("study/parts/interval.html")
def interval_chart(estimate: Estimate, subject: str) -> dict[str, Any]:
    """A dot and its interval, on a scale from none of the votes to all of them."""
    assert estimate.value is not None
    low, high = estimate.interval or (estimate.value, estimate.value)
    places = {"low": low, "value": estimate.value, "high": high}
    description = f"{subject}: {with_interval(estimate, wording.percent)}"
    return {name: f"{place:.1%}" for name, place in places.items()} | {"description": description}
