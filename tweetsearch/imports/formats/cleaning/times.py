"""Dates and times as files spell them. A time with no zone is UTC."""

import re
import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from summarizer.snowflakes import time_in_id

MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
MONTHS = {name: f"{number:02}" for number, name in enumerate(MONTH_NAMES, 1)}
ZONE_HOURS = {
    **{"UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2},
    **{"EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11},
    **{"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8},
}
OFFSETS = {zone: f"{hours:+03}00" for zone, hours in ZONE_HOURS.items()}
YEARS = range(2000, 2100)  # outside them a date is a placeholder or a broken clock
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
NO_YEAR = datetime(1, 1, 1, tzinfo=UTC)
DAY = 24 * 3600
MAX_OFFSET = 15 * 3600  # of a zone from UTC

ISO_DATE = re.compile(r"\d{4}-")
DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
NUMBER = re.compile(r"\d{5,}(?:[.,]\d+)?")
COMPACT = re.compile(r"\d{8}|\d{14}")  # 20240301, with or without a time
# dateutil reads GMT+2 as two hours behind, as POSIX does and people do not.
NOISE = re.compile(r"(?:GMT|UTC)(?=[+-]\d)|\(.*\)|[·\xa0\u202f]| - |^'")


def moment(value: object, day_first: bool | None = None) -> datetime | None:
    """The time in UTC, or None if it is unreadable, implausible or ambiguous."""
    if type(value) is not str:
        if not isinstance(value, int | float):
            return None
        value = str(value)
    return _moment(value, day_first) if len(value) <= 80 else None


@lru_cache(4096)  # each retweet repeats its original's time
def _moment(text: str, day_first: bool | None) -> datetime | None:
    try:
        parsed = _parse(text, day_first)
        if parsed.tzinfo is not UTC:
            parsed = parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, ArithmeticError, OSError):
        return None
    return parsed if parsed.year in YEARS else None


def _parse(text: str, day_first: bool | None) -> datetime:
    if len(text) in (28, 30) and text[13] == text[16] == ":" and (month := MONTHS.get(text[4:7])):
        zone = text[20:-5]  # Mon Dec 02 14:16:05 +0000 2019
        return datetime.fromisoformat(
            f"{text[-4:]}-{month}-{text[8:10]}T{text[11:19]}{OFFSETS.get(zone, zone)}"
        )
    if NUMBER.fullmatch(text) and not COMPACT.fullmatch(text):
        return _from_number(float(text.replace(",", ".")))
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _parse_freely(text, day_first)


def _from_number(number: float) -> datetime:
    if number < 100_000:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    while number > 1e11:  # milliseconds, microseconds or nanoseconds
        number /= 1000
    return datetime.fromtimestamp(number, UTC)


def _parse_freely(text: str, day_first: bool | None) -> datetime:
    orders = possible_orders(text)
    if len(orders) == 2 and day_first is None:
        raise ValueError(text)
    # dateutil would apply `dayfirst` to 2024/01/02 as well.
    swap = bool(day_first) if len(orders) == 2 else True in orders
    return parser.parse(NOISE.sub(" ", text), default=NO_YEAR, dayfirst=swap, tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> int:
    if offset is not None:
        return offset
    if name and name not in ZONE_HOURS:
        raise ValueError(name)
    return ZONE_HOURS[name or "UTC"] * 3600


def possible_orders(text: str) -> tuple[bool, ...]:
    """The values of `day_first` that fit a date like 01/02/2024; none if it makes no odds."""
    match = not ISO_DATE.match(text) and DAY_AND_MONTH.search(text[:80])
    if not match or (first := int(match[1])) == (second := int(match[3])):
        return ()
    return tuple(order for order, month in ((True, second), (False, first)) if month <= 12)


def checked_against_id(stated: datetime, tweet_id: str) -> datetime:
    """The id's time, where the stated one is the same moment on a local clock, or only its day."""
    exact = time_in_id(tweet_id)
    if exact is None or exact == stated or not x_time(tweet_id):
        return stated
    gap = (exact - stated).total_seconds()
    is_midnight = stated.hour == stated.minute == stated.second == 0
    if is_midnight and -MAX_OFFSET < gap < DAY + MAX_OFFSET:
        return exact
    # Zones differ by quarters of an hour, and spreadsheets drop the seconds.
    return exact if 840 < abs(gap) < MAX_OFFSET and (abs(gap) + 60) % 900 < 120 else stated


def x_time(tweet_id: str) -> datetime | None:
    """The time in an id. One that lies in the future shows that the id is not X's."""
    exact = time_in_id(tweet_id)
    return exact if exact and exact.timestamp() <= time.time() + DAY else None
