"""Tell the shape of each post in a JSON file, and read it accordingly."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NoReturn

import orjson

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.own_columns import OwnColumns, key
from tweetsearch.imports.formats.cleaning.visibility import is_private
from tweetsearch.imports.formats.jsonposts import bluesky, exports, graphql, mastodon, twitter
from tweetsearch.imports.formats.jsonposts.envelopes import posts_in, unwrap
from tweetsearch.imports.formats.jsonposts.parsing import Value, json_values
from tweetsearch.imports.formats.jsonposts.references import References
from tweetsearch.imports.formats.jsonposts.shapes import (
    TEXT_KEYS,
    Json,
    Shape,
    camel_cased,
    first,
    flatten,
    has_text,
    objects,
)
from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_RECORD
from tweetsearch.imports.formats.outcomes import (
    PRIVATE,
    BadRecord,
    Findings,
    FormatError,
    Item,
    Rejected,
    read_each,
)
from tweetsearch.imports.formats.tables.columns import KNOWN
from tweetsearch.imports.formats.tables.objects import filled_fields
from tweetsearch.imports.formats.unpacking.sources import Source

NOTICES = frozenset(
    {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning", "disconnect"}
    | {"friends", "friends_str", "event", "direct_message", "errors", "meta", "info"}
    | {"resource_id"}  # of an error
)
MESSAGE_KEYS = frozenset(
    {"sender", "sender_id", "recipient_id", "dm_conversation_id", "dmConversation"}
    | {"message_create"}
)
SNAKE_CASE_KEYS = "record.created_at post.record.created_at value.created_at"
INCLUDES_NAME = re.compile(r"(?:users|includes)(?:[_-].*)?\.json")
INCLUDES = re.compile(r'\{\s*"(?:users|tweets|media|places|polls)"\s*:\s*\[')


def _is_message(post: Json) -> bool:
    return not post.keys().isdisjoint(MESSAGE_KEYS)


def _is_notice(post: Json) -> bool:
    return TEXT_KEYS.isdisjoint(post) and not (NOTICES.isdisjoint(post) or has_text(post))


def _is_account(item: Json) -> bool:
    """As Twitter's API gives one, with its latest post inside."""
    return "screen_name" in item and type(item.get("status")) is dict and TEXT_KEYS.isdisjoint(item)


def _refuse_account(*_: object) -> NoReturn:
    raise BadRecord("accounts, not their posts")


# Python's atproto library spells Bluesky's keys as Python does.
ATPROTO = Shape(
    bluesky.POST.name,
    lambda item: first(item, SNAKE_CASE_KEYS) and bluesky.POST.matches(item),
    lambda item, findings: bluesky.POST.read(camel_cased(item), findings),
)
SHAPES = (
    Shape("direct messages", _is_message, lambda *_: PRIVATE),
    twitter.V1,
    exports.EXPORT,
    graphql.ZEESCHUIMER,
    graphql.GRAPHQL,
    twitter.SNSCRAPE,
    twitter.ARCHIVED,
    mastodon.STATUS,
    mastodon.ACTIVITY,
    ATPROTO,
    bluesky.POST,
    bluesky.JETSTREAM,
    twitter.V2,
    twitter.V2_OTHER,
    Shape("accounts", _is_account, _refuse_account),
    Shape("notices", _is_notice, lambda *_: None),
)
# Scripts borrow a few of these formats' keys for JSON of their own.
IMITATED = frozenset(
    {
        twitter.V1,
        twitter.V2,
        twitter.V2_OTHER,
        twitter.SNSCRAPE,
        mastodon.STATUS,
        bluesky.POST,
        None,
    }
)
MAIN_FIELDS = ("text", "author", "created_at", "followers", "retweets", "likes")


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
    """Whether a file is surely of a format that we know. If not, it is read as a table."""
    shapes = [shape_of(post) for post in posts]
    if shapes and set(shapes) <= {None, exports.EXPORT}:
        return not source.options.mapping and shapes.count(None) <= shapes.count(exports.EXPORT)
    if any(shapes) and IMITATED.issuperset(shapes):
        return not _table_finds_more(posts)
    return not shapes or any(shapes)


def _table_finds_more(posts: list[Any]) -> bool:
    """Whether the posts have a main field under a key that their format's reader does not know."""
    items, trial = [], Findings()
    for post in posts:
        with suppress(BadRecord):
            items.append(_read_post(post, trial))
    records = [item for item in items if type(item) is Record]
    if any(each.original for each in records) or (items and not records):
        return False  # a table would lose the originals, or the reasons to leave posts out
    missing = {name for name in MAIN_FIELDS if all(getattr(r, name) is None for r in records)}
    missing -= trial.not_understood.keys()
    return bool(missing) and not missing.isdisjoint(filled_fields(list(objects(posts))))


def read_posts(source: Source, top: list[Any]) -> Iterator[Item]:
    findings = source.findings
    if INCLUDES_NAME.match(source.name) and INCLUDES.match(source.head):
        raise FormatError("It holds the accounts and the context of another file's posts.")
    keys, own = _own_columns(first_posts(source, 1000) if source.options.keep else top, source)
    references = References(source, top)

    def read(post: Any) -> Item | None:
        if references.has_statuses:
            references.note_addresses(post)
        item = _read_post(post, findings)
        if type(item) is Record:
            item = references.applied_to(item, post)
        if type(item) is Record and own.wants_rows:
            flat = flatten(post)
            item.extra |= own.take([flat.get(name, "") for name in keys])
        return item

    yield from read_each(posts_in(_page_in_two_files(source) or json_values(source)), read)


def _page_in_two_files(source: Source) -> list[Value]:
    """academictwitteR saves a page's posts as data_N.json and the rest as users_N.json."""
    if source.name.startswith("data_") and source.head.startswith("["):
        with source.beside(source.name.replace("data", "users", 1)) as other:
            if other and INCLUDES.match(other.head):
                with suppress(orjson.JSONDecodeError):
                    data, rest = (orjson.loads(f.text().read(MAX_RECORD)) for f in (source, other))
                    return [("line 1", {"data": data, "includes": rest}, "")]
    return []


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
    if is_private(post):
        return PRIVATE
    item = shape.read(post, findings)
    if item:
        findings.formats[shape.name] = None
    return item
