"""Turn tweet files into records. Nothing here imports Django.

`reading` takes each file through three stages: `unpacking`; then one of `jsonposts`, `tables`
and `plaintext`; then `cleaning`.
"""

from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.own_columns import key as column_key
from tweetsearch.imports.formats.options import FIELDS, ReadOptions
from tweetsearch.imports.formats.outcomes import (
    AmbiguousDates,
    FormatError,
    Item,
    Preview,
    Question,
    Rejected,
    Skipped,
    UnknownLayout,
)
from tweetsearch.imports.formats.reading import Reading, preview, read, read_files, read_path
from tweetsearch.imports.formats.tables.rows import Row, delimited_rows
from tweetsearch.imports.formats.unpacking.folders import find_files
from tweetsearch.imports.formats.unpacking.sources import Source

__all__ = [
    "FIELDS",
    "AmbiguousDates",
    "FormatError",
    "Item",
    "Preview",
    "Question",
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
    "read_files",
    "read_path",
    "values",
]
