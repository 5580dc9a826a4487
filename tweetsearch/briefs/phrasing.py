"""Labels, times and spans as a brief writes them. Times are in UTC."""

import re
from datetime import UTC, datetime, time

from rich.cells import cell_len, set_cell_size

from tweetsearch.wording import printable

LONGEST_LABEL = 44
LONGEST_NAME = 32
UNITS = {"week": 7 * 86400, "day": 86400, "hour": 3600, "minute": 60}


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def shortened(text: str, width: int = LONGEST_LABEL) -> str:
    """One line that takes at most so much room, where a wide character counts as two."""
    line = one_line(text)
    if cell_len(line) <= width:
        return line
    start = set_cell_size(line, width - 1)
    words = start.rpartition(" ")[0]
    return f"{words.rstrip(',') if len(words) > width / 2 else start.rstrip()}…"


def named(label: str) -> str:
    return f"“{shortened(label)}”"


def short_name(query: str) -> str:
    """A query that only asks for one value of a column, or for one code, is known by that.

    A number says nothing without its column's name.
    """
    name = query
    if term := re.fullmatch(r'(?:col|code)\.([^\s:]+):(?:"([^"]+)"|(\w+))', query):
        value = term[2] or term[3]
        name = value if any(map(str.isalpha, value)) else f"{term[1]} {value}"
    return name and f"“{shortened(name, LONGEST_NAME)}”"


def at(unix_time: float) -> datetime:
    return datetime.fromtimestamp(unix_time, UTC)


def day(when: datetime) -> str:
    return f"{when.day} {when:%b %Y}"


def moment(when: datetime) -> str:
    """12 Mar 2024, 06:30. Midnight is left out, since many files give only the day."""
    when = when.astimezone(UTC)
    return day(when) if when.time() == time() else f"{day(when)}, {when:%H:%M}"


def period(first: datetime, last: datetime) -> str:
    """11 to 17 March 2024."""
    end = f"{last.day} {last:%B %Y}"
    if first.date() == last.date():
        return end
    if first.year != last.year:
        return f"{first.day} {first:%B %Y} to {end}"
    return f"{first.day}{f' {first:%B}' if first.month != last.month else ''} to {end}"


def duration(seconds: float) -> str:
    """In the largest unit that measures it exactly, or of which it has ten."""
    exact = (unit for unit, size in UNITS.items() if seconds % size == 0 or seconds >= 10 * size)
    unit = next(exact, "minute")
    count = max(1, round(seconds / UNITS[unit]))
    return f"{count} {unit}{'s' * (count > 1)}"
