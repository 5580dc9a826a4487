from dataclasses import replace

import pytest

import summarizer
from tests.samples import collect, retweet, tweet
from tests.search.conftest import BRIDGE, OTHERS, POWER, varied_texts
from tweetsearch.corpus.indexing.analysis import for_summarizer
from tweetsearch.corpus.records import Record


def ids(answer):
    return [result["id"] for result in answer["results"]]


@pytest.mark.parametrize("method", summarizer.METHODS)
def test_a_search_gives_the_librarys_summary(db, api, method):
    tweets = [BRIDGE, POWER, *OTHERS]
    collect(tweets)
    expected = summarizer.summarize(map(for_summarizer, tweets), method, size=3)
    answer = api("search", method=method, size=3)
    assert ids(answer) == [pick.tweet.id for pick in expected.picks]
    assert [r["score"] for r in answer["results"]] == pytest.approx(
        [p.score for p in expected.picks]
    )


def test_every_match_is_accounted_for(coast, api):
    answer = api("search", q="storm", size=2)
    assert (answer["matches"], set(ids(answer))) == (12, {"t1", "t2"})
    groups = [api("matches", q="storm", size=2, group=pick) for pick in ids(answer)]
    assert [g["matches"] for g in groups] == [r["stands_for"] for r in answer["results"]]
    rest = api("matches", q="storm", size=2, rest=1)
    assert rest["matches"] == answer["remainder"] > 0
    listed = [pk for part in [*groups, rest] for pk in ids(part)]
    assert sorted(listed) == sorted(ids(api("matches", q="storm")))


def test_a_group_starts_with_its_earliest_tweet(coast, api):
    assert ids(api("matches", q="storm", size=2, group="t1"))[:2] == ["t0", "t1"]


def test_what_was_left_out_is_summarized_in_turn(db, api):
    collect(varied_texts(30))
    rounds = [api("search", size=3, rest=rest) for rest in range(3)]
    assert [r["matches"] for r in rounds[1:]] == [r["remainder"] for r in rounds[:-1]]
    assert len({pick for r in rounds for pick in ids(r)}) == 9


def test_retweets_fold_into_an_original_that_no_file_listed(db, api):
    cut = replace(
        retweet(10, BRIDGE, followers=5), text="RT @harbourcounty: Mill Street bridge is…"
    )
    collect([cut, retweet(11, BRIDGE)])
    answer = api("search", q="bridge")
    (pick,) = answer["results"]
    assert (answer["matches"], pick["stands_for"]) == (2, 2)
    assert (pick["id"], pick["author"], pick["followers"]) == ("t1", "harbourcounty", 48_200)
    assert pick["text"] == BRIDGE.text


def test_a_matching_retweet_brings_its_original(coast, api):
    answer = api("search", q="from:user10")
    assert (answer["matches"], ids(answer)) == (1, ["t1"])


def test_copies_with_no_id_are_credited_to_the_first_author(db, api):
    collect([tweet(n, "RT @pierhead: The pier has gone into the sea", followers=7) for n in (1, 2)])
    (pick,) = api("search", q="pier")["results"]
    assert (pick["author"], pick["followers"], pick["retweets"]) == ("pierhead", None, 2)
    assert (pick["text"], pick["stands_for"]) == ("The pier has gone into the sea", 2)


def test_a_retweet_of_a_retweet(db, api):
    first = retweet(10, BRIDGE)
    collect([first, retweet(11, first)])
    answer = api("search", q="bridge")
    assert (ids(answer), answer["remainder"]) == (["t1"], 0)


def test_a_tweet_in_two_collections_is_picked_once(db, api):
    collect([BRIDGE], "One")
    collect([BRIDGE], "Two")
    (pick,) = api("search", q="bridge")["results"]
    assert pick["stands_for"] == 2
    assert api("search", q="bridge", collection="two")["matches"] == 1


@pytest.mark.parametrize(
    ("matches", "parameters", "picks"),
    [
        (15, {}, 10),
        (400, {}, 20),
        (1300, {}, 60),
        (15, {"alpha": 0.05}, 1),
        (1300, {"alpha": 0.05}, 65),
    ],
)
def test_the_default_size(db, api, matches, parameters, picks):
    collect(varied_texts(matches))
    assert len(api("search", **parameters)["results"]) == picks


def test_order_by_time_keeps_the_picks(coast, api):
    by_rank, by_time = api("search", size=5), api("search", size=5, order="time")
    assert ids(by_time) == sorted(ids(by_rank)) != ids(by_rank)


def test_with_signals_off_counts_make_no_difference(db, api):
    tweets = [BRIDGE, POWER, *OTHERS]
    collect(tweets, "Counted")
    collect([replace(t, followers=None, retweets=None) for t in tweets], "Bare")

    def scores(**parameters):
        return {r["id"]: r["score"] for r in api("search", size=3, **parameters)["results"]}

    assert scores(collection="Counted", signals="off") == scores(collection="Bare", signals="off")
    assert scores(collection="Counted") != scores(collection="Counted", signals="off")


def test_the_order_of_loading_makes_no_difference(db, api):
    tweets = [tweet(n, text) for n, text in enumerate(varied_texts(50))]
    collect(tweets, "Forwards")
    collect(tweets[::-1], "Backwards")
    assert api("search", collection="Forwards") == api("search", collection="Backwards")


def test_row_numbers_in_two_collections_are_different_tweets(db, api):
    collect([Record("1", "The quay is under water")], "One")
    collect([Record("1", "A walrus is asleep on the slipway")], "Two")
    assert len(api("search")["results"]) == 2
