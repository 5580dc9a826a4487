"""What goes into a summary."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Tweet:
    """A tweet. `None` means unknown; `retweet_of` is the id of the tweet that this one copies."""

    id: str
    text: str
    author: str | None = None
    followers: int | None = None
    retweets: int | None = None
    retweet_of: str | None = None
    created_at: datetime | None = None
    lang: str | None = None
