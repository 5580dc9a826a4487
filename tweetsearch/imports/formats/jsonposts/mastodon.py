"""Mastodon: statuses from the API, and the ActivityPub outbox of an account's archive."""

import re
from typing import Any

from tweetsearch.corpus.records import MAX_TEXT_LENGTH, Record
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.markup import from_html
from tweetsearch.imports.formats.cleaning.posts import TOO_LONG, attach
from tweetsearch.imports.formats.jsonposts.shapes import Json, Shape, dig, first, from_paths
from tweetsearch.imports.formats.outcomes import PRIVATE, BadRecord, Findings, Skipped

STATUS_PATHS = {
    "id": "uri url id",
    "author": "account.acct account.username",
    "author_name": "account.display_name",
    "created_at": "created_at",
    "followers": "account.followers_count",
    "retweets": "reblogs_count",
    "likes": "favourites_count",
    "lang": "language",
    "reply_to": "in_reply_to_id",
    "quote_of": "quote.quoted_status.uri quote.quoted_status_id",
}
NOTE_PATHS = {
    "id": "id",
    "created_at": "published",
    "retweets": "shares.totalItems",
    "likes": "likes.totalItems",
    "reply_to": "inReplyTo",
    "quote_of": "quote quoteUri",
}
OPEN_TO_ALL = (None, "public", "unlisted")
EVERYONE = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
BARE_BOOST = Skipped("boost of a post that is not in the file")
PROFILE = re.compile(r"https?://([^/]+)/(?:@|users/)([^/]+)")

OUTSIDE_LINK = re.compile(r'<a (?![^<>]*class="[^"<>]*(?:mention|hashtag))[^<>]*?href="([^"<>]+)"')
# "RE: <link>", which the server adds to a quote for apps that cannot show one.
QUOTE_MARKER = re.compile(r'<(p|span) class="[^"<>]{0,99}quote-inline.{0,3000}?</a>\s*</\1>', re.S)


def read_status(status: Json, findings: Findings) -> Record | Skipped:
    if any(dig(status, at) not in OPEN_TO_ALL for at in ("visibility", "reblog.visibility")):
        return PRIVATE
    record = _record(status, STATUS_PATHS, status.get("spoiler_text"), findings)
    if type(boosted := status.get("reblog")) is dict:
        return attach(record, _record(boosted, STATUS_PATHS, boosted.get("spoiler_text"), findings))
    return record


def read_activity(activity: Json, findings: Findings) -> Record | Skipped:
    note = activity.get("object", activity)
    if not _is_public(activity) or (type(note) is dict and "to" in note and not _is_public(note)):
        return PRIVATE
    if activity.get("type") == "Announce":
        return BARE_BOOST
    if type(note) is not dict:
        raise BadRecord("no text")
    profile = PROFILE.match(str(note.get("url"))) or PROFILE.match(str(note.get("attributedTo")))
    languages = note["contentMap"] if type(note.get("contentMap")) is dict else ()
    return _record(
        note,
        NOTE_PATHS,
        note.get("summary"),
        findings,
        author=profile and f"{profile[2]}@{profile[1]}",
        lang=next(iter(languages), None),
    )


def _is_public(item: Json) -> bool:
    audiences = (item.get(key) for key in ("to", "cc"))
    return any(
        each in EVERYONE for one in audiences for each in (one if type(one) is list else [one])
    )


def _record(
    post: Json, paths: dict[str, str], warning: object, findings: Findings, **known: Any
) -> Record:
    content = post.get("content")
    if type(content) is not str:
        raise BadRecord("no text")
    if len(content) > 2 * MAX_TEXT_LENGTH:
        raise BadRecord(TOO_LONG)
    if first(post, "quote quoteUri"):
        content = QUOTE_MARKER.sub("", content, count=1)
    text = from_html(content)
    if warning and type(warning) is str:
        text = f"{warning}\n{text}"
    links = [values.unescape(link) for link in OUTSIDE_LINK.findall(content)]
    return from_paths(
        post, paths, findings, escaped=False, dated_by_id=False, text=text, links=links, **known
    )


def _is_activity(item: Json) -> bool:
    """Of any type: as an unknown table, it would be read without regard to its audience."""
    return ("actor" in item and "object" in item and "to" in item) or "attributedTo" in item


def _is_status(item: Json) -> bool:
    is_trimmed = "content" in item and dig(item, "account.acct")
    return "account" in item and ("reblogs_count" in item or bool(is_trimmed))


STATUS = Shape("Mastodon", _is_status, read_status)
ACTIVITY = Shape("Mastodon archive", _is_activity, read_activity)
