"""How a retweet is written: "RT @name: " and the text that was copied."""

import re

_RETWEET = re.compile(r"\s*(?:RT\s*@([A-Za-z0-9_]+)\s*:?\s*)+", re.IGNORECASE)


def split_retweet(text: str) -> tuple[str | None, str]:
    """The last name after "RT @", if the text starts so, and the text that was copied."""
    if match := _RETWEET.match(text):
        return match[1], text[match.end() :]
    return None, text
