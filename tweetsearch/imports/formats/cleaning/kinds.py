"""What a column of values, or a file of lines, looks like."""

import re
from collections.abc import Callable, Sequence

from tweetsearch.imports.formats.cleaning import times, values

BARE_ID = re.compile(rf"\d{{8,}}|{values.FLOAT_ID.pattern}|{values.STATUS_URL.pattern}\S*")
HANDLE = re.compile(r"@?(?!\d+$|https?:)\w[\w.@:-]{0,99}", re.ASCII)
DATE = re.compile(r"(?=.*\d[-/.:, ]+\w).{6,45}")
PRINTED_OBJECT = re.compile(r"""\[?\{\s*u?["'][^"']+["']\s*:|\[(?:\[|".*"\]$|'.*'\]$|\]$)""")
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
WORD = re.compile(r"(?<!\S)(?!https?:)\S*?[^\W\d_]")


def mostly(looks: Callable[[str], object], cells: Sequence[str], share: float = 0.8) -> bool:
    misses = len(cells) * (1 - share) + 1e-9
    for cell in cells:
        if not looks(cell) and (misses := misses - 1) < 0:
            return False
    return bool(cells)


def is_bare_id(text: str) -> bool:
    return BARE_ID.fullmatch(values.spelled_id(text)) is not None


def is_long_id(text: str) -> bool:
    """As long as those of tweets since 2010, and so no count, time or row number."""
    spelled = values.spelled_id(text)
    return (spelled.isdigit() and 15 <= len(spelled) <= 19) or (
        values.is_rounded(spelled) and float(spelled.replace(",", ".")) > 1e14
    )


def is_count(text: str) -> bool:
    return values.count(text) is not None


def is_date(text: str) -> bool:
    """Spelled as one: a number could be anything."""
    return bool(DATE.fullmatch(text) and not is_count(text) and times.moment(text, True))


def is_data(text: str) -> bool:
    """A number, an id or a printed object, rather than something that a person wrote."""
    return is_count(text) or is_bare_id(text) or bool(PRINTED_OBJECT.match(text))


def word_count(text: str) -> int:
    if is_data(text) or is_date(text):
        return 0
    return len(WORD.findall(text)) + len(UNSPACED_SCRIPT.findall(text)) // 2
