"""Names for files and collections, fit for either database."""

import re
from pathlib import PurePath

MAX_LENGTH = 100
EXTENSIONS = re.compile(r"(?<=.)(?:\.[a-z][a-z0-9]{0,5})+\Z", re.IGNORECASE)
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(name: str) -> str:
    """A name without control characters, or bytes that were not text."""
    return UNPRINTABLE.sub("\ufffd", name)


def name_after(file_name: str) -> str:
    """The collection that a file goes to unless told otherwise."""
    return fit(EXTENSIONS.sub("", PurePath(file_name).name))


def fit(name: str) -> str:
    return printable(name)[:MAX_LENGTH].strip() or "Tweets"
