"""Headings, paragraphs, quotations and tables, written as Markdown or for a terminal.

They hold plain text. Only this module escapes it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from django.utils.text import Truncator

from tweetsearch.wording import printable

NUMBER = re.compile(r"[-<>$£€]?\d[\d,. ()%]*")
WIDEST_CELL = 60


class Link(NamedTuple):
    text: str
    url: str | None


class Heading(NamedTuple):
    text: str
    level: int = 2


class Quote(NamedTuple):
    text: str
    credit: Sequence[str | Link]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str | Link]]


Block = str | Link | Heading | Quote | Table


def written(blocks: Iterable[Block], style: Callable[[Block], str]) -> str:
    """`style` is `markdown` or `plain`."""
    return "\n\n".join(map(style, blocks)) + "\n"


def markdown(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {markdown(text)}"
        case Link(text, url) if url:
            return f"<{url}>" if text == url else f"[{markdown(text)}](<{url}>)"
        case Quote(text, credit):
            return f"> {markdown(text)}\n\n{' · '.join(map(markdown, credit))}".strip()
        case Table(header, rows):
            rule = ["--:" if is_numeric else "---" for is_numeric in _numeric_columns(block)]
            lines = [map(markdown, header), rule, *(map(markdown, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    special = r"([\\`*_\[\]<>&~|$]|^[#+=-]|(?:(?<=^\d)|(?<=^\d\d))[.)](?!\S))"
    return re.sub(special, r"\\\1", plain(block))


def plain(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{plain(text)}\n{'=-'[level > 2] * len(text)}"
        case Link(text):
            return plain(text)
        case Quote(text, credit):
            return f"{' · '.join(map(plain, credit))}\n    {plain(text)}"
        case Table(header, rows):
            cut = [[Truncator(plain(c)).chars(WIDEST_CELL) for c in row] for row in [header, *rows]]
            widths = [max(map(len, column)) for column in zip(*cut, strict=True)]
            sides = (">" if is_numeric else "<" for is_numeric in _numeric_columns(block))
            line = "  ".join(map("{{:{}{}}}".format, sides, widths))
            return "\n".join(line.format(*row).rstrip() for row in cut)
    return printable(" ".join(block.split()))


def _numeric_columns(table: Table) -> list[bool]:
    columns = zip(table.header, *table.rows, strict=True)
    return [all(NUMBER.fullmatch(plain(cell)) for cell in cells) for _, *cells in columns]
