"""A post as a file gave it: what readers produce, the store takes and exports print."""

from __future__ import annotations

import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import Any, NamedTuple

from summarizer.snowflakes import time_in_id
from summarizer.text.retweets import split_prefix
from tweetsearch.corpus import ids

MAX_ID_LENGTH = 300
MAX_NAME_LENGTH = 200
MAX_TEXT_LENGTH = 100_000
MAX_COUNT = 2**31 - 1
MAX_KEPT_COLUMNS = 20
MAX_COLUMN_NAME_LENGTH = 100
MAX_COLUMN_VALUE_LENGTH = 1000
MAX_DATE_ERROR = timedelta(days=5 * 365)  # a file may give the day on which it was collected


class Alternatives(NamedTuple):
    """What a table's row would give as its post's id, author and time with other columns."""

    ids: Sequence[str] = ()
    authors: Sequence[str] = ()
    times: Sequence[datetime] = ()


@dataclass(slots=True)
class Record:
    """One post, in plain text without NUL. `None` means that the file did not say.

    A retweet whose original has a known id carries it in `original`, with as much as the file
    told of it, and the retweet and like counts belong there. The retweet's own text is
    `RT @name: ` (where the name is known) and the original's text. A retweet with no such id has
    only that prefix.
    """

    id: str
    text: str
    author: str | None = None
    author_name: str | None = None
    created_at: datetime | None = None
    followers: int | None = None
    retweets: int | None = None
    likes: int | None = None
    lang: str | None = None
    reply_to: str | None = None
    reply_to_author: str | None = None
    quote_of: str | None = None
    links: tuple[str, ...] = ()
    original: Record | None = None
    extra: dict[str, str] = field(default_factory=dict)
    """The kept columns that have a value, keyed as the file's header spells them."""
    former_text: str | None = field(default=None, compare=False, repr=False)
    """The text before it was repaired, as earlier versions stored it and marked its removal."""
    first_seen: bool = field(default=False, compare=False)
    """Whether the id and the time are a copy's, since the author's own post is not known."""
    alternatives: Alternatives | None = field(default=None, compare=False, repr=False)
    """For a row without a platform's id. They serve to recognise it, and are never stored."""

    def as_json(self) -> dict[str, Any]:
        """The *tweet* object of the API and of exports."""
        return {
            "id": self.id,
            "text": self.text,
            "author": self.author,
            "created_at": iso(self.created_at),
            "followers": self.followers,
            "retweets": self.retweets,
            "lang": self.lang,
            "retweet_of": self.original.id if self.original else None,
            "author_name": self.author_name,
            "likes": self.likes,
            "reply_to": self.reply_to,
            "reply_to_author": self.reply_to_author,
            "quote_of": self.quote_of,
            "links": list(self.links),
            "original": self.original.as_json() if self.original else None,
            "extra": self.extra,
        }

    @classmethod
    def from_json(cls, tweet: dict[str, Any]) -> Record:
        """Undo `as_json`."""
        values = {name: value for name, value in tweet.items() if name != "retweet_of"}
        values["created_at"] = tweet["created_at"] and datetime.fromisoformat(tweet["created_at"])
        values["links"] = tuple(tweet["links"])
        values["original"] = tweet["original"] and cls.from_json(tweet["original"])
        return cls(**values)

    def unwrapped(self) -> Record:
        """The post itself: for a retweet, as much of the original as it shows."""
        if self.original:
            return self.original
        author, text = split_prefix(self.text)
        if author:
            return Record(
                self.id,
                text,
                author=author,
                created_at=self.created_at,
                retweets=self.retweets,
                lang=self.lang,
                links=self.links,
                extra=self.extra,
                first_seen=True,
            )
        return self

    def made_up_ids(
        self, authors: Iterable[str] = (), times: Iterable[datetime | None] = ()
    ) -> set[str]:
        """The ids that it gets with any of its row's authors and times, or these, or none."""
        row = self.alternatives or Alternatives()
        readings = product(
            {None, self.author, self.author_name, *row.authors, *authors},
            {None, self.created_at, *row.times, *times},
        )
        return {ids.made_up_id(self.former_text or self.text, *each) for each in readings}

    @property
    def text_hash(self) -> str:
        """Tells apart the tweets that have one id in different collections."""
        return f"{zlib.crc32(self.unwrapped().text.encode()):08x}"

    @property
    def url(self) -> str | None:
        """The address of the post on its platform, where the id allows."""
        if self.id.isascii() and self.id.isdigit() and ids.is_from_platform(self.id):
            return f"https://x.com/i/status/{self.id}" if self._id_fits_x() else None
        if bluesky := re.fullmatch(r"at://([\w:.-]+)/app\.bsky\.feed\.post/(\w+)", self.id):
            return f"https://bsky.app/profile/{bluesky[1]}/post/{bluesky[2]}"
        return self.id if re.fullmatch(r"https?://[^\s<>]+", self.id) else None

    def _id_fits_x(self) -> bool:
        """The readers date every post that X's id dates. Other platforms' ids are years off."""
        in_id = time_in_id(self.id)
        return not in_id or bool(self.created_at and abs(self.created_at - in_id) < MAX_DATE_ERROR)


def column_key(name: str) -> str:
    """A kept column's name as a query spells it: `Route name` is `route_name`."""
    return "_".join(re.findall(r'[^\s_:()"“”„«»]+', unicodedata.normalize("NFC", name.lower())))


def iso(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None
