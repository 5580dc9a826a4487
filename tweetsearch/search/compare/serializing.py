"""A comparison as JSON, CSV or Markdown."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from tweetsearch.corpus.records import iso
from tweetsearch.search.compare.comparisons import Comparison, Row, Side
from tweetsearch.search.output.serializing import escaped, summary_json, theme_json
from tweetsearch.wording import counted, percent


def comparison_json(found: Comparison) -> dict[str, Any]:
    return {
        **{side.name.lower(): _side_json(side) for side in found.sides},
        "overlap": found.overlap,
        "themes": list(map(_row_json, found.themes)),
        "timeline": [
            {"since": iso(bar.since), "until": iso(bar.until)}
            | dict(zip("ab", bar.themes, strict=True))
            for bar in found.timeline.bars
        ],
    }


def csv_rows(found: Comparison, origin: dict[str, str]) -> Iterator[list[object]]:
    yield ["theme", "a", "b", "a_share", "b_share", "clear", "a_query", "b_query", *origin]
    for row in found.rows:
        shares = (round(cell.share, 4) for cell in row.cells)
        queries = (side.query for side in found.sides)
        yield [
            row.theme.label,
            row.a.count,
            row.b.count,
            *shares,
            row.is_clear,
            *queries,
            *origin.values(),
        ]


def markdown(found: Comparison, origin: dict[str, str]) -> Iterator[str]:
    yield "# Two searches compared\n\n"
    for side in found.sides:
        small = ", too few to mean much" if side.is_small else ""
        yield f"- {side.name}: {_subject(side)}, {counted(side.tally.matches, 'tweet')}{small}\n"
    if found.overlap:
        yield f"- On both sides: {counted(found.overlap, 'tweet')}\n"
    yield "\n| Theme | A | B | Difference |\n|---|--:|--:|---|\n"
    for row in found.rows:
        cells = " | ".join(f"{percent(cell.share)} ({cell.count:,})" for cell in row.cells)
        verdict = "clear" if row.is_clear else "unclear"
        yield f"| {escaped(row.theme.label)} | {cells} | {verdict} |\n"
    for side in found.sides:
        yield f"\n## {side.name}: {_subject(side)}\n"
        if words := ", ".join(escaped(word.written) for word in side.tally.words):
            yield f"\nWords that set it apart: {words}.\n"
        for pick in side.picks:
            yield f"\n> {escaped(pick.tweet.text)}\n"
            if pick.tweet.url:
                yield f"\n<{pick.tweet.url}>\n"
    yield (
        "\n---\n\n"
        + escaped("; ".join(f"{name}: {value}" for name, value in origin.items()))
        + "\n"
    )


def _side_json(side: Side) -> dict[str, Any]:
    return {
        "query": side.query,
        "matches": side.tally.matches,
        "in_no_theme": side.tally.by_theme[-1],
        "too_few": side.is_small,
        "words": list(map(asdict, side.tally.words)),
        "results": summary_json(side.tally.matches, side.picks)["results"],
    }


def _row_json(row: Row) -> dict[str, Any]:
    return theme_json(row.theme) | {"a": row.a.count, "b": row.b.count, "clear": row.is_clear}


def _subject(side: Side) -> str:
    return f"“{escaped(side.query)}”" if side.query else "everything"
