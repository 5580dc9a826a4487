"""What a user can tell the readers about a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

FIELDS = {
    "text": "Text",
    "id": "Tweet id",
    "author": "Author's handle",
    "author_name": "Author's name",
    "created_at": "Date and time",
    "followers": "Followers",
    "retweets": "Retweets",
    "likes": "Likes",
    "lang": "Language",
    "retweet_of": "Id of the retweeted tweet",
    "reply_to": "Id of the tweet replied to",
    "reply_to_author": "Handle replied to",
    "quote_of": "Id of the quoted tweet",
    "links": "Links",
}
# What receipts call the fields whose absence they mention.
SIGNALS = {
    "author": "authors",
    "created_at": "dates",
    "followers": "follower counts",
    "retweets": "retweet counts",
}


@dataclass(frozen=True)
class ReadOptions:
    """`mapping` gives a field its column, by name or by number from 1; "" means no column.

    `keep` names further columns, whose values go into `Record.extra`.
    """

    mapping: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    encoding: str | None = None
    keep: tuple[str, ...] = ()
