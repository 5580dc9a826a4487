"""What templates need to draw themes."""

from collections import Counter
from typing import Any

from django import template

from summarizer import Pick
from summarizer.text.languages import language_name
from tweetsearch.search.panel import charts
from tweetsearch.search.panel.timeline import Bar
from tweetsearch.search.themes.overview import Part

register = template.Library()
register.filter("theme_style", charts.style)
register.filter(language_name)
register.filter(charts.stacks)
register.filter(charts.sparkline)


@register.filter
def hatching(theme: int) -> str:
    return charts.HATCHINGS[theme]


@register.filter
def coloured(themes: list[Part]) -> list[Part]:
    return themes[: charts.COLOURED]


@register.filter
def leading(bar: Bar, themes: list[Part]) -> list[tuple[str, int]]:
    """The themes that have most of a bar's tweets, and how many."""
    counts = Counter(dict(enumerate(bar.groups))).most_common(3)
    return [(themes[index].label, count) for index, count in counts if count]


@register.filter
def theme_in(pick: Pick[Any], theme_of: dict[int, Part] | None) -> Part | None:
    return theme_of.get(pick.index) if theme_of else None
