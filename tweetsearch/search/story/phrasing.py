"""What pages and exports say of a story's parts."""

from typing import Any

from django.utils.text import capfirst

from summarizer import Figure, Spike
from summarizer.story.numbers import written
from tweetsearch.search.output.reports import minute
from tweetsearch.wording import counted


def against_usual(usual: float) -> str:
    return f"about {round(usual):,} would be usual"


def made_of(spike: Spike[Any]) -> str:
    voices = spike.voices
    if spike.kind == "one tweet" and voices.top_text:
        return f"One tweet: {voices.top_text.size:,} of them are it, its retweets or its copies"
    if spike.kind == "one account" and voices.top_account:
        return f"One account: {voices.top_account.size:,} of them are its tweets or their retweets"
    accounts = f" from {counted(voices.accounts, 'account')}" if voices.accounts else ""
    return f"Many voices: {counted(voices.texts, 'distinct text')}{accounts}"


def newest_is(figure: Figure[Any]) -> str:
    """What follows the newest value."""
    if len(figure.values) == 1:
        return "is the one value that was read"
    if figure.newest.tweets == 1:
        return "is the middle of the last three values"
    return "is the newest value that several tweets gave"


def spread(figure: Figure[Any]) -> str:
    low, high = (written(end, figure.unit) for end in figure.spread)
    return (
        f"The values that several tweets gave ran from {low} to {high}." if figure.changed else ""
    )


def in_words(figure: Figure[Any]) -> str:
    """The newest value, its rivals and the spread."""
    value = figure.newest
    backing = f"{counted(value.tweets, 'tweet')}, the first at {minute(value.first_at)}"
    newest = f"{capfirst(figure.written(value))} {newest_is(figure)} ({backing})."
    others = (f"{figure.written(each)} ({counted(each.tweets, 'tweet')})" for each in figure.rivals)
    rivals = f"Late tweets also give {', '.join(others)}." if figure.rivals else ""
    return " ".join(filter(None, [newest, rivals, spread(figure)]))
