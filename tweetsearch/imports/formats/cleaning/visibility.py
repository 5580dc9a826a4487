"""Whether a post says that it is not public, in any platform's words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.own_columns import key

# Servers keep inventing closed audiences, so it is the open ones that are listed. Numbers and
# grades are a measure of reach.
OPEN = re.compile(r"public|unlisted|home|every\w+|all|visible|true|yes|high|medium|low|[\d.,% ]+")
CLOSED = re.compile(r"private|direct|follow|friend|mutual|specified|circle")
IS_CLOSED: dict[str, Callable[[str], object]] = {
    "visibility": lambda value: not OPEN.fullmatch(value),
    "privacy": CLOSED.match,
    "isprivate": {"true", "yes", "1"}.__contains__,
    "ispublic": {"false", "no", "0"}.__contains__,
}
# The post's own mark or that of the post which it shares, and not an account's setting.
NAME = re.compile(rf"(?:post|status|note|toot|tweet|data|reblog|renote)?({'|'.join(IS_CLOSED)})")


class Marks:
    """The columns, among some, that can say whether a post is public."""

    def __init__(self, names: Iterable[str]) -> None:
        found = (NAME.fullmatch(key(name)) for name in names)
        self.columns = {at: IS_CLOSED[name[1]] for at, name in enumerate(found) if name}

    def is_private(self, row: Sequence[str] | Mapping[int, str]) -> bool:
        return any(
            row[at].strip() not in values.MISSING and is_closed(values.label(row[at]))
            for at, is_closed in self.columns.items()
        )


_marks = lru_cache(16)(Marks)


def is_private(post: Mapping[str, object]) -> bool:
    """Whether one of an object's own keys says that it is not public."""
    names = "".join(post).lower()
    if not ("visib" in names or "priva" in names or "public" in names):  # as in most posts
        return False
    marks, cells = _marks(tuple(post)), list(post.values())
    return marks.is_private({at: values.as_text(cells[at]) for at in marks.columns})
