"""Read files with one JSON object a topic, on lines or in a list, and say where one is wrong."""

import io
import json
import re
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeVar

from tweetsearch.corpus.records import MAX_TEXT_LENGTH
from tweetsearch.imports.formats import FormatError, Source, values

T = TypeVar("T")

MAX_MEGABYTES = 50
MAX_TOPICS = 5_000

_BETWEEN_TOPICS = re.compile(r"[\s,\ufeff]*")


class TopicFileError(ValueError):
    """The message names the cause, and the line where there is one."""


def read(stream: IO[bytes], make: Callable[[Any, int], T], most_values: int) -> list[T]:
    """What `make` gives for each topic and its number, from 1."""
    content = _content(stream)
    # Counted before parsing, since a value of two bytes takes dozens once it is parsed.
    if sum(map(content.count, ",[{")) > most_values:
        raise TopicFileError(f"it has more than {most_values:,} ids or other values. Shorten it.")
    made: list[T] = []
    for line, value in _json_values(content):
        if len(made) == MAX_TOPICS:
            raise TopicFileError(f"line {line}: a file may hold at most {MAX_TOPICS:,} topics.")
        try:
            made.append(make(value, len(made) + 1))
        except TopicFileError as error:
            raise TopicFileError(f"line {line}: {error}.") from None
    if not made:
        raise TopicFileError("it holds no topics.")
    return made


def fields(value: Any, what: str, *required: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise wrong(what, "a JSON object", value)
    found = {key.strip().lower(): field for key, field in value.items()}
    for key in required:
        if key not in found:
            raise TopicFileError(f"“{key}” is missing")
    return found


def name(value: Any, what: str, longest: int) -> str | None:
    if isinstance(value, float) and value.is_integer() and value < 10**values.EXACT_DIGITS:
        value = int(value)
    if value is not None and (type(value) not in (str, int) or len(str(value)) > longest):
        raise wrong(what, f"a whole number or text of at most {longest:,} characters", value)
    return None if value is None else values.clean(str(value)).strip() or None


def text(value: Any, what: str) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT_LENGTH:
        raise wrong(what, f"text of at most {MAX_TEXT_LENGTH:,} characters", value)
    return values.clean(value)


def wrong(what: str, expected: str, value: Any) -> TopicFileError:
    if isinstance(value, list | dict) and value:
        found = f"a list of {len(value):,}" if isinstance(value, list) else "an object"
    else:
        found = json.dumps(value)
    return TopicFileError(f"{what} must be {expected}, not {found[:40]}{'…' * (len(found) > 40)}")


def _content(stream: IO[bytes]) -> str:
    content = stream.read(MAX_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_MEGABYTES * 2**20:
        raise TopicFileError(f"it is larger than {MAX_MEGABYTES} MB. Split it into several files.")
    try:
        return Source.of(io.BytesIO(content)).text().read()
    except (FormatError, UnicodeError):
        raise TopicFileError("it is not a text file. If it is packed, unpack it first.") from None


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value outside or directly inside a list, with the line that it starts on."""
    decoder, in_list = json.JSONDecoder(), False
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN_TOPICS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        if text[start] == ("]" if in_list else "["):
            in_list, end = not in_list, start + 1
            continue
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            raise TopicFileError(f"line {line}: not valid JSON, or cut off ({place}).") from None
        except (RecursionError, ValueError):
            cause = "the JSON is nested too deeply, or has a number that is too long"
            raise TopicFileError(f"line {line}: {cause}.") from None
        yield line, value
    if in_list:
        raise TopicFileError(f"line {line}: the file is cut off before the end of its list.")
