"""Find the posts in a JSON value, whatever wraps them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, repeat
from typing import Any

import orjson

from tweetsearch.imports.formats.cleaning import kinds
from tweetsearch.imports.formats.jsonposts import bluesky, graphql, twitter
from tweetsearch.imports.formats.jsonposts.parsing import Value
from tweetsearch.imports.formats.jsonposts.shapes import (
    TEXT_KEYS,
    Json,
    alike,
    dig,
    has_text,
    objects,
)
from tweetsearch.imports.formats.outcomes import Rejected

ENVELOPES = (
    *("statuses", "results", "tweets", "posts", "feed", "events", "records"),
    *("ancestors", "descendants", "orderedItems"),
)
REPLIES = frozenset({"replies", "comments", "children", "thread"})
PAGE_KEYS = frozenset({"includes", "meta", "matching_rules", "errors", "__twarc"})


def posts_in(entries: Iterable[Value | Rejected]) -> Iterator[Value | Rejected]:
    """Each post in a file's values. One that shares its value with others has no text."""
    for entry in entries:
        if isinstance(entry, Rejected):
            yield entry
            continue
        where, value, text = entry
        for post in unwrap(value):
            yield where, post, text if post is value else ""


def unwrap(value: Any) -> Iterable[Any]:
    """The posts in a list, a page, a response or a data frame; or else the value itself."""
    if type(value) is list and not _is_row(value):
        return (post for item in value for post in _open_envelope(item))
    return _open_envelope(value)


def _is_row(items: list[Any]) -> bool:
    """Plain values in a list that is itself one of many."""
    return bool(items) and not any(type(each) is dict or _is_encoded(each) for each in items)


def _is_encoded(value: Any) -> bool:
    """Whether a script saved JSON text as JSON."""
    return type(value) is str and value.startswith('{"')


def _open_envelope(value: Any) -> Iterable[Any]:
    if _is_encoded(value):
        with suppress(orjson.JSONDecodeError):
            value = orjson.loads(value)
    if type(value) is not dict or "source_platform" in value:
        return (value,)
    if not value.keys().isdisjoint(REPLIES) and has_text(value):
        return _with_replies(value)
    return (value,) if type(value.get("text")) is str else _contents(value)


def _contents(value: Json) -> Iterable[Any]:
    if not (has_text(value) or "includes" in value) and (conversation := _conversation(value)):
        return conversation
    if (rows := _frame_rows(value)) is not None:
        return rows
    if lists := [posts for key in ENVELOPES if type(posts := value.get(key)) is list]:
        return chain.from_iterable(lists)
    if bluesky.is_thread(value.get("thread")):
        return bluesky.thread_posts(value["thread"])
    if type(value.get("_source")) is dict:  # from Elasticsearch
        return (value["_source"],)
    data = value.get("data")
    if type(data) is list or dig(data, "id") is not None:
        # Other tools call their list "data" as well, and their keys are read as columns.
        if type(data) is list and PAGE_KEYS.isdisjoint(value) and not _is_bare_v2(data):
            return data
        return twitter.flatten_v2(value)
    if type(data) is dict:
        return graphql.timeline_posts(data)
    return (value,)


def _conversation(value: Json) -> list[Json]:
    """The posts under several of an object's keys, such as a post's and its replies'."""
    lists = (next(iter(objects(each)), {}) for each in value.values())
    if (model := next(filter(has_text, lists), None)) is None:
        return []
    groups = [posts for each in value.values() if (posts := alike(each, model))]
    if len(groups) < 2:
        return []
    return [each for post in chain.from_iterable(groups) for each in _with_replies(post)]


def _with_replies(post: Json) -> Iterator[Json]:
    """A post, and then the replies that it holds, however deep."""
    pending = [post]
    while pending:
        post = pending.pop()
        lists = {key: alike(post[key], post) for key in post if key in REPLIES}
        replies = list(chain.from_iterable(lists.values()))
        yield {key: post[key] for key in post if not lists.get(key)} if replies else post
        pending += reversed(replies)


def _is_bare_v2(posts: list[Any]) -> bool:
    return all(post.keys() <= {"id", "text", "created_at", "lang"} for post in objects(posts))


def _frame_rows(frame: Json) -> Iterable[Any] | None:
    """The rows of pandas' layouts: `split`, `columns`, `index`, and lists by column."""
    names, rows = frame.get("columns"), frame.get("data")
    if type(names) is list and type(rows) is list:
        rows = (dict(zip(map(str, names), r, strict=False)) if type(r) is list else r for r in rows)
        return _indexed(frame.get("index"), rows)
    parts = list(frame.values())
    if not parts or not parts[0] or any(type(part) is not type(parts[0]) for part in parts):
        return None
    if type(parts[0]) is list and len(set(map(len, parts))) == 1 and not _are_objects(parts):
        return _transposed(frame, parts) if len(parts) > 1 else None
    if type(parts[0]) is not dict:
        return None
    if _are_labels(frame):
        return _indexed(list(frame), parts)
    is_regular = all(part.keys() == parts[0].keys() for part in parts)
    if is_regular and (_are_labels(parts[0]) or (len(parts) > 1 and TEXT_KEYS & frame.keys())):
        columns = [[part[label] for label in parts[0]] for part in parts]
        return _indexed(list(parts[0]), _transposed(frame, columns))
    return parts if is_regular and len(parts) > 1 and TEXT_KEYS & parts[0].keys() else None


def _indexed(labels: Any, rows: Iterable[Any]) -> Iterable[Any]:
    """A frame that was indexed by its ids has no column of them."""
    if type(labels) is not list or not labels or not kinds.is_long_id(str(labels[0])):
        return rows
    pairs = zip(rows, chain(labels, repeat(None)), strict=False)
    return ({"id": label} | row if type(row) is dict else row for row, label in pairs)


def _are_objects(columns: list[list[Any]]) -> bool:
    return all(type(column[0]) is dict for column in columns)


def _are_labels(keys: Iterable[str]) -> bool:
    """Row numbers, ids or dates."""
    return all(key[:1].isdigit() for key in keys)


def _transposed(names: Iterable[str], columns: list[list[Any]]) -> Iterator[Json]:
    return (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))
