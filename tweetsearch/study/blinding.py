"""Draw a pair's lists alike, and find what could tell them apart all the same."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from summarizer.text.retweets import split_retweet
from tweetsearch.study.models import Role, Slot, Study
from tweetsearch.study.stimuli import Lists, Result

BYLINE = ("author", "author_name", "followers", "created_at")


def as_shown(study: Study, lists: Lists) -> Lists:
    """A byline keeps only what is known of every tweet in both lists.

    Less is often known of a tweet that came from a retweet, and one system may give more of those.
    """
    if not study.draws_alike:
        return lists
    tweets = [result.tweet for results in lists for result in results if result.tweet.id]
    gaps: dict[str, Any] = {
        name: None for name in BYLINE if any(getattr(tweet, name) is None for tweet in tweets)
    }
    first, second = (
        [Result(replace(result.tweet, **gaps), result.similar) for result in results]
        for results in lists
    )
    return first, second


def giveaways(study: Study) -> list[str]:
    """What tells the systems apart besides their choice of tweets, as clauses. Empty if blind."""
    slots = Slot.objects.filter(
        pair__study=study, pair__is_check=False, neighbour=0, snapshot__redacted=False
    )
    found = []
    expanding = [study.expands(name) for name in study.systems]
    if sum(expanding) == 1:
        found.append(f"only “{study.labels[expanding.index(True)]}” had “show similar results”")
    prose = set(slots.filter(snapshot__external_id="").values_list("pair", "role"))
    for role in Role:
        if any(own == role and (pair, 1 - role) not in prose for pair, own in prose):
            found.append(f"“{study.labels[role]}” showed prose where the other showed tweets")
    return found if study.draws_alike else found + _retweets_as_retweets(study, slots)


def _retweets_as_retweets(study: Study, slots: QuerySet[Slot]) -> list[str]:
    """In TweetSearch 0.1.0, the two newest-first lists did not unwrap them, and the others did."""
    wrapping = [role for role in Role if study.systems[role].startswith("newest")]
    if len(wrapping) != 1:
        return []
    shown = slots.filter(role=wrapping[0]).values_list("snapshot__text", flat=True)
    if not any(split_retweet(text)[0] for text in shown):
        return []
    return [f"only “{study.labels[wrapping[0]]}” showed retweets as retweets"]
