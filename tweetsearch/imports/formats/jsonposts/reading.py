"""Tell the shape of each post in a JSON file, and read it accordingly."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.own_columns import OwnColumns, key
from tweetsearch.imports.formats.jsonposts import exports, networks, twitter
from tweetsearch.imports.formats.jsonposts.envelopes import unwrap
from tweetsearch.imports.formats.jsonposts.parsing import json_values, place
from tweetsearch.imports.formats.jsonposts.shapes import Json, Shape, as_text, flatten, objects
from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_RECORD
from tweetsearch.imports.formats.outcomes import (
    PRIVATE,
    BadRecord,
    Findings,
    Item,
    Rejected,
    reject,
)
from tweetsearch.imports.formats.tables.columns import KNOWN
from tweetsearch.imports.formats.unpacking.sources import Source

NOTICES = frozenset(
    {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning", "disconnect"}
    | {"friends", "friends_str", "event", "direct_message", "errors", "meta", "info"}
)
MESSAGE_KEYS = frozenset(
    {"sender", "sender_id", "recipient_id", "dm_conversation_id", "dmConversation"}
    | {"message_create"}
)
TEXT_KEYS = frozenset({"text", "full_text", "content", "tweet"})


def _is_message(post: Json) -> bool:
    return not post.keys().isdisjoint(MESSAGE_KEYS)


def _is_notice(post: Json) -> bool:
    return TEXT_KEYS.isdisjoint(post) and not NOTICES.isdisjoint(post)


SHAPES = (
    Shape("direct messages", _is_message, lambda *_: PRIVATE),
    twitter.V1,
    exports.EXPORT,
    twitter.ZEESCHUIMER,
    twitter.GRAPHQL,
    twitter.SNSCRAPE,
    twitter.ARCHIVED,
    networks.MASTODON,
    networks.BLUESKY,
    networks.JETSTREAM,
    twitter.V2,
    twitter.V2_OTHER,
    Shape("notices", _is_notice, lambda *_: None),
)


def shape_of(post: Any) -> Shape | None:
    if type(post) is dict:
        for shape in SHAPES:
            if shape.matches(post):
                return shape
    return None


def first_posts(source: Source, count: int = 50) -> list[Any]:
    """What stands where the first posts should, as far as a few megabytes hold them."""
    posts: list[Any] = []
    size = 0
    for entry in islice(json_values(source), count):
        if not isinstance(entry, Rejected):
            posts += islice(unwrap(entry[1]), count - len(posts))
            if len(posts) == count or (size := size + len(entry[2])) > MAX_RECORD // 4:
                break
    return posts


def are_known(posts: list[Any], source: Source) -> bool:
    """Whether a file starts like a format that we know. If not, it is read as a table."""
    shapes = [shape_of(post) for post in posts]
    if shapes and set(shapes) <= {None, exports.EXPORT}:
        return not source.options.mapping and shapes.count(None) <= shapes.count(exports.EXPORT)
    return not shapes or any(shapes)


def read_posts(source: Source, first: list[Any]) -> Iterator[Item]:
    findings = source.findings
    keys, own = _own_columns(first_posts(source, 1000) if source.options.keep else first, source)
    for entry in json_values(source):
        if isinstance(entry, Rejected):
            yield entry
            continue
        where, value, text = entry
        for post in unwrap(value):
            try:
                item = _read_post(post, findings)
                if type(item) is Record and own.wants_rows:
                    flat = flatten(post)
                    item.extra |= own.take([flat.get(name, "") for name in keys])
            except BadRecord as error:
                item = reject(place(where), error, text if post is value else as_text(post))
            if item:
                yield item


def _own_columns(posts: list[Any], source: Source) -> tuple[list[str], OwnColumns]:
    """Any key can be kept. Those named as left out are such as people add to a flat post."""
    paths: dict[str, None] = {}
    added = set()
    for post in objects(posts):
        if source.options.keep:
            paths |= dict.fromkeys(flatten(post))
        if shape_of(post) in (twitter.V1, twitter.V2, exports.EXPORT):
            added |= {
                name for name, value in post.items() if type(value) in (str, int, float, bool)
            }
            paths |= dict.fromkeys(post)
    keys = list(paths)[:MAX_COLUMNS]
    names = [values.clean(name[:500]).removeprefix("extra.") for name in keys]
    unused = [at for at, name in enumerate(keys) if name in added and key(name) not in KNOWN]
    return keys, OwnColumns(names, unused, source.options.keep, source.findings)


def _read_post(post: Any, findings: Findings) -> Item | None:
    shape = shape_of(post)
    if shape is None:
        if type(post) is not dict:
            raise BadRecord("not a post")
        shape = twitter.V1 if "id_str" in post else exports.EXPORT
    item = shape.read(post, findings)
    if item:
        findings.formats[shape.name] = None
    return item
