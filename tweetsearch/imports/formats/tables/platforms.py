"""What a table shows of posts that are not from X."""

import re
from collections.abc import Sequence

from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.tables.rules import ADDRESS, Column

POST_ADDRESS = re.compile(
    r"https?://bsky\.app/profile/(?P<handle>[\w:.-]+)/post/|at://(?P<did>[\w:.-]+)/app\.bsky\."
    r"|https?://(?:www\.)?(?P<server>[\w.-]+)/(?:@|users/|(?=[\w.-]+/posts/))"
    r"(?P<name>[\w.-]+)(?:@(?P<home>[\w.-]+))?/(?:[a-z]+/)?(?=\w*\d)\w{8,}(?![\w-])"
)
X = re.compile(r"twitter|nitter|\btweet|\bx\b|xcancel|fixupx", re.IGNORECASE)
OTHERS_WORDS = r"\b(?:reblog|renote|toot|boosts|acct|mblog|attitudes|weibo|mastodon|subreddit)"
HOST = re.compile(r"https?://([^/]+)/")
SERVER_HANDLE = re.compile(r"@?[\w.-]+@[\w-]+\.[\w.-]+|.*\.bsky\.social")


def author_in(address: str) -> str | None:
    """The account that a post's address names, with its server if it has one."""
    if not (found := POST_ADDRESS.match(address)):
        return None
    return found["handle"] or found["did"] or f"{found['name']}@{found['home'] or found['server']}"


def address_column(columns: Sequence[Column]) -> Column | None:
    """The first that has an address for each post which names its author."""
    found = (each for each in ADDRESS.allowed(columns) if each.is_filled and each.holds(author_in))
    return next(found, None)


class Platforms:
    """Tells the rows whose ids are not X's, and so do not hold a time in X's way."""

    def __init__(self, columns: Sequence[Column], is_html: bool) -> None:
        self.is_other = is_html or any(each.says(OTHERS_WORDS) for each in columns)
        self.names = [
            each.at for each in columns if each.says(r"^(?:source )?(?:platform|network)$")
        ]
        self.addresses = [
            each.at for each in ADDRESS.allowed(columns) if any(map(HOST.match, each.cells))
        ]

    def is_x(self, row: Sequence[str], tweet_id: str, author: str) -> bool:
        """A row's own address says most. With no sign of another platform, it is X's."""
        for at in self.addresses:
            if values.spelled_id(tweet_id) in row[at] and (host := HOST.match(row[at].strip())):
                return bool(X.search(host[1]))
        for at in self.names:
            if row[at].strip() not in values.MISSING:
                return bool(X.search(row[at]))
        return not (self.is_other or ("." in author and SERVER_HANDLE.fullmatch(author)))
