"""Find the posts in a JSON value, whatever wraps them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import orjson

from tweetsearch.imports.formats.jsonposts import twitter
from tweetsearch.imports.formats.jsonposts.shapes import dig, objects

ENVELOPES = ("statuses", "results", "tweets", "posts", "feed", "events")
PAGE_KEYS = frozenset({"includes", "meta", "matching_rules", "errors", "__twarc"})


def unwrap(value: Any) -> Iterable[Any]:
    """The posts in a list, a page or a response; or else the value itself."""
    if type(value) is list:
        return (post for item in value for post in _open_envelope(item))
    return _open_envelope(value)


def _open_envelope(value: Any) -> Iterable[Any]:
    if type(value) is str and value.startswith('{"'):  # a script saved JSON text as JSON
        with suppress(orjson.JSONDecodeError):
            value = orjson.loads(value)
    if type(value) is not dict or "text" in value or "source_platform" in value:
        return (value,)
    for key in ENVELOPES:
        if type(posts := value.get(key)) is list:
            return posts
    data = value.get("data")
    if type(data) is list or dig(data, "id") is not None:
        # Other tools call their list "data" as well, and their keys are read as columns.
        if type(data) is list and PAGE_KEYS.isdisjoint(value) and not _is_bare_v2(data):
            return data
        return twitter.flatten_v2(value)
    if type(data) is dict:
        return twitter.timeline_posts(data)
    return (value,)


def _is_bare_v2(posts: list[Any]) -> bool:
    return all(post.keys() <= {"id", "text", "created_at", "lang"} for post in objects(posts))
