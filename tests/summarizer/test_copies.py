"""A pick is the earliest copy of its text. The tweets are fictional."""

from datetime import UTC, datetime

import pytest

from summarizer import Tweet, summarize

TEXT = "The harbour bridge is closed until Friday after a lorry hit the north tower"


def on(day, text, **more):
    return Tweet(str(50 - day), text, created_at=datetime(2031, 5, day, tzinfo=UTC), **more)


def pick(*tweets):
    return summarize(tweets, size=1).picks[0]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (on(1, f"RT @wire: {TEXT}"), on(2, TEXT)),
        (on(1, TEXT, author="ann"), on(2, TEXT, author="famous", followers=10**6, retweets=900)),
        (on(1, f"RT @wire: {TEXT}"), on(2, f"RT @wire: {TEXT}")),
    ],
)
def test_the_earlier_copy_is_picked_and_stands_for_both(first, later):
    found = pick(later, first)
    assert (found.tweet, found.stands_for, found.named_in) == (first, 2, None)


def test_a_retweet_names_the_author_of_a_pick_that_has_none():
    first, retweet = on(1, TEXT), on(2, f"RT @wire: {TEXT}")
    found = pick(first, retweet)
    assert (found.tweet, found.named_in) == (first, retweet)


def test_a_copy_that_was_cut_short_is_not_picked():
    assert pick(on(1, f"RT @wire: {TEXT[:40]}…"), on(2, TEXT)).tweet.text == TEXT


def test_an_original_with_no_date_stays():
    original = Tweet("1", TEXT, author="wire")
    assert pick(original, on(2, f"RT @wire: {TEXT}")).tweet == original
