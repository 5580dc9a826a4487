"""How a delimited file quotes its cells, settled once from the whole of it."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from tweetsearch.imports.formats.cleaning import kinds
from tweetsearch.imports.formats.outcomes import FormatError, PastLimit
from tweetsearch.imports.formats.tables.rows import AnyRow, Quoting


def standard(line: str, _delimiter: str) -> str:
    return line


def backslashed(line: str, _delimiter: str) -> str:
    """Quotes within a cell have a backslash before them."""
    return re.sub(r'\\\\|\\"', lambda match: '""' if match[0] == '\\"' else match[0], line)


def unquoted(line: str, delimiter: str) -> str:
    """Each line is a row, and quotes are part of the text."""
    return delimiter.join(map(_quoted, line.rstrip("\n").split(delimiter))) + "\n"


def undoubled(line: str, delimiter: str) -> str:
    """Cells are wrapped in quotes, and those within are left as they are."""
    mark = re.escape(delimiter)
    closing = rf'"(?={mark}(?! )|$)'
    cell = rf'(?<![^{mark}])"(.*?)(?:{closing}|$)'
    carried_over = rf"^((?:[^{mark}]|{mark} )*?)(?:{closing}|$)"  # from the line above

    def doubled(match: re.Match[str]) -> str:
        start, end = match.span(match.lastindex or 0)
        inner = line[start:end].replace('"', '""')
        return line[match.start() : start] + inner + line[end : match.end()]

    return re.sub(f"{cell}|{carried_over}", doubled, line)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


@dataclass
class _Tally:
    rows: int = 0
    faults: float = 0  # rows that a program which quotes this way would not have written
    swallowed: int = 0  # rows whose lines are each a row
    wrapped: int = 0  # rows with a cell in quotes
    doubled: int = 0  # sound rows with a quote within a cell


def settle(rows: Callable[[Quoting], Iterable[AnyRow]], delimiter: str, width: int) -> Quoting:
    """The way that leaves the fewest rows unexplained. One damaged row does not change it."""
    tally = partial(_tally, rows, delimiter, width)
    usual = tally(standard)
    if not usual.faults or width == 1:
        return standard
    others = [backslashed, undoubled]
    if (delimiter != "," or usual.swallowed) and usual.wrapped <= 0.9 * usual.rows:
        others.insert(1, unquoted)
    faults = {way: tally(way).faults + usual.doubled for way in others}
    best = min(others, key=faults.__getitem__)
    return best if faults[best] < usual.faults else standard


def _tally(
    rows: Callable[[Quoting], Iterable[AnyRow]], delimiter: str, width: int, way: Quoting
) -> _Tally:
    mark = re.escape(delimiter)
    cell = rf'(?> *"(?:[^"]++|"")*+"|[^"{mark}]*+)'
    sound = re.compile(rf"{cell}(?:{mark}{cell})*+\n?").fullmatch
    wrapped = re.compile(rf'(?<![^{mark}])"[^{mark}]*"(?![^{mark}\n])').search
    tally = _Tally()
    try:
        for row in rows(way):
            tally.rows += 1
            if not isinstance(row, tuple) or len(row[1]) != width:
                tally.faults += 1
            elif '"' in (text := row[2]):
                lines = re.findall(r".*\n?", text) if way is not standard else [text]
                is_sound = sound("".join(way(line, delimiter) for line in lines if line))
                tally.swallowed += (swallows := _swallows(text, delimiter, width))
                tally.faults += not is_sound or swallows
                tally.wrapped += bool(wrapped(text))
                tally.doubled += bool(is_sound) and '""' in text and '"' in "".join(row[1])
    except PastLimit:
        raise
    except FormatError:
        tally.faults = math.inf
    return tally


def _swallows(text: str, delimiter: str, width: int) -> bool:
    """Whether the lines of one row are each a row by themselves. A few commas could be chance."""
    lines = [line.split(delimiter) for line in text.split("\n") if line]
    if len(lines) < 2 or any(len(cells) != width for cells in lines):
        return False
    has_ids = any(all(map(kinds.is_long_id, column)) for column in zip(*lines, strict=True))
    return delimiter not in ",;" or width > 3 or has_ids
