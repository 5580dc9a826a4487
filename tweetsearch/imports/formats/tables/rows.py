"""The rows of delimited text."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from tweetsearch.imports.formats.jsonposts.parsing import TOO_LARGE
from tweetsearch.imports.formats.limits import MAX_RECORD, MAX_ROW_LINES
from tweetsearch.imports.formats.outcomes import FormatError, Rejected, Skipped, reject

Row = tuple[str, list[str], str]  # where it stands, its cells, and its text in the file
AnyRow = Row | Rejected | Skipped
Quoting = Callable[[str, str], str]  # given the delimiter, rewrites a line in standard quoting

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))


class _Feed:
    """Lines for the csv module, which can be taken back when a stray quote swallows them."""

    def __init__(self, lines: Iterable[str], delimiter: str, quoting: Quoting | None) -> None:
        self.delimiter = delimiter
        self.quoting = quoting
        self.lines = iter(lines)
        self.returned: deque[str] = deque()
        self.taken: list[str] = []
        self.size = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self.returned.popleft() if self.returned else next(self.lines)
        self.taken.append(line)
        self.size += len(line)
        if self.size > MAX_RECORD or len(self.taken) > MAX_ROW_LINES:
            raise csv.Error(TOO_LARGE)
        line = line.replace("\0", "")
        return self.quoting(line, self.delimiter) if self.quoting and '"' in line else line


def delimited_rows(
    lines: Iterable[str], delimiter: str, quoting: Quoting | None = None
) -> Iterator[Row | Rejected]:
    feed = _Feed(lines, delimiter, quoting)
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    number, read_twice = 1, 0
    while True:
        feed.taken, feed.size = [], 0
        try:
            yield f"line {number}", next(reader), "".join(feed.taken)
        except StopIteration:
            return
        except csv.Error:
            read_twice += len(feed.taken)
            if read_twice > 20 * number + 50 * MAX_ROW_LINES:
                raise FormatError(f"Its quotation marks do not pair up (line {number}).") from None
            feed.returned.extendleft(reversed(feed.taken[1:]))
            del feed.taken[1:]
            yield _badly_quoted(f"line {number}", feed.taken[0], delimiter)
        number += len(feed.taken)


def _badly_quoted(where: str, line: str, delimiter: str) -> Row | Rejected:
    """A line typed by hand, in which quotes are just part of the text."""
    if len(line) > MAX_RECORD:
        return reject(where, TOO_LARGE, line)
    if line.count('"') % 2 and delimiter in ",;":
        return reject(where, "a quotation mark is never closed, or the line is cut off", line)
    return where, line.replace("\0", "").rstrip("\n").split(delimiter), line
