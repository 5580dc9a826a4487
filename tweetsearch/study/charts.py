"""Where the parts of the heat map go."""

from dataclasses import dataclass

from tweetsearch.statistics.agreement import PairKappa
from tweetsearch.statistics.estimates import coefficient

CELL = 40
MARGIN = 44


@dataclass(frozen=True)
class Cell:
    x: int
    y: int
    numbers: tuple[str, str]
    text: str
    description: str
    shade: str


@dataclass(frozen=True)
class HeatMap:
    size: int
    rows: list[tuple[str, int]]
    columns: list[tuple[str, int]]
    cells: list[Cell]


def heat_map(pairs: list[PairKappa]) -> HeatMap:
    """The lower triangle: each pair is in the column of its first rater."""
    names = list(dict.fromkeys(name for pair in pairs for name in pair.raters))
    columns = {name: MARGIN + CELL * place for place, name in enumerate(names[:-1])}
    rows = {name: CELL * place for place, name in enumerate(names[1:])}
    cells = [_cell(pair, columns[pair.raters[0]], rows[pair.raters[1]]) for pair in pairs]
    return HeatMap(MARGIN + CELL * len(rows), list(rows.items()), list(columns.items()), cells)


def _cell(pair: PairKappa, x: int, y: int) -> Cell:
    first, second = pair.raters
    if pair.kappa is None:
        text, said, shade = "–", "undefined", "none"
    else:
        text = said = coefficient(pair.kappa)
        shade = "negative" if pair.kappa < 0 else str(min(4, int(pair.kappa * 5)))
    description = f"{first} and {second}: kappa {said}, queries in common: {pair.items}"
    numbers = first.removeprefix("R"), second.removeprefix("R")
    return Cell(x, y, numbers, text, description, shade)
