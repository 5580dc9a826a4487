"""Which tweet an id names.

A platform's id names one tweet everywhere. So does one that starts with `~`, which a reader made
up from the post. But many files number their rows 1, 2, 3…, so a row number names a tweet only
together with its text. A collection's second tweet with row number 5 is stored as `5~digest`.
"""

from datetime import datetime
from hashlib import blake2b
from unicodedata import normalize
from zlib import crc32


def is_row_number(tweet_id: str) -> bool:
    """Too short to be a platform's: tweets passed eight digits in 2007."""
    return len(tweet_id) <= 8 and tweet_id.isdigit()


def is_local(tweet_id: str) -> bool:
    """Whether the same id may name another tweet in another collection."""
    return is_row_number(as_read(tweet_id))


def is_from_platform(tweet_id: str) -> bool:
    return tweet_id[:1] not in ("", "~") and not is_local(tweet_id)


def as_read(tweet_id: str) -> str:
    """The id that the file gave: `5` for `5~digest`."""
    number = tweet_id.partition("~")[0]
    return number if is_row_number(number) else tweet_id


def across_collections(tweet_id: str, text: str) -> str:
    """An id that no other tweet has anywhere. Row numbers keep their order, which breaks ties."""
    return f"{tweet_id}{crc32(text.encode()):010}" if is_row_number(tweet_id) else tweet_id


def made_up_id(text: str, author: str | None, moment: datetime | None, hint: str = "") -> str:
    """An id that depends on what the post is, not on where it stands or how it was saved."""
    second = str(int(moment.timestamp())) if moment else ""
    parts = (" ".join(text.split()), (author or "").lower(), second, hint)
    return "~" + blake2b(normalize("NFC", "\0".join(parts)).encode(), digest_size=10).hexdigest()


def account_key(tweet_id: str, author: str | None) -> str | None:
    """The name that a post's account has in every file, where its handle may not be that.

    For Bluesky it is the DID. A Mastodon server leaves its own name off its accounts' handles.
    """
    if tweet_id.startswith("at://did:"):
        return tweet_id.split("/")[2].lower()
    if author and "@" not in author and tweet_id.startswith(("https://", "http://")):
        return f"{author}@{tweet_id.split('/')[2]}".lower()
    return author and author.lower()
