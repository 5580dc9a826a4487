"""Many voices or one. The tweets are fictional."""

import numpy as np

from summarizer import Pool, Tweet, summarize
from summarizer.themes.voices import Posters, Voices, voices

CROWD = [Tweet(f"c{n}", f"The pier, day {n}", f"walker{n}") for n in range(40)]


def retweets(text, count):
    return [Tweet(f"{text}{n}", f"RT @Ana: {text}", f"fan{n}") for n in range(count)]


def test_a_crowd_has_no_dominant_text_or_account():
    assert summarize(CROWD + retweets("Shut", 3)).voices == Voices(43, 41, 43)


def test_an_accounts_part_is_its_tweets_and_their_retweets():
    own = [Tweet(text, text, "ana") for text in ("Shut", "Open", "Gone")]
    found = summarize(CROWD + own + retweets("Shut", 8) + retweets("Open", 7)).voices
    assert (found.size, found.texts, found.accounts, found.top_text) == (58, 43, 49, None)
    assert (found.top_account.tweet, found.top_account.size) == (own[0], 18)


def test_copies_by_many_accounts_are_one_text():
    copies = [Tweet(f"p{n}", f"Save the pier! http://a.example/{n}", f"bot{n}") for n in range(20)]
    found = summarize(CROWD + copies).voices
    assert (found.top_text.size, found.top_account) == (20, None)


def test_retweets_name_an_account_where_the_file_has_no_authors():
    found = summarize(["Shut", *["RT @Ana: Shut"] * 20, *(tweet.text for tweet in CROWD)]).voices
    assert found.accounts is None
    assert (found.top_account.tweet.text, found.top_account.size) == ("RT @Ana: Shut", 21)


def test_each_group_is_counted_apart():
    tweets = CROWD + retweets("Shut", 9)
    groups = np.array([0] * 10 + [-1] * 30 + [2] * 9)
    found = voices(Pool.of(tweets), groups, 3, Posters.of(tweets))
    assert [(each.size, each.texts, each.accounts) for each in found] == [
        (10, 10, 10),
        (0, 0, None),
        (9, 1, 9),
    ]
