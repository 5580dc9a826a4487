"""Tweet ids and handles, as people paste them when they want something removed."""

import re

from tweetsearch.corpus.removing import removal
from tweetsearch.wording import printable

X = r"(?:https?://)?(?:\w+\.)?(?:x|twitter)\.com"
X_PAGES = "(?:home|search|explore|notifications|messages|settings|login|hashtag|i)"
BLUESKY = r"(?:https?://)?bsky\.app/profile/([\w:.-]+)"
END = r"/?(?:[?#].*)?"
TWEET_ADDRESSES = {
    rf"{X}/.*?/status(?:es)?/(\d+).*": r"\1",
    rf"{BLUESKY}/post/(\w+){END}": r"at://\1/app.bsky.feed.post/\2",
}
PROFILE_ADDRESSES = {
    rf"{X}/(?!{X_PAGES}\b)@?(\w+)(?:/(?:with_replies|media|likes|highlights))?{END}": r"\1",
    rf"{BLUESKY}{END}": r"\1",
    rf"https?://([\w.-]+)/@([\w.-]+){END}": r"\2@\1",  # Mastodon
}
# X's name, Bluesky's domain or DID, and Mastodon's name@server.
HANDLE = re.compile(r"\w+(?:[.-]+\w+)*(?:@[\w-]+(?:\.[\w-]+)+)?|did:[a-z]+:[\w.:%-]+", re.ASCII)
TWEET_ID = re.compile(r"[\w~-]*\d[\w~-]*|at://\S+|https?://(?!t\.co/)[^/\s]+/\S+")


class NotAnIdentifier(ValueError):
    pass


def tweet_id_in(text: str) -> str:
    """An id that is bare, from our CSV files or in its address. A stored one may be any text."""
    text = text.strip()
    tweet_id = _from_address(text, TWEET_ADDRESSES) or text.removeprefix("ID_")
    if _from_address(text, PROFILE_ADDRESSES):
        raise NotAnIdentifier("That is an account's address, not a tweet's. It needs --account.")
    if not (_is_plain(tweet_id) and (TWEET_ID.fullmatch(tweet_id) or removal.find_tweet(tweet_id))):
        raise NotAnIdentifier("That is not a tweet's id or address.")
    return tweet_id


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
    return bool(text) and printable(text) == text
