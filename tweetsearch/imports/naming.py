"""Names for files and collections, fit for either database."""

import re
from pathlib import PurePath

from tweetsearch.wording import printable

MAX_LENGTH = 100
EXTENSIONS = re.compile(r"(?<=.)(?:\.[a-z][a-z0-9]{0,5})+\Z", re.IGNORECASE)


def name_after(file_name: str) -> str:
    """The collection that a file goes to unless told otherwise."""
    return fit(EXTENSIONS.sub("", PurePath(file_name).name))


def fit(name: str) -> str:
    return printable(name)[:MAX_LENGTH].strip() or "Tweets"
