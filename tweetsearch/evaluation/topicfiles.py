"""Read topic files: one JSON object a topic, on lines or in a list."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from summarizer import Tweet
from tweetsearch.corpus.records import MAX_ID_LENGTH, MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from tweetsearch.evaluation.topics import Topic
from tweetsearch.imports.formats import FormatError, Source, values

MAX_MEGABYTES = 50
MAX_TOPICS = 5_000
MAX_REFERENCES = 50
MAX_SIZE = 5_000

_BETWEEN_TOPICS = re.compile(r"[\s,\ufeff]*")


class TopicFileError(ValueError):
    """The message names the cause, and the line where there is one."""


def read_topics(stream: IO[bytes], *, need_references: bool = True) -> list[Topic]:
    topics: list[Topic] = []
    for line, value in _json_values(_text(stream)):
        if len(topics) == MAX_TOPICS:
            raise TopicFileError(f"line {line}: a file may hold at most {MAX_TOPICS:,} topics.")
        try:
            topics.append(_topic(value, len(topics) + 1, need_references))
        except TopicFileError as error:
            raise TopicFileError(f"line {line}: {error}.") from None
    if not topics:
        raise TopicFileError("it holds no topics.")
    return topics


def _text(stream: IO[bytes]) -> str:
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


def _topic(value: Any, number: int, need_references: bool) -> Topic:
    fields = _fields(value, "a topic", "tweets", "size")
    name = _name(fields, "topic", MAX_NAME_LENGTH) or f"topic {number}"
    size = values.count(fields["size"])
    if not size or size > MAX_SIZE:
        raise _wrong("“size”", f"a whole number from 1 to {MAX_SIZE:,}", fields["size"])
    topic = Topic(name, size, _tweets(fields["tweets"]), _references(fields.get("references")))
    if need_references and not topic.references:
        raise TopicFileError("the topic has no “references” to score against")
    if need_references and not topic.can_be_scored:
        raise TopicFileError("no reference has two words in a row; ROUGE counts only a-z and 0-9")
    return topic


def _tweets(value: Any) -> list[Tweet]:
    if not isinstance(value, list) or not value:
        raise _wrong("“tweets”", "a list of one or more tweets", value)
    tweets, texts = [], dict[str, str]()
    for number, item in enumerate(value, 1):
        try:
            tweet = _tweet(item)
            if texts.setdefault(tweet.id, tweet.text) != tweet.text:
                raise TopicFileError(f"an earlier tweet with another text has the id {tweet.id!r}")
        except TopicFileError as error:
            raise TopicFileError(f"tweet {number}: {error}") from None
        tweets.append(tweet)
    return tweets


def _tweet(value: Any) -> Tweet:
    fields = _fields(value, "a tweet", "text", "id")
    if not (tweet_id := _name(fields, "id", MAX_ID_LENGTH)):
        raise TopicFileError("“id” is empty")
    return Tweet(
        id=tweet_id,
        text=_text_value(fields["text"], "“text”"),
        author=values.handle(_name(fields, "author", MAX_NAME_LENGTH)),
        followers=_count(fields, "followers"),
        retweets=_count(fields, "retweets"),
        retweet_of=_name(fields, "retweet_of", MAX_ID_LENGTH),
    )


def _references(value: Any) -> list[list[str]]:
    if value is None:
        return []
    if not isinstance(value, list) or len(value) > MAX_REFERENCES:
        raise _wrong("“references”", f"a list of at most {MAX_REFERENCES} lists of texts", value)
    references = []
    for number, texts in enumerate(value, 1):
        if not isinstance(texts, list) or not texts:
            raise _wrong(f"reference {number}", "a list of one or more texts", texts)
        references.append([_text_value(text, f"each item of reference {number}") for text in texts])
    return references


def _fields(value: Any, what: str, *required: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _wrong(what, "a JSON object", value)
    fields = {name.strip().lower(): field for name, field in value.items()}
    for name in required:
        if name not in fields:
            raise TopicFileError(f"“{name}” is missing")
    return fields


def _name(fields: dict[str, Any], key: str, longest: int) -> str | None:
    value = fields.get(key)
    if isinstance(value, float) and value.is_integer() and value < 10**values.EXACT_DIGITS:
        value = int(value)
    if value is not None and (type(value) not in (str, int) or len(str(value)) > longest):
        raise _wrong(f"“{key}”", f"a whole number or text of at most {longest} characters", value)
    return None if value is None else values.clean(str(value)).strip() or None


def _text_value(value: Any, what: str) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT_LENGTH:
        raise _wrong(what, f"text of at most {MAX_TEXT_LENGTH:,} characters", value)
    return values.clean(value)


def _count(fields: dict[str, Any], key: str) -> int | None:
    value = fields.get(key)
    count = values.count(value)
    if count is None and str(value).strip() not in values.MISSING and value != -1:
        raise _wrong(f"“{key}”", "a count or null", value)
    return count


def _wrong(what: str, expected: str, value: Any) -> TopicFileError:
    if isinstance(value, list | dict) and value:
        found = f"a list of {len(value):,}" if isinstance(value, list) else "an object"
    else:
        found = json.dumps(value)
    return TopicFileError(f"{what} must be {expected}, not {found[:40]}{'…' * (len(found) > 40)}")
