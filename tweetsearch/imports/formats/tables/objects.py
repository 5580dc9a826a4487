"""Tables whose rows are objects: JSON of no known format, and Parquet."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Any

from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.jsonposts.envelopes import unwrap
from tweetsearch.imports.formats.jsonposts.parsing import json_values, place
from tweetsearch.imports.formats.jsonposts.shapes import as_text, flatten
from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_RECORD, MB
from tweetsearch.imports.formats.outcomes import FormatError, PastLimit, Rejected
from tweetsearch.imports.formats.tables.headers import Table
from tweetsearch.imports.formats.tables.rows import Row
from tweetsearch.imports.formats.unpacking.sources import Source, check_expansion

# Where it stands, its values by their dotted paths, and its text in the file.
Objects = Iterator[tuple[str, dict[str, str], str] | Rejected]

NEEDS_PYARROW = (
    "It is a Parquet file, which needs TweetSearch's optional extra, tweetsearch[parquet]. "
    "Install it with `pip install pyarrow` or, in a clone, "
    "`.uv/bin/uv sync --inexact --extra parquet`."
)


def json_table(source: Source) -> Table:
    return _table(lambda: _json_objects(source))


def parquet_table(stream: IO[bytes]) -> Table:
    return _table(lambda: _parquet_objects(stream))


def _table(objects: Callable[[], Objects]) -> Table:
    """A table with a column for each key of the first thousand objects."""
    keys: dict[str, None] = {}
    size = 0
    for entry in islice(objects(), 1000):
        if not isinstance(entry, Rejected):
            size += sum(len(key) for key in entry[1] if key not in keys)
            keys |= dict.fromkeys(entry[1])
        if len(keys) > MAX_COLUMNS or size > MAX_RECORD:
            raise PastLimit(f"It is of no known format, and has over {MAX_COLUMNS:,} keys.")

    def rows() -> Iterator[Row | Rejected]:
        for entry in objects():
            if isinstance(entry, Rejected):
                yield entry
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
            yield place(where), flatten(item), own_text


def _parquet_objects(stream: IO[bytes]) -> Objects:
    try:
        import pyarrow  # type: ignore[import-untyped]
        from pyarrow import parquet
    except ImportError:
        raise FormatError(NEEDS_PYARROW) from None

    def plain(column: Any) -> Any:
        if pyarrow.types.is_timestamp(column.type):  # Python's times have no nanoseconds
            return column.cast(pyarrow.timestamp("us"), safe=False).to_pylist()
        return column.to_pylist()

    packed, unpacked, number = stream.seek(0, 2), 0, 0
    try:
        file = parquet.ParquetFile(stream, buffer_size=MB)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_expansion(sum(group.total_byte_size for group in groups), packed)
        for batch in file.iter_batches(100, use_threads=False):
            check_expansion(unpacked := unpacked + batch.nbytes + batch.num_rows, packed)
            for row in zip(*map(plain, batch.columns), strict=True):
                cells = flatten(dict(zip(batch.schema.names, row, strict=True)))
                yield f"row {(number := number + 1)}", cells, "\t".join(cells.values())
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise FormatError(f"The Parquet file is cut off or damaged ({error}).") from error
