"""How a delimited file quotes its cells, settled once from the whole of it."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from tweetsearch.imports.formats.outcomes import FormatError, PastLimit, Rejected
from tweetsearch.imports.formats.tables.rows import Quoting, Row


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
    cell = rf'(?<![^{mark}])"(.*?)(?:(")(?={mark}(?! )|$)|$)'
    return re.sub(cell, lambda match: _quoted(match[1]) if match[2] else match[0], line)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


@dataclass
class _Tally:
    rows: int = 0
    faults: float = 0  # rows that a program which quotes this way would not have written
    wrapped: int = 0  # rows with a cell in quotes
    doubled: int = 0  # sound rows with a quote within a cell


def settle(
    rows: Callable[[Quoting], Iterable[Row | Rejected]], delimiter: str, width: int
) -> Quoting:
    """The way that leaves the fewest rows unexplained. One damaged row does not change it."""
    tally = partial(_tally, rows, delimiter, width)
    usual = tally(standard)
    if not usual.faults or width == 1:
        return standard
    others = [backslashed, undoubled]
    if delimiter != "," and usual.wrapped <= 0.9 * usual.rows:
        others.insert(1, unquoted)
    faults = {way: tally(way).faults + usual.doubled for way in others}
    best = min(others, key=faults.__getitem__)
    return best if faults[best] < usual.faults else standard


def _tally(
    rows: Callable[[Quoting], Iterable[Row | Rejected]], delimiter: str, width: int, way: Quoting
) -> _Tally:
    mark = re.escape(delimiter)
    cell = rf'(?> *"(?:[^"]++|"")*+"|[^"{mark}]*+)'
    sound = re.compile(rf"{cell}(?:{mark}{cell})*+\n?").fullmatch
    wrapped = re.compile(rf'(?<![^{mark}])"[^{mark}]*"(?![^{mark}\n])').search
    tally = _Tally()
    try:
        for row in rows(way):
            tally.rows += 1
            if isinstance(row, Rejected) or len(row[1]) != width:
                tally.faults += 1
            elif '"' in (text := row[2]):
                lines = re.findall(r".*\n?", text) if way is not standard else [text]
                is_sound = sound("".join(way(line, delimiter) for line in lines if line))
                tally.faults += not is_sound or _swallows(text, delimiter, width)
                tally.wrapped += bool(wrapped(text))
                tally.doubled += bool(is_sound) and '""' in text and '"' in "".join(row[1])
    except PastLimit:
        raise
    except FormatError:
        tally.faults = math.inf
    return tally


def _swallows(text: str, delimiter: str, width: int) -> bool:
    """Whether the lines of one row are each a row by themselves. Commas could be chance."""
    if "\n" not in text[:-1] or (delimiter in ",;" and width < 4):
        return False
    return all(line.count(delimiter) == width - 1 for line in text.split("\n") if line)
