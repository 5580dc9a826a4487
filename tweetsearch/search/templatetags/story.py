"""What the Story view needs, and the marks that it puts on picks and on similar results."""

from typing import Any

from django import template
from django.template import Context

from summarizer.story.disputes import denial, other_figure
from summarizer.story.figures import Figure, Value
from summarizer.story.numbers import written
from summarizer.story.phases import Phase
from tweetsearch.corpus.records import iso
from tweetsearch.search.story import charts
from tweetsearch.search.story.links import value_path

register = template.Library()
register.filter(written)
register.filter(denial)
register.filter(other_figure)
register.filter(charts.axis)
register.filter(charts.dots)
register.filter(charts.is_log)


@register.simple_tag(takes_context=True)
def value_url(context: Context, figure: Figure[int], value: Value[int]) -> str:
    return value_path(context["request"].GET, figure, value)


@register.filter
def span_term(phase: Phase[Any]) -> str:
    return f"since:{iso(phase.since)} until:{iso(phase.until)}"


@register.filter
def has_stray(phase: Phase[Any]) -> bool:
    return phase.since < phase.span[0] or (phase.until - phase.span[1]).total_seconds() > 1
