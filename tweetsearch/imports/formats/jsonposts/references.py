"""What a post's file, or one beside it, says of it: that it was deleted, or what a number names.

That may come later than the post, so such files are looked through before their posts are read.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.jsonposts import bluesky, mastodon
from tweetsearch.imports.formats.jsonposts.envelopes import posts_in
from tweetsearch.imports.formats.jsonposts.parsing import json_values
from tweetsearch.imports.formats.jsonposts.shapes import Json, dig, first, objects
from tweetsearch.imports.formats.outcomes import UNAVAILABLE, Skipped
from tweetsearch.imports.formats.unpacking.sources import Source


class References:
    """`top` are the file's first posts, which show whether it needs looking through."""

    def __init__(self, source: Source, top: list[Any]) -> None:
        posts, is_new = list(objects(top)), not source.findings.is_looked_through
        self.deleted, self.addresses = source.findings.deleted, source.findings.addresses
        self.has_statuses = any(map(mastodon.STATUS.matches, posts))
        if is_new and any(map(_is_streamed, posts)):
            self.deleted.update(_deletions(source))
        if is_new and self.has_statuses:
            for post in _posts(source):
                self._note_numbers(post)
                self.note_addresses(post)

    def _note_numbers(self, post: Json) -> None:
        """A Mastodon status names others by its server's numbers, but their ids are addresses."""
        for status in objects([post, post.get("reblog")]):
            for number in (status.get("in_reply_to_id"), dig(status, "quote.quoted_status_id")):
                if key := values.reference(number):
                    self.addresses.setdefault(key, None)

    def note_addresses(self, post: Any) -> None:
        """Only the numbers named so far are held, so the reading itself must note earlier posts."""
        for status in objects([post, dig(post, "reblog")]):
            if (key := values.spelled_id(status.get("id"))) in self.addresses:
                self.addresses[key] = values.reference(first(status, "uri url"))

    def applied_to(self, record: Record, post: Json) -> Record | Skipped:
        if not (self.deleted or self.addresses):
            return record
        for each in filter(None, (record, record.original)):
            if each.id in self.deleted and not _is_later(post, self.deleted[each.id]):
                return UNAVAILABLE
            each.reply_to = self.addresses.get(each.reply_to or "") or each.reply_to
            each.quote_of = self.addresses.get(each.quote_of or "") or each.quote_of
        return record


def _is_streamed(post: Json) -> bool:
    return bool("timestamp_ms" in post or "delete" in post or bluesky.JETSTREAM.matches(post))


def _deletions(source: Source) -> Iterator[tuple[str, datetime | None]]:
    """The ids of deleted posts, each with the time if the id can be used again."""
    for line in _posts(source, containing="delete"):
        if tweet_id := first(line, "delete.status.id_str delete.status.id"):
            yield str(tweet_id), None
        elif uri := bluesky.changed_post(line, "delete"):
            yield uri, bluesky.event_time(line)


def _is_later(post: Json, deleted_at: datetime | None) -> bool:
    """Some Bluesky apps edit a post by deleting it and creating it again."""
    return bool(deleted_at and (made_at := bluesky.event_time(post)) and made_at > deleted_at)


def _posts(source: Source, containing: str = "") -> Iterator[Json]:
    entries = posts_in(json_values(source, containing))
    return (each[1] for each in entries if isinstance(each, tuple) and type(each[1]) is dict)
