"""Words and figures as pages, commands and exports all print them."""

import re

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def counted(count: int, noun: str) -> str:
    """1 tweet, 1,204 tweets."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """One line that cannot steer a terminal, turn the text around, or fail to encode."""
    return UNPRINTABLE.sub("\ufffd", text)


def percent(share: float) -> str:
    """Rounded, but never to all or nothing."""
    rounded = f"{share:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < share < 0.99999 else rounded
