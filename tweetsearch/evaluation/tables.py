"""Lay results out as the paper's tables, for the terminal and the report alike."""

from collections.abc import Iterable
from dataclasses import dataclass

from tweetsearch.evaluation.results import FEWEST_TOPICS, MACRO, Results, Row, in_order
from tweetsearch.evaluation.scoring import (
    BASELINE,
    MEASURES,
    PAIRED_FACTORS,
    SINGLE_FACTORS,
    SIZES,
    at,
)
from tweetsearch.search.searches import DEFAULT_METHOD

HEADINGS = ("R-1 at size", "R-2 at size", "R-1 equal length", "R-2 equal length")


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    """Each starts with its own heading."""

    def as_text(self) -> str:
        """Aligned columns, which are also Markdown."""
        widths = [max(map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
        lines = (
            " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
            for first, *rest in (self.header, rule, *self.rows)
        )
        return "\n".join([self.title, "", *(f"| {line} |" for line in lines)])


def paper_tables(results: Results, name: str) -> list[Table]:
    """Those of Tables 1, 2, 4 and 5 that the methods scored have a part in."""
    rows = {method: results[method][name] for method in _shown(results)}
    systems = varied(results, name)
    tables = [comparison("Table 1. Baseline against system", systems), _by_size(systems)]
    for title, factors in (
        ("Table 4. One factor added to the baseline", SINGLE_FACTORS),
        ("Table 5. Two factors added to the baseline", PAIRED_FACTORS),
    ):
        if rows.keys() & factors:
            tables.append(
                comparison(title, {m: rows[m] for m in rows if m in (BASELINE, *factors)})
            )
    return [table for table in tables if table.rows]


def varied(results: Results, name: str) -> dict[str, Row]:
    """One set's rows for the methods that were scored at every M."""
    rows = {method: results[method][name] for method in _shown(results)}
    return {method: row for method, row in rows.items() if at(SIZES[0], 1) in row}


def comparison(title: str, rows: dict[str, Row]) -> Table:
    return Table(
        title,
        ["Method", *HEADINGS, "R-1 gain", "R-2 gain"],
        [
            [method, *_cells(row, MEASURES), *(_gain(row, measure) for measure in MEASURES[2:])]
            for method, row in rows.items()
        ],
    )


def overview(results: Results) -> Table:
    """Every method on every set."""
    names = list(next(iter(results.values())))
    rows = [
        [
            method,
            *(" / ".join(_cells(results[method][name], MEASURES[2:])) for name in names),
            " / ".join(_cells(results[method][MACRO], MEASURES[:2])),
        ]
        for method in _shown(results)
    ]
    header = ["Method", *names, f"{MACRO} at size"]
    return Table("All methods: ROUGE-1 / ROUGE-2 at equal length", header, rows)


def key(baseline: str) -> str:
    return (
        "R-1 and R-2 are ROUGE-1 and ROUGE-2. “At size” scores as many tweets as the topic asks "
        "for, which rewards long ones; “equal length” cuts the picks at the references’ mean "
        f"length. A gain is over {baseline}, at equal length. Brackets hold its 95% paired "
        f"bootstrap interval, given for {FEWEST_TOPICS} or more topics. For “newest”, a topic’s "
        "tweets are taken to be in order of time. "
        "A cell is blank where an own system’s list is too short."
    )


def _by_size(rows: dict[str, Row]) -> Table:
    return Table(
        "Table 2. ROUGE with varied M",
        ["Method", *(f"M={size}" for size in SIZES)],
        [
            [f"{method}, R-{n}", *_cells(row, (at(size, n) for size in SIZES))]
            for n in (1, 2)
            for method, row in rows.items()
        ],
    )


def _shown(results: Results) -> list[str]:
    """The methods in their usual order, and the default under one name."""
    repeated = "default" if DEFAULT_METHOD in results else None
    return [method for method in in_order(results) if method != repeated]


def _cells(row: Row, columns: Iterable[str]) -> list[str]:
    return ["" if row[column] is None else f"{row[column]:.3f}" for column in columns]


def _gain(row: Row, measure: str) -> str:
    gain, low, high = (row[f"{measure}_gain{end}"] for end in ("", "_low", "_high"))
    if not (gain or low or high):
        return "0"
    return f"{gain:+.3f}" if low is None else f"{gain:+.3f} [{low:+.3f}, {high:+.3f}]"
