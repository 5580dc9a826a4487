"""Read anyone's table of votes: the columns rater, item and choice, however it was saved."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tweetsearch.imports.formats import FormatError
from tweetsearch.imports.sheets import WHOLE_DECIMAL, Cells, named_cells
from tweetsearch.search.ownsystems.files import loose
from tweetsearch.statistics.ratings import Ratings

COLUMNS = ("rater", "item", "choice")
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "skip", "skipped"})
DECIMAL = re.compile(r"([-+]?\d+)[.,](\d+)")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]")
TOTALS = ("total", "totals", "grand total", "sum")
MAX_ROWS = 1_000_000
MAX_RATERS = 1000
MAX_CHOICES = 100
MAX_CELLS = 20_000_000


def read(path: Path) -> Ratings:
    """Cells that differ only by accident are one name, as the file first spelled it."""
    with path.open("rb") as stream:
        votes = list(_votes(named_cells(stream, "votes", COLUMNS, MAX_ROWS)))
    raters, items, choices = (len({vote[field] for vote in votes}) for field in range(3))
    if raters > MAX_RATERS:
        raise FormatError(f"It has {raters:,} raters, and the limit is {MAX_RATERS:,}.")
    if choices > MAX_CHOICES:
        raise FormatError(f"It has {choices:,} different choices, and the limit is {MAX_CHOICES}.")
    if raters * items > MAX_CELLS:
        raise FormatError(f"Its raters times its items come to more than {MAX_CELLS:,}.")
    return Ratings.of(votes)


def _same_choice(cell: str) -> str:
    """A column with a gap comes out of pandas or a spreadsheet with 1 as 1.0, 1.00 or 1,0."""
    if number := DECIMAL.fullmatch(cell):
        return f"{number[1]}.{number[2]}".rstrip("0").rstrip(".")
    return loose(cell)


def _same_name(cell: str) -> str:
    """So it is with a numbered rater or item; but item 1.10 is not item 1.1."""
    return loose(WHOLE_DECIMAL.sub(r"\1", cell))


def _votes(rows: Iterable[Cells]) -> Iterator[tuple[str, str, str]]:
    spellings: list[dict[str, str]] = [{} for _ in COLUMNS]
    keys = _same_name, _same_name, _same_choice
    seen: dict[tuple[str, str], str] = {}
    for where, cells in rows:
        rater, item, choice = (
            known.setdefault(key(cell), cell)
            for known, key, cell in zip(spellings, keys, cells, strict=True)
        )
        if loose(choice) in MISSING or SPREADSHEET_ERROR.fullmatch(choice):
            continue
        if loose(rater) in TOTALS:
            raise FormatError(f"On {where}, there is a row of totals, not a vote. Delete it.")
        if not rater or not item:
            raise FormatError(f"On {where}, the {'item' if rater else 'rater'} is empty.")
        if (first := seen.setdefault((rater, item), where)) != where:
            raise FormatError(f"{rater!r} rates {item!r} twice, on {first} and {where}. Keep one.")
        yield rater, item, choice
