"""Find the posts in JSON values, whatever wraps them, and read each by its shape."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from . import native, networks, twitter
from .jsonfiles import Value, json_values, place
from .outcomes import PRIVATE, BadRecord, Findings, Item, Rejected, Skipped, reject
from .shapes import Json, Shape, dig, first
from .sources import Source

ENVELOPES = ("statuses", "results", "tweets", "posts", "feed", "events")
NOTICES = frozenset(
    {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning", "disconnect"}
    | {"friends", "friends_str", "event", "direct_message", "errors", "meta", "info"}
)
MESSAGE_KEYS = frozenset(
    {"sender", "sender_id", "recipient_id", "dm_conversation_id", "dmConversation"}
    | {"message_create"}
)
TEXT_KEYS = frozenset({"text", "full_text", "content", "tweet"})


def _refuse_counts(_post: Json, _findings: Findings) -> None:
    raise BadRecord("counts of tweets, not the tweets themselves")


MESSAGE = Shape(
    "direct messages", lambda post: not MESSAGE_KEYS.isdisjoint(post), lambda *_: PRIVATE
)
NOTICE = Shape(
    "", lambda post: TEXT_KEYS.isdisjoint(post) and NOTICES & post.keys(), lambda *_: None
)
COUNTS = Shape("", lambda post: "tweet_count" in post and "start" in post, _refuse_counts)
SHAPES = (
    MESSAGE,
    twitter.V1,
    twitter.ZEESCHUIMER,
    twitter.GRAPHQL,
    twitter.SNSCRAPE,
    networks.MASTODON,
    networks.BLUESKY,
    networks.JETSTREAM,
    twitter.V2,
    native.EXPORT,
    COUNTS,
    NOTICE,
)


def shape_of(post: Any) -> Shape | None:
    if type(post) is dict:
        for shape in SHAPES:
            if shape.matches(post):
                return shape
    return None


def unwrap(value: Any) -> Iterable[Any]:
    """The posts in a list, a page or a response; or else the value itself."""
    if type(value) is list:
        return (post for item in value for post in _open_envelope(item))
    return _open_envelope(value)


def _open_envelope(value: Any) -> Iterable[Any]:
    if type(value) is not dict or "text" in value or "source_platform" in value:
        return (value,)
    for key in ENVELOPES:
        if type(posts := value.get(key)) is list:
            return posts
    data = value.get("data")
    if type(data) is list or dig(data, "id") is not None:
        return twitter.flatten_v2(value)
    if type(data) is dict:
        return twitter.timeline_posts(data)
    return (value,)


def first_posts(source: Source) -> Iterator[Any]:
    found = (value for value in islice(json_values(source), 50) if not isinstance(value, Rejected))
    return islice((post for _, value, _ in found for post in unwrap(value)), 50)


def holds_known_posts(source: Source) -> bool:
    """Whether the file starts like a format that we know. If not, it is read as a table."""
    shapes = [shape_of(post) for post in first_posts(source)]
    if None in shapes and set(shapes) <= {None, native.EXPORT}:
        return shapes.count(None) < shapes.count(native.EXPORT)
    return not shapes or any(shapes)


def read_documents(values: Iterable[Value | Rejected], findings: Findings) -> Iterator[Item]:
    for entry in values:
        if isinstance(entry, Rejected):
            yield entry
            continue
        where, value, text = entry
        for post in unwrap(value):
            try:
                if item := _read_post(post, findings):
                    yield item
            except BadRecord as error:
                yield reject(place(where), error, text)


def _read_post(post: Any, findings: Findings) -> Item | Skipped | None:
    shape = shape_of(post)
    if shape is None:
        if type(post) is not dict:
            raise BadRecord("not a post")
        if first(post, "text") is None:
            raise BadRecord("no text")
        shape = native.EXPORT
    item = shape.read(post, findings)
    if item:
        findings.formats[shape.name] = None
    return item
