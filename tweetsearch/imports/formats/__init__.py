"""Turn tweet files into records. Nothing here imports Django."""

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
    "Skipped",
    "UnknownLayout",
    "find_files",
    "preview",
    "read",
    "read_path",
]
