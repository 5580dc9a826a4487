"""What each `name:value` of the query language means."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from tweetsearch.corpus import tokens
from tweetsearch.corpus.conditions import And, Compare, Condition, Not, Or, Phrase
from tweetsearch.corpus.records import MAX_COUNT

KINDS = {
    "retweet": "is:retweet",
    "retweets": "is:retweet",
    "nativeretweets": "is:retweet",
    "reply": "is:reply",
    "replies": "is:reply",
    "link": "is:link",
    "links": "is:link",
}


def _kind(value: str) -> Condition:
    if value.lower() not in KINDS:
        raise ValueError("choose retweets, replies or links.")
    return Phrase((KINDS[value.lower()],))


def _moment(value: str) -> datetime:
    try:
        moment = datetime.fromisoformat(value.upper().removesuffix("_UTC"))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(
            "write a date as 2024-03-12, or with a time as 2024-03-12T18:30."
        ) from None


def _count(value: str) -> int:
    if not re.fullmatch(r"[0-9]+|[0-9]{1,3}(,[0-9]{3})+", value):
        raise ValueError("write a whole number, such as 100.")
    return min(int(value.replace(",", "")), MAX_COUNT)


def linking_to(value: str) -> Condition:
    if short := re.fullmatch(r"(?:https?://)?(t\.co/\w+)", value, re.IGNORECASE):
        # The index leaves out the random part of these.
        return And((Phrase(("is:link",)), Compare("text__icontains", short[1])))
    if not (parts := tokens.link_parts(value)):
        raise ValueError("give part of an address, such as example.org.")
    return Phrase(tuple(parts))


def _language(value: str) -> Condition:
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]+)*", code := value.lower()):
        raise ValueError("use a language code, such as en.")
    return Or((Compare("lang__iexact", code), Compare("lang__istartswith", f"{code}-")))


OPERATORS: dict[str, Callable[[str], Condition]] = {
    "from": lambda value: Compare("author__key", value.removeprefix("@").lower()),
    "to": lambda value: Phrase((tokens.addressed_to(value.removeprefix("@")),)),
    "retweets_of": lambda value: Phrase((tokens.retweet_of(value.removeprefix("@")),)),
    "lang": _language,
    "url": linking_to,
    "since": lambda value: Compare("created_at__gte", _moment(value)),
    "until": lambda value: Compare("created_at__lt", _moment(value)),
    "min_retweets": lambda value: Compare("retweets__gte", _count(value)),
    "min_faves": lambda value: Compare("likes__gte", _count(value)),
    "min_followers": lambda value: Compare("followers__gte", _count(value)),
    "filter": _kind,
    "is": _kind,
    "has": _kind,
    "exclude": lambda value: Not(_kind(value)),
}
# X has these, and tweet files lack what they need. Any other `name:value` is plain text.
UNSUPPORTED = (
    "bio bio_location bio_name bounding_box card_name context conversation_id entity geocode "
    "in_reply_to_tweet_id include list max_id min_replies near place place_country point_radius "
    "quoted_tweet_id quoted_user_id sample since_id since_time source until_time within "
    "within_time"
).split()
NAMES = [*OPERATORS, *UNSUPPORTED]


def operator(name: str, value: str) -> Condition:
    if name not in OPERATORS:
        raise ValueError("this operator cannot be used here. Quote it to search for its words.")
    if not value:
        raise ValueError("a value must follow the colon, with no space.")
    return OPERATORS[name](value)
