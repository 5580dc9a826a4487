"""Tables whose rows are objects: JSON of no known format, and Parquet."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from tweetsearch.imports.formats.cleaning import kinds, values
from tweetsearch.imports.formats.cleaning.visibility import is_private
from tweetsearch.imports.formats.jsonposts.envelopes import posts_in
from tweetsearch.imports.formats.jsonposts.parsing import Value, json_values
from tweetsearch.imports.formats.jsonposts.shapes import Json, flatten
from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_RECORD
from tweetsearch.imports.formats.outcomes import PRIVATE, PastLimit, Rejected
from tweetsearch.imports.formats.tables.guessing import Guess
from tweetsearch.imports.formats.tables.headers import Table
from tweetsearch.imports.formats.tables.rows import AnyRow
from tweetsearch.imports.formats.unpacking.sources import Source

Objects = Callable[[], Iterable[Value | Rejected]]


def json_table(source: Source) -> Table:
    return object_table(lambda: posts_in(json_values(source)))


def filled_fields(posts: list[Json]) -> set[str]:
    """The fields that would have values if these objects were read as a table."""
    try:
        table = object_table(lambda: (("", post, "") for post in posts))
    except PastLimit:
        return set()
    guess = Guess(table, table.first_rows(len(posts)), {})
    columns = {name: guess.columns[at] for name, at in guess.positions.items()}
    found = {name for name, column in columns.items() if column.cells}
    if "author" in columns and columns["author"].holds(kinds.is_data):  # accounts' ids
        found.remove("author")
    if guess.address or guess.other_address:
        found.add("author")
    return found if "text" in found else set()


def object_table(objects: Objects) -> Table:
    """A table with a column for each key of the first thousand objects."""
    keys: dict[str, None] = {}
    size = 0
    for entry in islice(objects(), 1000):
        if not isinstance(entry, Rejected):
            cells = _cells(entry[1])
            size += sum(len(key) for key in cells if key not in keys)
            keys |= dict.fromkeys(cells)
        if len(keys) > MAX_COLUMNS or size > MAX_RECORD:
            raise PastLimit(f"It is of no known format, and has over {MAX_COLUMNS:,} keys.")

    def rows() -> Iterator[AnyRow]:
        for entry in objects():
            if isinstance(entry, Rejected):
                yield entry
                continue
            where, cells, text = entry[0], _cells(entry[1]), entry[2] or values.as_text(entry[1])
            if not cells.keys() <= keys.keys() and is_private(cells):
                yield PRIVATE  # by a key that may have no column
            else:
                yield where, [cells.get(key, "") for key in keys], text

    names = [values.clean(key[:500]) for key in keys]
    if all(name.isdigit() for name in names):  # the rows were lists, or single values
        names = ["text"] if len(names) == 1 else [f"column {n + 1}" for n in range(len(names))]
        return Table(names, rows, has_header=False)
    return Table(names, rows)


def _cells(item: Any) -> dict[str, str]:
    if type(item) is not dict:
        item = dict(enumerate(item if type(item) is list else [item]))
    return flatten(item)
