"""Turn tweet files into records. Nothing here imports Django."""

from tweetsearch.imports.formats import values
from tweetsearch.imports.formats.columns import key as column_key
from tweetsearch.imports.formats.folders import find_files
from tweetsearch.imports.formats.options import FIELDS, ReadOptions
from tweetsearch.imports.formats.outcomes import (
    AmbiguousDates,
    FormatError,
    Item,
    Rejected,
    Skipped,
    UnknownLayout,
)
from tweetsearch.imports.formats.reading import Reading, preview, read, read_path
from tweetsearch.imports.formats.rows import Row, delimited_rows
from tweetsearch.imports.formats.sources import Source
from tweetsearch.imports.formats.tables import Preview

__all__ = [
    "FIELDS",
    "AmbiguousDates",
    "FormatError",
    "Item",
    "Preview",
    "ReadOptions",
    "Reading",
    "Rejected",
    "Row",
    "Skipped",
    "Source",
    "UnknownLayout",
    "column_key",
    "delimited_rows",
    "find_files",
    "preview",
    "read",
    "read_path",
    "values",
]
