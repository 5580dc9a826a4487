"""A brief as a page, or as a file that needs nothing else: HTML, Markdown, or its charts in SVG."""

from collections.abc import Callable
from textwrap import wrap
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

from tweetsearch.briefs.charts import Shape, TimelineChart, arrows, share_bars
from tweetsearch.briefs.content import Brief
from tweetsearch.briefs.fitting import type_size
from tweetsearch.briefs.withholding import without_addresses
from tweetsearch.search.output import documents

SVG_WIDTH = 700
SVG_LINE = 130
"""Characters."""


def sheet(brief: Brief, width: int | None = None) -> dict[str, Any]:
    """What `briefs/sheet.html` draws."""
    chart = brief.timeline and TimelineChart(brief.timeline, bool(brief.sides), width)
    return {
        "brief": brief,
        "chart": chart,
        "share_bars": share_bars(brief.shares) if brief.shares else [],
        "sections": [(section, arrows(section)) for section in brief.sections],
        "type_size": type_size(brief, chart.height if chart else 0),
    }


def as_html(brief: Brief) -> str:
    css = (settings.ASSETS_DIR / "static" / "briefs" / "brief.css").read_text(encoding="utf-8")
    return render_to_string("briefs/file.html", sheet(without_addresses(brief)) | {"css": css})


def as_markdown(brief: Brief) -> str:
    return documents.written(brief.blocks(), documents.markdown)


def as_svg(brief: Brief) -> str:
    context, column = sheet(brief, SVG_WIDTH), _Column()
    column.write(brief.title, is_heading=True)
    column.write(brief.scope)
    if brief.sides:
        column.write("Blue is {}, and orange is {}.".format(*brief.sides))
    if brief.timeline:
        column.write(brief.timeline.caption)
        context["chart_y"] = column.reserve(context["chart"].height + 8) + 8
        for number, spike in enumerate(brief.timeline.spikes, 1):
            column.write(f"({number}) {spike.text}")
    if brief.shares:
        column.write(brief.shares.heading, is_heading=True)
        column.write(brief.shares.caption)
        for row in context["share_bars"]:
            row["y"] = (
                column.reserve(13 * max(len(row["bars"]), 1 + bool(row["row"].note)) + 6) + 10
            )
        column.reserve(6)
        column.write(brief.shares.rest)
    column.reserve(8)
    column.write(brief.method)
    size = {"width": SVG_WIDTH, "height": column.y + 24, "lines": column.lines}
    return render_to_string("briefs/chart.svg", context | size)


class _Column:
    """Places things one below another, since SVG does not."""

    def __init__(self) -> None:
        self.y = 0
        self.lines: list[Shape] = []

    def reserve(self, height: int) -> int:
        self.y += height
        return self.y - height

    def write(self, text: str, is_heading: bool = False) -> None:
        for line in wrap(text, SVG_LINE):
            self.y += 32 if is_heading else 16
            self.lines.append({"text": line, "y": self.y, "is_heading": is_heading})


class Format(NamedTuple):
    media_type: str
    write: Callable[[Brief], str]


FORMATS = {
    "html": Format("text/html", as_html),
    "md": Format("text/markdown", as_markdown),
    "svg": Format("image/svg+xml", as_svg),
}
