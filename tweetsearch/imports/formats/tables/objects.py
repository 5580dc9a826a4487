"""Tables whose rows are objects: JSON of no known format, and Parquet."""

from collections.abc import Callable, Iterator
from itertools import islice

from tweetsearch.imports.formats.cleaning import kinds, values
from tweetsearch.imports.formats.jsonposts.envelopes import unwrap
from tweetsearch.imports.formats.jsonposts.parsing import json_values
from tweetsearch.imports.formats.jsonposts.shapes import Json, as_text, flatten, is_private
from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_RECORD
from tweetsearch.imports.formats.outcomes import PRIVATE, PastLimit, Rejected
from tweetsearch.imports.formats.tables.guessing import Guess
from tweetsearch.imports.formats.tables.headers import Table
from tweetsearch.imports.formats.tables.rows import AnyRow
from tweetsearch.imports.formats.unpacking.sources import Source

# Where it stands, its values by their dotted paths, and its text in the file.
Objects = Iterator[tuple[str, dict[str, str], str] | Rejected]


def json_table(source: Source) -> Table:
    return object_table(lambda: _json_objects(source))


def filled_fields(posts: list[Json]) -> set[str]:
    """The fields that would have values if these objects were read as a table."""
    try:
        table = object_table(lambda: (("", flatten(post), "") for post in posts))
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


def object_table(objects: Callable[[], Objects]) -> Table:
    """A table with a column for each key of the first thousand objects."""
    keys: dict[str, None] = {}
    size = 0
    for entry in islice(objects(), 1000):
        if not isinstance(entry, Rejected):
            size += sum(len(key) for key in entry[1] if key not in keys)
            keys |= dict.fromkeys(entry[1])
        if len(keys) > MAX_COLUMNS or size > MAX_RECORD:
            raise PastLimit(f"It is of no known format, and has over {MAX_COLUMNS:,} keys.")

    def rows() -> Iterator[AnyRow]:
        for entry in objects():
            if isinstance(entry, Rejected):
                yield entry
            elif not entry[1].keys() <= keys.keys() and is_private(entry[1]):
                yield PRIVATE  # by a key that may have no column
            else:
                yield entry[0], [entry[1].get(key, "") for key in keys], entry[2]

    names = [values.clean(key[:500]) for key in keys]
    if all(name.isdigit() for name in names):  # the rows were lists, or single values
        names = ["text"] if len(names) == 1 else [f"column {n + 1}" for n in range(len(names))]
        return Table(names, rows, has_header=False)
    return Table(names, rows)


def _json_objects(source: Source) -> Objects:
    for entry in json_values(source):
        if isinstance(entry, Rejected):
            yield entry
            continue
        where, value, text = entry
        for item in unwrap(value):
            own_text = text if item is value else as_text(item)
            if type(item) is not dict:
                item = dict(enumerate(item if type(item) is list else [item]))
            yield where, flatten(item), own_text
