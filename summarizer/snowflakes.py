"""X's ids hold the time at which they were made."""

from datetime import UTC, datetime

EPOCH_MS = 1288834974657


def time_in_id(tweet_id: str) -> datetime | None:
    """The time held in the id of any tweet since November 2010."""
    if not (15 <= len(tweet_id) <= 19 and tweet_id.isdecimal()):
        return None
    return datetime.fromtimestamp(id_milliseconds(tweet_id) // 1000, UTC)


def id_milliseconds(tweet_id: str) -> int:
    return (int(tweet_id) >> 22) + EPOCH_MS
