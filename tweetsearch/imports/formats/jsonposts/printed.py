"""Values as Python prints them. Nothing is run."""

import ast
import json
import re
import warnings
from datetime import UTC, datetime
from typing import Any

from tweetsearch.imports.formats.limits import MAX_PRINTED, MB
from tweetsearch.imports.formats.outcomes import BadRecord

# What `print` writes that is no literal. Strings are matched only to be passed over.
NOT_LITERAL = re.compile(
    r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?"""
    r"|\b(?P<long>\d++)L\b|\b(?P<nan>nan|NaT)\b"
    r"|\b(?:ObjectId|Timestamp)\((?P<wrapped>'[^']{1,40}')(?:, tz='[^']{1,40}')?\)"
    r"|datetime\.datetime\((?P<time>[\d, ]{8,40}?)(?:, tzinfo=(?i:[\w.<]{0,30}utc(?:\(\)|>)?))?\)"
)


def from_python(text: str) -> Any:
    """The value as it would be had it been saved as JSON. A bytes literal holds JSON itself."""
    if len(text) > MAX_PRINTED:
        raise BadRecord(f"a Python value of over {MAX_PRINTED // MB} MB")
    try:
        with warnings.catch_warnings(action="ignore"):  # of escapes that mean nothing
            value = ast.literal_eval(NOT_LITERAL.sub(_as_literal, text))
        return json.loads(value if isinstance(value, bytes) else json.dumps(value))
    except (SyntaxError, ValueError, TypeError, OverflowError, MemoryError, RecursionError):
        raise BadRecord("neither JSON nor a plain Python value, or cut off") from None


def _as_literal(match: re.Match[str]) -> str:
    if match["time"]:
        parts = map(int, match["time"].split(","))
        return repr(datetime(*parts, tzinfo=UTC).isoformat())  # type: ignore[misc, arg-type]
    return "None" if match["nan"] else match["long"] or match["wrapped"] or match[0]
