from dataclasses import replace

import pytest

from tests.corpus.contents import contents, found, listed
from tests.samples import collect, load, retweet, tweet
from tweetsearch.corpus.indexing.analysis import analyse
from tweetsearch.corpus.models import Collection, Load, Sighting, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing import store

pytestmark = pytest.mark.django_db

FULL = tweet(1, "The ferry is cancelled until the wind drops", retweets=3, followers=900)
CUT = tweet(1, "The ferry is cancelled un…", retweets=40, lang="en")


def test_every_field_comes_back():
    original = tweet(1, "Harbour wall is holding", followers=5, retweets=2, likes=7, lang="en")
    reply = tweet(
        2,
        "It's 'fine' \\ 🌊\ttabs\nand lines",
        author_name="Ann O'Dea",
        reply_to="t1",
        reply_to_author="user1",
        quote_of="t9",
        extra={"Route": 'a "b" \\ 🌊'},
        links=("https://example.org/a", "https://example.org/b"),
    )
    reply.created_at = reply.created_at.replace(microsecond=5000)
    records = [original, reply, retweet(3, original), Record("bare", "")]
    collect(records)
    assert [each.record() for each in Tweet.objects.order_by("pk")] == records
    assert Tweet.objects.get(created_at=original.created_at).external_id == "t1"


@pytest.mark.parametrize("loads", [[[FULL], [CUT]], [[CUT], [FULL]], [[CUT, FULL]], [[FULL, CUT]]])
def test_copies_keep_the_fuller_text_and_the_higher_counts(loads):
    for records in loads:
        load(records)
    collect([replace(FULL, retweets=40, lang="en")], "Expected")
    assert contents("Coast") == contents("Expected")
    assert not found("un")


def test_the_tally_counts_listed_tweets_once():
    delivery = load([retweet(2, FULL)])
    assert listed() == found("ferry") == {"t2"}
    tally = store.save(delivery, store.Batch([FULL, FULL, retweet(2, FULL), tweet(3, "Calm")]))
    assert tally == store.Tally(added=2, merged=2, removed=0)
    assert found("ferry") == {"t1", "t2"}


def test_an_account_gets_the_same_names_in_either_order():
    records = [tweet(1, "One", author="Ann"), tweet(2, "Two", author="ann", author_name="Ann B")]
    for name, order in (("Forward", records), ("Backward", records[::-1])):
        for record in order:
            load([record], name)
    assert contents("Forward") == contents("Backward")


def test_files_that_both_number_their_rows_lose_nothing():
    for text in ("Gulls on the pier", "Fog over the bay", "Fog over the bay"):
        load([Record("1", text)])
    assert sorted(Tweet.objects.values_list("text", flat=True)) == [
        "Fog over the bay",
        "Gulls on the pier",
    ]


def test_identical_copies_are_not_stored_again():
    for _ in range(3):
        load([FULL, retweet(2, FULL)])
    assert set(Sighting.objects.values_list("record", flat=True)) == {""}


def test_the_queries_do_not_grow_with_the_batch(django_assert_max_num_queries):
    load([tweet(n, "Old news") for n in range(90)])
    delivery = Load.objects.create(collection=Collection.objects.get())
    with django_assert_max_num_queries(20):
        store.save(delivery, store.Batch(tweet(n, "Old news", likes=1) for n in range(180)))


def test_the_second_process_analyses_as_this_one_does():
    reply = tweet(4, "Yes #storm", reply_to="t1", links=("https://example.org/x",), followers=3)
    reply.reply_to_author, reply.extra = "ann", {"Mood": "glad"}
    batches = [[FULL, retweet(2, CUT)], [], [reply, tweet(5, "RT @user1: The ferry 🌊")]]
    pairs = list(store.analysed_aside((store.Batch(b), n) for n, b in enumerate(batches)))
    assert [number for _, number in pairs] == [0, 1, 2]
    entries = [entry for batch, _ in pairs for entry in batch.entries.values()]
    assert [e.analysis for e in entries] == analyse([(e.record, e.listed) for e in entries])


def test_batches_larger_than_the_pipes_do_not_block_each_other():
    text = "storm " * 10_000
    count = 2**18 // len(text)
    batches = (store.Batch(tweet(n, f"{text}{n}") for n in range(count)) for _ in range(4))
    pairs = list(store.analysed_aside((batch, None) for batch in batches))
    assert sum(bool(e.analysis) for batch, _ in pairs for e in batch.entries.values()) == 4 * count


def test_a_name_is_one_collection_in_any_letter_case():
    first = Collection.objects.create(name="Élection")
    assert Collection.objects.named("éLECTION").get() == first
    second = Collection.objects.create(name="E\u0301lection")  # As an earlier release allowed.
    assert Collection.objects.chosen(second.name) == [second]
