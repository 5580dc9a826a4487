"""The values in a JSON file, one at a time: lines, the items of an array, or a lone object."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import orjson

from tweetsearch.imports.formats.jsonposts.printed import from_python
from tweetsearch.imports.formats.jsonposts.shapes import alike
from tweetsearch.imports.formats.jsonposts.syntax import (
    ASSIGNMENT,
    DOCUMENT,
    PYTHON,
    has_object_lines,
)
from tweetsearch.imports.formats.limits import MAX_BRACKETS, MAX_RECORD, MB
from tweetsearch.imports.formats.outcomes import BadRecord, Rejected, reject
from tweetsearch.imports.formats.unpacking.sources import Source

Value = tuple[str, Any, str]  # where it stands, the value, and its text

# Envelopes that add nothing to their posts are entered like arrays, so they can be of any size.
OPENING = re.compile(
    rf"(?:{ASSIGNMENT})?\["
    r'|(?P<envelope>\{\s*"(?:statuses|results|tweets|posts|feed|@context".{0,9000}?"orderedItems)'
    r'"\s*:\s*\[)',
    re.DOTALL,
)
LOG_PREFIX = re.compile(r'(?![{"]|\[\s*[\[{"])(?:(?!":)[^{]){1,600}(?=\{)')
SEPARATORS = re.compile(r"[\s,;\0\ufeff]*")
FIRST_KEY = re.compile(r'\{\s*"[^"\n]{1,80}"')
WINDOW = MB // 4
TOO_LARGE = f"the record is larger than {MAX_RECORD // MB} MB or has too many parts"
TOO_DEEP = "the JSON is nested too deeply"

# Unlike orjson it takes NaN, raw control characters and half an emoji, all found in real files.
LENIENT = json.JSONDecoder(strict=False)


def json_values(source: Source, containing: str = "") -> Iterator[Value | Rejected]:
    """Lines that lack `containing` need not be parsed."""
    if PYTHON.match(source.head):
        return _printed_values(source)
    if has_object_lines(source.head) and not (
        OPENING.match(source.head) and DOCUMENT.match(source.head)
    ):
        return _lines(source, containing)
    return iter(_Scanner(source))


def _lines(source: Source, containing: str) -> Iterator[Value | Rejected]:
    for number, line in enumerate(source.lines(), 1):
        if containing not in line:
            continue
        where = f"line {number}"
        if len(line) > MAX_BRACKETS and is_too_large(line):
            yield reject(where, TOO_LARGE, line)
            continue
        try:
            yield where, orjson.loads(line), line
        except orjson.JSONDecodeError:
            yield from _odd_line(where, line)


def is_too_large(text: str) -> bool:
    return len(text) > MAX_RECORD or text.count("{") + text.count("[") > MAX_BRACKETS


def _odd_line(where: str, line: str) -> Iterator[Value | Rejected]:
    """Whatever whole values a line starts with: joined files leave two on a line."""
    end = _skip_separators(line, 0)
    if line.startswith(("b'", 'b"'), end):
        yield _printed(where, line)
        return
    if prefix := LOG_PREFIX.match(line, end):
        end = prefix.end()
    if PYTHON.match(line, end):
        yield _printed(where, line, end)
        return
    unread = line
    while (start := _skip_separators(line, end)) < len(line):
        try:
            value, end = LENIENT.raw_decode(line, start)
        except (ValueError, RecursionError) as error:
            yield reject(where, _reason(error), unread)
            return
        if not isinstance(value, dict | list):
            yield reject(where, "not valid JSON", unread)
            return
        yield where, value, line[start:end]
        unread = line[end:]


def _printed_values(source: Source) -> Iterator[Value | Rejected]:
    """What `print` or `pprint` wrote: a value goes on for as long as its lines are indented."""
    start, text = 1, ""
    for number, line in enumerate(chain(source.lines(), [""]), 1):
        if not line.startswith(" "):
            if text.strip():
                yield _printed(f"line {start}", text)
            start, text = number, ""
        if len(text) <= MAX_RECORD:
            text += line


def _printed(where: str, text: str, start: int = 0) -> Value | Rejected:
    try:
        return where, from_python(text[start:].strip().rstrip(",")), text
    except BadRecord as error:
        return reject(where, error, text)


def _skip_separators(text: str, position: int) -> int:
    match = SEPARATORS.match(text, position)
    return match.end() if match else position


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    detail = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else error
    return f"not valid JSON, or cut off ({detail})"


class _Scanner:
    """Decodes from a sliding window, which bounds a record and lets reading go on after damage.

    A streaming parser such as ijson does neither: it builds an item of any size, and its first
    error, which a NaN or a raw tab is, ends the file.
    """

    def __init__(self, source: Source) -> None:
        self.file = source.text()
        self.window = ""
        self.position = 0
        self.line = 1
        self.inside: str | None = None
        self.latest: Any = None  # of the values
        self.indent = ""
        self.record_start: re.Pattern[str] | None = None

    def __iter__(self) -> Iterator[Value | Rejected]:
        number = 0
        while self._find_value():
            number += 1
            where = f"line {self.line}, item {number}" if self.inside else f"line {self.line}"
            if self.record_start is None:
                self._learn_record_start()
            try:
                value, text = self._decode()
            except (ValueError, RecursionError, OverflowError) as error:
                reason = TOO_LARGE if isinstance(error, OverflowError) else _reason(error)
                found, skipped = self._find_next_record()
                if not found:
                    reason += "; no record was found after it"
                    self.inside = None
                yield reject(where, reason, skipped)
            else:
                self.latest = value
                yield where, value, text
        if self.inside:
            yield reject(f"line {self.line}", "the file is cut off before the end of its list", "")

    def _advance(self, position: int) -> None:
        self.line += self.window.count("\n", self.position, position)
        self.position = position

    def _extend(self, size: int = 0) -> bool:
        more = self.file.read(size or WINDOW)
        if more:
            self.window, self.position = self.window[self.position :] + more, 0
        return bool(more)

    def _find_value(self) -> bool:
        """Move past commas and the brackets of the outer list."""
        while True:
            start = self.position
            self._advance(_skip_separators(self.window, start))
            if self.position > start:
                self.indent = self.window[start : self.position].lstrip(",")
            if len(self.window) - self.position < 1000 and self._extend():
                continue
            if self.position == len(self.window):
                return False
            if self.inside and self.window[self.position] == "]":
                self._close()
            elif not self.inside and (opening := OPENING.match(self.window, self.position)):
                self.inside = "envelope" if opening["envelope"] else "array"
                self.record_start, self.indent = None, ""
                self._advance(opening.end())
            else:
                return True

    def _close(self) -> None:
        envelope = self.inside == "envelope"
        self.inside = self.record_start = None
        self._advance(self.position + 1)
        if envelope:  # its other keys are read as an object of their own
            self._advance(_skip_separators(self.window, self.position))
            self.window, self.position = "{" + self.window[self.position :], 0
            try:
                self._keep_posts_of(self._decode()[0])
            except (ValueError, RecursionError, OverflowError):
                self._learn_record_start()
                self._find_next_record()

    def _keep_posts_of(self, rest: dict[str, Any]) -> None:
        """Put those that are like the list's, such as their replies, back to be read next."""
        model = self.latest if type(self.latest) is dict else {}
        if posts := [post for each in rest.values() for post in alike(each, model)]:
            self.window, self.position = json.dumps(posts) + self.window[self.position :], 0

    def _decode(self) -> tuple[Any, str]:
        while True:
            try:
                value, end = LENIENT.raw_decode(self.window, self.position)
            except json.JSONDecodeError as error:
                if len(self.window) - error.pos > 20 and not error.msg.startswith("Unterminated"):
                    raise
                held = len(self.window) - self.position
                if is_too_large(self.window[self.position :]):
                    raise OverflowError from None
                if not self._extend(min(max(held, WINDOW), MAX_RECORD + 1 - held)):
                    raise
            else:
                text = self.window[self.position : end]
                self._advance(end)
                return value, text

    def _learn_record_start(self) -> None:
        """Records in a list are indented alike or, with no line breaks, open with the same key."""
        if not self.inside:
            self.record_start = re.compile(r"\n(?=[{\[])")
        elif "\n" in self.indent:
            self.record_start = re.compile("\n" + self.indent.rpartition("\n")[2][:80] + r"(?=\{)")
        elif key := FIRST_KEY.match(self.window, self.position):
            next_page = r'\n(?:\{"\w+": ?)?\['
            self.record_start = re.compile(rf"(?:,\s?|{next_page})(?={re.escape(key[0])})")

    def _find_next_record(self) -> tuple[bool, str]:
        """Whether there is one, and the text before it, until that is past the limit."""
        skipped = ""
        while True:
            match = self.record_start and self.record_start.search(self.window, self.position)
            end = match.start() if match else max(self.position, len(self.window) - 200)
            if len(skipped) <= MAX_RECORD:
                skipped += self.window[self.position : end]
            self._advance(match.end() if match else end)
            if match:
                return True, skipped.rstrip(",")
            if not self._extend():
                skipped += self.window[self.position :]
                self._advance(len(self.window))
                return False, skipped
