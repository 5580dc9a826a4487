"""A program that writes the rows of a workbook or a Parquet file as JSON Lines.

    python converter.py xlsx|parquet FILE FOLDER

Each table becomes a file in FOLDER, named by its number. Its first line is the sheet's title or the
columns' names. `binary` runs this. It imports nothing of TweetSearch's, so that it starts quickly.
"""

import sys
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import orjson

SHEET_ROWS = 2**20  # no sheet has more
BATCH_ROWS = 100


def sheets(file: IO[bytes]) -> Iterator[Iterable[object]]:
    import openpyxl

    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # writers get them wrong, and what lies outside would be dropped
        rows = islice(sheet.iter_rows(values_only=True), SHEET_ROWS)
        yield chain([sheet.title], (list(map(_cell, row)) for row in rows))


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")  # its time may be in another column
    return str(value).replace("_x000D_", "").replace("\r\n", "\n")


def parquet_tables(file: IO[bytes]) -> Iterator[Iterable[object]]:
    sys.modules["pandas"] = None  # type: ignore[assignment]  # slow to load, and pyarrow would
    from pyarrow import parquet  # type: ignore[import-untyped]

    table = parquet.ParquetFile(file, buffer_size=2**16, pre_buffer=False)
    types = [_python_type(field.type) for field in table.schema_arrow]

    def rows(batch: Any) -> Iterator[object]:
        columns = zip(batch.columns, types, strict=True)
        return zip(*(each.cast(to, safe=False).to_pylist() for each, to in columns), strict=True)

    batches = table.iter_batches(BATCH_ROWS, use_threads=False)
    yield chain([table.schema_arrow.names], chain.from_iterable(map(rows, batches)))


def _python_type(kind: Any) -> Any:
    """The Arrow type with all its times in microseconds, the finest that Python has, and in UTC."""
    import pyarrow

    def inner(field: Any) -> Any:
        return field.with_type(_python_type(field.type))

    match kind:
        case pyarrow.TimestampType():
            return pyarrow.timestamp("us")
        case pyarrow.DurationType(unit="ns"):
            return pyarrow.duration("us")
        case pyarrow.Time64Type():
            return pyarrow.time64("us")
        case pyarrow.StructType():
            return pyarrow.struct(map(inner, kind))
        case pyarrow.MapType():
            return pyarrow.map_(inner(kind.key_field), inner(kind.item_field))
        case pyarrow.ListType() | pyarrow.LargeListType() | pyarrow.FixedSizeListType():
            return pyarrow.large_list(inner(kind.value_field))
    return kind


def _as_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def main(kind: str, source: str, folder: str) -> None:
    tables = {"xlsx": sheets, "parquet": parquet_tables}[kind]
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_DATETIME
    with Path(source).open("rb") as file:
        for number, lines in enumerate(tables(file)):
            with Path(folder, str(number)).open("wb") as output:
                output.writelines(orjson.dumps(line, _as_text, options) for line in lines)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # about styles and charts
    try:
        main(*sys.argv[1:])
    except Exception as error:  # the libraries let through whatever damage causes
        sys.exit(str(error)[:200] or type(error).__name__)
