"""What each `name:value` of the query language means."""

import re
from collections.abc import Callable, Collection
from datetime import UTC, datetime

from summarizer.text.languages import canonical
from tweetsearch.corpus.finding.conditions import (
    And,
    Compare,
    Condition,
    InGroup,
    Not,
    OneOf,
    Or,
    Phrase,
    Retweeted,
)
from tweetsearch.corpus.indexing import tokens
from tweetsearch.corpus.records import MAX_COUNT, column_key

COLUMN, CODE = "col.", "code."
RETWEET = Phrase(("is:retweet",))
KINDS: dict[str, Condition] = {
    **dict.fromkeys(["retweet", "retweets", "nativeretweets", "repost", "reposts"], RETWEET),
    **dict.fromkeys(["reply", "replies"], Phrase(("is:reply",))),
    **dict.fromkeys(["link", "links"], Phrase(("is:link",))),
    **dict.fromkeys(["quote", "quotes"], Not(OneOf("quote_of", ("",)))),
    "hashtags": Phrase(("#",), prefix=True),
    "mentions": Phrase(("@",), prefix=True),
    "cashtags": Phrase(("$",), prefix=True),
}


def _kind(value: str) -> Condition:
    if value.lower() not in KINDS:
        raise ValueError(
            "choose retweets, replies or links, or else quotes, hashtags, mentions or cashtags."
        )
    return KINDS[value.lower()]


def moment(value: str) -> datetime:
    try:
        given = datetime.fromisoformat(value.upper().removesuffix("_UTC"))
        return given.astimezone(UTC) if given.tzinfo else given.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(
            "write a date as 2024-03-12, or with a time as 2024-03-12T18:30."
        ) from None


def _unix_time(value: str) -> datetime:
    if not re.fullmatch(r"[0-9]{1,10}", value):
        raise ValueError("write the seconds since 1970, such as 1710201600.")
    return datetime.fromtimestamp(int(value), UTC)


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
    if not re.fullmatch(r"[a-z]{2,3}", code := canonical(value)):
        raise ValueError("use a language code, such as en.")
    return OneOf("language", (code, "") if code == "und" else (code,))


def _from(value: str) -> Condition:
    return OneOf("author", (value.removeprefix("@").lower(),))


def _retweets_of(value: str) -> Condition:
    return Phrase((tokens.retweet_of(value.removeprefix("@")),))


def _audience(value: str) -> Condition:
    own = And((Compare("followers__gte", _count(value)), Not(RETWEET)))
    return Or((own, Compare("original__followers__gte", _count(value))))


OPERATORS: dict[str, Callable[[str], Condition]] = {
    "from": _from,
    "to": lambda value: Phrase((tokens.addressed_to(value.removeprefix("@")),)),
    "retweets_of": _retweets_of,
    "by": lambda value: Or((And((_from(value), Not(RETWEET))), _retweets_of(value))),
    "lang": _language,
    "url": linking_to,
    "since": lambda value: Compare("created_at__gte", moment(value)),
    "until": lambda value: Compare("created_at__lt", moment(value)),
    "since_time": lambda value: Compare("created_at__gte", _unix_time(value)),
    "until_time": lambda value: Compare("created_at__lt", _unix_time(value)),
    "min_retweets": lambda value: Compare("retweets__gte", _count(value)),
    "min_faves": lambda value: Compare("likes__gte", _count(value)),
    "min_followers": lambda value: Compare("followers__gte", _count(value)),
    "min_shares": lambda value: Retweeted(_count(value)),
    "min_audience": _audience,
    "retweets_of_tweet_id": lambda value: OneOf("original__external_id", (value,)),
    "quotes_of_tweet_id": lambda value: OneOf("quote_of", (value,)),
    "in_reply_to_tweet_id": lambda value: OneOf("reply_to", (value,)),
    "filter": _kind,
    "exclude": lambda value: Not(_kind(value)),
}
# X has renamed many, and its site and its APIs differ.
SYNONYMS = {
    synonym: name
    for name, synonyms in {
        "filter": "is has",
        "min_faves": "min_likes",
        "min_retweets": "min_reposts",
        "retweets_of": "reposts_of retweets_of_user",
        "retweets_of_tweet_id": "retweets_of_status_id reposts_of_tweet_id",
        "quotes_of_tweet_id": "quoted_tweet_id",
        "in_reply_to_tweet_id": "in_reply_to_status_id",
    }.items()
    for synonym in synonyms.split()
}
# These look at each tweet as it was posted. A card shows a retweet's original instead.
ON_CARDS = {"from": "by", "min_retweets": "min_shares", "min_followers": "min_audience"}
# X has these, and tweet files lack what they need. Any other `name:value` is plain text.
UNSUPPORTED = (
    "bio bio_location bio_name bounding_box card_name context conversation_id entity "
    "followers_count following_count geocode include list listed_count max_id min_replies near "
    "place place_country point_radius quoted_user_id sample since_id source tweets_count "
    "url_contains url_description url_title within within_time"
).split()
NAMES = [*OPERATORS, *SYNONYMS, *UNSUPPORTED]


def name_and_value(term: str) -> tuple[str, str]:
    """An operator's usual name, and its value without quotes."""
    name, _, value = term.partition(":")
    return SYNONYMS.get(name.lower(), name.lower()), value.strip('"').strip()


def operator(term: str, columns: Collection[str] | None) -> Condition:
    name, value = name_and_value(term)
    if name not in OPERATORS and not name.startswith((COLUMN, CODE)):
        raise ValueError("this operator cannot be used here. Quote it to search for its words.")
    if not value:
        raise ValueError("a value must follow the colon, with no space.")
    if name in OPERATORS:
        return OPERATORS[name](value)
    is_any = term.partition(":")[2] == "*"
    if name.startswith(CODE):
        return InGroup(column_key(name), None if is_any else label_key(value))
    key = column_key(name.removeprefix(COLUMN))
    if columns is not None and key not in columns:
        known = ", ".join(COLUMN + each for each in columns)
        advice = f"There are: {known}." if known else "None was kept when these were loaded."
        raise ValueError(f"there is no such column. {advice}")
    if is_any:
        return Phrase((tokens.column_token(key),), prefix=True)
    return Phrase((tokens.column_token(key, value),))


def label_key(label: str) -> str:
    """What the spellings of a group's label share."""
    return tokens.value_key(label.replace("_", " "))


def column_term(name: str, value: str) -> str:
    """The query for a value of a kept column. Values with the same `value_key` are one."""
    return f"{COLUMN}{column_key(name)}:{quoted(value)}"


def quoted(value: str) -> str:
    """A value as it is written after an operator's colon."""
    bare = " ".join(value.translate(tokens.WITHOUT_QUOTES).split())
    return bare if re.fullmatch(r"[\w.@-]+", bare) else f'"{bare}"'
