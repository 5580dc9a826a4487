"""The names that tools and people give to the columns of each field."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from tweetsearch.imports.formats.cleaning.own_columns import key, position

# The usual names of each field, best first. Past FIELDS come those that only tools write.
NAMES = {
    "text": "full_text extended_tweet.full_text text_raw text tweet_text tweet rawContent"
    " content tweet_content post_text status_text hit_sentence tweets",
    "id": "id_str tweet_id status_id post_id id ids uri",
    "author": "author.username user_screen_name screen_name from_user from_user_name handle"
    " author_handle user_handle twitter_handle author_screen_name user.username username author"
    " user account account.acct acct",
    "author_name": "author.name from_user_realname author_fullname display_name user.displayname"
    " full_name name user_name",
    "created_at": "created_at tweet_created tweet_created_at unix_timestamp datetime timestamp"
    " date_created posted_at tweet_date date created posted published time",
    "followers": "author.public_metrics.followers_count user_followers_count followers_count"
    " from_user_followercount author_followers user_followers follower_count followers",
    "retweets": "public_metrics.retweet_count retweet_count retweets_count repost_count retweets"
    " reposts nretweets rts renote_count",
    "likes": "public_metrics.like_count favorite_count like_count likes_count favorites likes"
    " favourites nlikes attitudes_count",
    "lang": "lang language language_guess tweet_language",
    "retweet_of": "retweet_of referenced_tweets.retweeted.id retweet_status_id"
    " retweeted_status_id_str retweeted_status_id",
    "reply_to": "referenced_tweets.replied_to.id in_reply_to_status_id_str in_reply_to_status_id"
    " reply_to_status_id in_reply_to_tweet_id reply_to in_response_to_tweet_id parent_tweet_id",
    "reply_to_author": "reply_to_author in_reply_to_screen_name reply_to_screen_name"
    " in_reply_to_username replied_author to_user_name replyToSN",
    "quote_of": "quote_of referenced_tweets.quoted.id quoted_status_id_str quoted_status_id"
    " quote_tweet_id quote_url",
    "links": "links urls_expanded_url expanded_urls entities.urls entities_str urls outlinks",
    "clock": "time",
    "zone": "timezone",
    "address": "status_url tweet_url permalink link url",
    "original_author": "retweet_screen_name retweeted_username retweeted_user"
    " retweet_or_quote_screen_name retweeted_status.user.screen_name",
    "original_text": "retweet_text retweeted_status.text_raw",
    "original_name": "retweet_name",
    "original_followers": "retweet_followers_count",
    "original_likes": "retweet_favorite_count",
    "kind": "tweet_type sourcetweet_type",
    "kind_id": "retweet_or_quote_id sourcetweet_id",
    "references": "referenced_tweets",
    "protected": "protected author.protected user_protected",
    "recipient": "recipient recipient_id recipient_screen_name dm_conversation_id",
}
SENTIMENT140 = ["target", "id", "date", "query", "user", "text"]


@dataclass(frozen=True)
class Layout:
    """A tool's table: the columns that give it away, and where it departs from NAMES."""

    name: str
    marks: str
    names: dict[str, str] = field(default_factory=dict)
    escaped: bool = True


TWARC = Layout("twarc-csv", "author.username")
OWN = Layout("TweetSearch CSV", "author_name retweet_of reply_to url", escaped=False)
LAYOUTS = (
    OWN,
    TWARC,
    Layout("twarc json2csv", "parsed_created_at"),
    Layout("rtweet", "status_id screen_name"),
    Layout(
        "twint",
        "tweet username conversation_id",
        {"reply_to": "", "retweet_of": "retweet_id"},
    ),
    Layout("TAGS", "id_str from_user", {"clock": ""}),
    Layout("DMI-TCAT", "from_user_name", {"clock": ""}, escaped=False),
    Layout("4CAT", "thread_id body", {"text": "body"}),
    Layout("X archive (classic)", "tweet_id retweeted_status_id"),
    Layout("Sentiment140", "target date user"),
    Layout("Kaggle (gpreda)", "user_name user_followers"),
    Layout("Kaggle (airline sentiment)", "tweet_id airline_sentiment"),
    Layout("NodeXL", "vertex_1 vertex_2", {"author": NAMES["author"] + " vertex_1"}),
    Layout("table", ""),
)


@cache
def _keys(names: str) -> list[str]:
    return [key(name) for name in names.split()]


KEYS = {name: _keys(names) for name, names in NAMES.items()}
KNOWN = frozenset(each for keys in KEYS.values() for each in keys) | {"visibility"}


def layout_of(columns: Sequence[str]) -> Layout:
    keys = set(map(key, columns))
    if not any("." in column for column in columns):  # `author_username` is anybody's name
        keys -= set(_keys(TWARC.marks))
    return next(each for each in LAYOUTS if keys.issuperset(_keys(each.marks)))


def named(columns: Sequence[str]) -> dict[str, list[int]]:
    """For each field, the positions of the columns that have one of its names, best first."""
    positions = defaultdict(list)
    for at, column in enumerate(columns):
        positions[key(column)].append(at)
    names = KEYS | {name: _keys(each) for name, each in layout_of(columns).names.items()}
    return {
        name: list(dict.fromkeys(at for each in keys for at in positions.get(each, ())))
        for name, keys in names.items()
    }


def locate(column: str, columns: Sequence[str]) -> int | None:
    """The position of a column that the user named or numbered."""
    if (named := position(column, columns)) is not None:
        return named
    numbers = [str(number) for number in range(1, len(columns) + 1)]
    return numbers.index(column) if column in numbers else None
