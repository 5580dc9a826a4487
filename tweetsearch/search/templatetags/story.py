"""What the Story view needs, and the marks that it puts on picks and on similar results."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context

from summarizer import Pick, Summary
from summarizer.story.claims import claims, prose
from summarizer.story.disputes import denial, other_figure
from summarizer.story.figures import Figure, Value
from summarizer.story.numbers import written
from summarizer.story.phases import Phase
from tweetsearch.corpus.records import Record, iso
from tweetsearch.search.computing import Pending
from tweetsearch.search.story import charts, stories
from tweetsearch.search.story.links import value_path

AT_ONCE = 5000
"""A summary of more matches than this is shown first, and asks about its figures afterwards."""

register = template.Library()
register.filter(written)
register.filter(denial)
register.filter(other_figure)
register.filter(charts.axis)
register.filter(charts.blocks)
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


@register.filter
def has_figure(tweet: Record) -> bool:
    return bool(claims(prose(tweet.text), frozenset()))


@register.simple_tag(takes_context=True)
def summary_figures(
    context: Context, summary: Summary[int], picks: Iterable[Pick[Record]]
) -> list[Figure[int]] | None:
    """The figures that the picks may have stale values of; None if those are not known yet."""
    if summary.total > AT_ONCE:
        return None
    if not any(has_figure(pick.tweet) for pick in picks):
        return []
    try:
        return stories.figures(context["form"].search()).figures
    except Pending:
        return None


@register.simple_tag
def updates_of(
    pick: Pick[Record], summary: Summary[int], figures: list[Figure[int]]
) -> list[Figure[int]]:
    return [figure for figure in figures if figure.replaces(summary.picks[pick.index].tweet)]
