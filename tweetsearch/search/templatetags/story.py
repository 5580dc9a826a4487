"""What the Story view needs, and the marks that it puts on picks and on similar results."""

from collections.abc import Iterable
from typing import Any, NamedTuple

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

AT_ONCE = 2000
"""A summary of more matches than this is shown first, and asks about its figures afterwards."""

register = template.Library()
register.filter(written)
register.filter(denial)
register.filter(other_figure)
register.filter(charts.axis)
register.filter(charts.blocks)
register.filter(charts.dots)
register.filter(charts.is_log)


class PickUpdates(NamedTuple):
    known: dict[int, list[Figure[int]]]
    """By the pick's index, the figures whose values in it were replaced."""
    awaited: list[int]
    """The picks that give a quantity, if the figures are not known yet."""


@register.simple_tag(takes_context=True)
def value_url(context: Context, figure: Figure[int], value: Value[int]) -> str:
    return value_path(context["request"].GET, figure, value)


@register.filter
def span_term(phase: Phase[Any]) -> str:
    return f"since:{iso(phase.since)} until:{iso(phase.until)}"


@register.filter
def has_stray(phase: Phase[Any]) -> bool:
    return phase.since < phase.span[0] or (phase.until - phase.span[1]).total_seconds() > 1


@register.simple_tag(takes_context=True)
def pick_updates(
    context: Context, summary: Summary[int], picks: Iterable[Pick[Record]]
) -> PickUpdates:
    wanted = [pick.index for pick in picks if claims(prose(pick.tweet.text), frozenset())]
    search = context["form"].search()
    if not wanted or (summary.total > AT_ONCE and not stories.has_figures(search)):
        return PickUpdates({}, wanted)
    try:
        return PickUpdates(stories.updates(search, summary, wanted), [])
    except Pending:
        return PickUpdates({}, wanted)


@register.filter
def of_pick(updates: PickUpdates, pick: Pick[Record]) -> list[Figure[int]]:
    return updates.known.get(pick.index, [])
