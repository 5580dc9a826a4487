"""Turn tweet files into records. Nothing here imports Django."""

from .folders import find_files
from .options import FIELDS, ReadOptions
from .outcomes import AmbiguousDates, FormatError, Item, Rejected, Skipped, UnknownLayout
from .reading import Reading, preview, read, read_path
from .tables import Preview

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
