"""Tweet ids and handles, as people paste them when they want something removed."""

import re
from urllib.parse import parse_qsl

from tweetsearch.corpus.ids import is_local
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import MAX_ID_LENGTH
from tweetsearch.corpus.removing import removal
from tweetsearch.wording import printable

X = r"(?:https?://)?(?:\w+\.)?(?:x|twitter)\.com"
X_PAGES = "(?:home|search|explore|notifications|messages|settings|login|hashtag|i)"
BLUESKY = r"(?:https?://)?bsky\.app/profile/([\w:.-]+)"
MASTODON = r"https?://([\w.:-]+)/(?:@|users/)([\w.-]+)"
END = r"/?(?:[?#].*)?"
TWEET_ADDRESSES = {
    rf"{X}/.*?/status(?:es)?/(\d+).*": r"\1",
    rf"{BLUESKY}/post/(\w+){END}": r"at://\1/app.bsky.feed.post/\2",
    rf"{MASTODON}/(\d+){END}": r"https://\1/users/\2/statuses/\3",
}
# These addresses name the account in another way than a stored id may.
POSTS_BY_ACCOUNT = {
    rf"{BLUESKY}/post/(\w+){END}": r"\1 \2",
    rf"{MASTODON}/(\d+){END}": r"\2@\1 \3",
}
SITE_LINK = re.compile(r"(?:https?://\S+?)?/(?:search|api)(?:/[\w.]+)?\?([^#]+)(?:#.*)?")
PROFILE_ADDRESSES = {
    rf"{X}/(?!{X_PAGES}\b)@?(\w+)(?:/(?:with_replies|media|likes|highlights))?{END}": r"\1",
    rf"{BLUESKY}{END}": r"\1",
    rf"{MASTODON}{END}": r"\2@\1",
}
# X's name, Bluesky's domain or DID, and Mastodon's name@server.
HANDLE = re.compile(r"\w+(?:[.-]+\w+)*(?:@[\w-]+(?:\.[\w-]+)+)?|did:[a-z]+:[\w.:%-]+", re.ASCII)
TWEET_ID = re.compile(r"[\w~-]*\d[\w~-]*|at://\S+|https?://(?!t\.co/)[^/\s]+/\S+")


class NotAnIdentifier(ValueError):
    pass


def tweet_in(
    text: str, collection: Collection | None = None, text_hash: str = ""
) -> tuple[str, Collection | None]:
    """A tweet's id and, if anything shows it, the collection whose row number that is."""
    if link := SITE_LINK.fullmatch(text.strip()):
        query = dict(parse_qsl(link[1]))
        text, text_hash = query.get("id") or query.get("group", ""), query.get("text_hash", "")
        name = printable(query.get("collection", ""))
        collection = collection or Collection.objects.named(name).first()
    tweet_id = _tweet_id_in(text)
    if not (text_hash and is_local(tweet_id)):
        return tweet_id, collection
    for tweet in Tweet.objects.filter(external_id=tweet_id).for_records():
        if tweet.record().text_hash == text_hash:
            return tweet_id, tweet.collection
    raise NotAnIdentifier("That tweet is not stored any more.")


def _tweet_id_in(text: str) -> str:
    """An id that is bare, from our CSV files or in its address. A stored one may be any text."""
    text = text.strip()
    tweet_id = _from_address(text, TWEET_ADDRESSES) or text.removeprefix("ID_")
    if _from_address(text, PROFILE_ADDRESSES):
        raise NotAnIdentifier("That is an account's address, not a tweet's. It needs --account.")
    if not (_is_plain(tweet_id) and (TWEET_ID.fullmatch(tweet_id) or removal.find_tweet(tweet_id))):
        raise NotAnIdentifier("That is not a tweet's id or address.")
    account, _, key = (_from_address(text, POSTS_BY_ACCOUNT) or "").partition(" ")
    return (key and removal.find_post_of(account, key)) or tweet_id


def handle_in(text: str) -> str:
    """A handle that is bare or in its profile's address. A stored author may be any text."""
    text = text.strip()
    handle = _from_address(text, PROFILE_ADDRESSES) or text.removeprefix("@")
    if _from_address(text, TWEET_ADDRESSES):
        raise NotAnIdentifier("That is a tweet's address, not an account's. It needs --tweet.")
    if not (_is_plain(handle) and (HANDLE.fullmatch(handle) or removal.find_account(handle))):
        raise NotAnIdentifier("That is not an id or a handle. Give one account, as in @name.")
    return handle


def _from_address(text: str, addresses: dict[str, str]) -> str | None:
    for pattern, template in addresses.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return found.expand(template)
    return None


def _is_plain(text: str) -> bool:
    return 0 < len(text) <= MAX_ID_LENGTH and printable(text) == text
