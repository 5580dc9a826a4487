"""Which tweet an id names.

A platform's id names one tweet everywhere. So does one that starts with `~`, which a reader made
up from the post. But many files number their rows 1, 2, 3…, so a row number names a tweet only
together with its text. A collection's second tweet with row number 5 is stored as `5~digest`.
"""

from zlib import crc32


def is_row_number(tweet_id: str) -> bool:
    """Too short to be a platform's: tweets passed eight digits in 2007."""
    return len(tweet_id) <= 8 and tweet_id.isdigit()


def is_local(tweet_id: str) -> bool:
    """Whether the same id may name another tweet in another collection."""
    return is_row_number(as_read(tweet_id))


def is_from_platform(tweet_id: str) -> bool:
    return not tweet_id.startswith("~") and not is_local(tweet_id)


def as_read(tweet_id: str) -> str:
    """The id that the file gave: `5` for `5~digest`."""
    number = tweet_id.partition("~")[0]
    return number if is_row_number(number) else tweet_id


def across_collections(tweet_id: str, text: str) -> str:
    """An id that no other tweet has anywhere. Row numbers keep their order, which breaks ties."""
    return f"{tweet_id}{crc32(text.encode()):010}" if is_row_number(tweet_id) else tweet_id


def author_did(tweet_id: str) -> str | None:
    """The permanent name of a Bluesky post's account, whose handle a file may not give."""
    return tweet_id.split("/")[2].lower() if tweet_id.startswith("at://did:") else None
