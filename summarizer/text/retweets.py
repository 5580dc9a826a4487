"""How a retweet is written: "RT @name: " and the text that was copied, perhaps cut short."""

import re

# People who retweet by hand vary the case, the spaces and the colon. Only that colon tells where a
# name with punctuation ends, such as Bluesky's `ann.example` or Mastodon's `ann@social.example`.
_PREFIX = re.compile(r"\s*RT\s*@([\w.@:-]*\w(?=: )|[A-Za-z0-9_]+)\s*:? ?", re.IGNORECASE)
_CUT_ENDING = re.compile(r"(?:…|\.\.\.)(?: https?://\S+)?\Z")


def with_prefix(name: str, text: str) -> str:
    """The text of a retweet of what `name` wrote."""
    return f"RT @{name}: {text}"


def split_prefix(text: str) -> tuple[str | None, str]:
    """Undo `with_prefix`: who is retweeted, if anyone, and what they wrote."""
    match = _PREFIX.match(text)
    return (match[1], text[match.end() :]) if match else (None, text)


def split_retweet(text: str) -> tuple[str | None, str]:
    """The first author of a chain of retweets, if the text is one, and what they wrote."""
    name, start = None, 0
    while match := _PREFIX.match(text, start):
        name, start = match[1], match.end()
    return name, text[start:].lstrip() if name else text


def before_cut(text: str) -> str:
    """The text without the ellipsis, and any link after it, that says it was cut short."""
    return _CUT_ENDING.sub("", text)
