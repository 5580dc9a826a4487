"""What the Story view needs, and the marks that it puts on picks and on similar results."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.template import Context

from summarizer import Figure, Phase, Value
from summarizer.story.disputes import other_figure
from summarizer.story.numbers import written
from tweetsearch.corpus.records import Record
from tweetsearch.search.story import charts, phrasing
from tweetsearch.search.story.links import Links, span_term

BOUND_SIGNS = {"at least": "≥", "more than": ">", "up to": "≤", "about": "≈"}

register = template.Library()
for function in (
    *(written, other_figure, span_term),
    *(charts.axis, charts.dots, charts.is_log),
    *(phrasing.against_usual, phrasing.made_of, phrasing.newest_is, phrasing.spread),
):
    register.filter(function)


@register.filter
def as_given(value: Value[int], figure: Figure[int]) -> str:
    """With its bound and its unit."""
    return figure.written(value)


@register.filter
def short(value: Value[int], figure: Figure[int]) -> str:
    """The same for a chart, with a sign for the bound."""
    return BOUND_SIGNS.get(value.bound, "") + written(value.value, figure.unit)


@register.filter
def source(value: Value[int], posts: Mapping[int, Record]) -> Record | None:
    return posts.get(value.first)


@register.simple_tag(takes_context=True)
def figure_url(context: Context, figure: Figure[int]) -> str:
    return Links(context["request"].GET).figure(figure)


@register.simple_tag(takes_context=True)
def value_url(context: Context, figure: Figure[int], value: Value[int]) -> str:
    return Links(context["request"].GET).value(figure, value)


@register.filter
def has_stray(phase: Phase[Any]) -> bool:
    return phase.since < phase.span[0] or (phase.until - phase.span[1]).total_seconds() > 1
