"""Whether a post says that it is not public, in any platform's words."""

import re
from collections.abc import Callable

from tweetsearch.imports.formats.cleaning import values

# Servers keep inventing closed audiences, so it is the open ones that are listed. Numbers and
# grades are a measure of reach.
OPEN = re.compile(r"public|unlisted|home|every\w+|all|visible|true|yes|high|medium|low|[\d.,% ]+")
CLOSED = re.compile(r"private|direct|follow|friend|mutual|specified|circle")
MARKS: dict[str, Callable[[str], object]] = {
    "visibility": lambda value: not OPEN.fullmatch(value),
    "privacy": CLOSED.match,
    "isprivate": {"true", "yes", "1"}.__contains__,
    "ispublic": {"false", "no", "0"}.__contains__,
}
# The post's own mark or that of the post which it shares, and not an account's setting.
NAME = re.compile(rf"(?:post|status|note|toot|tweet|data|reblog|renote)?({'|'.join(MARKS)})")


def is_private(key: str, value: str) -> bool:
    """`key` is a column's name, as `own_columns.key` gives it."""
    name, value = NAME.fullmatch(key), value.strip()
    return bool(name and value not in values.MISSING and MARKS[name[1]](values.label(value)))
