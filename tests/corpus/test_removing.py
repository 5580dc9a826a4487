import pytest
from django.db import connection

from tests.corpus.contents import contents, found, listed
from tests.samples import collect, load, retweet, tweet
from tweetsearch.corpus import cache
from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.models import Account, Removal, Snapshot, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import removal

pytestmark = pytest.mark.django_db

SECRET = tweet(1, "My spare key is under the blue flowerpot by the door", author="Ann")
RECORDS = [
    SECRET,
    retweet(2, SECRET),
    tweet(3, f"RT @Ann: {SECRET.text}"),
    tweet(4, "RT @ann: My spare key is under the blue flowerpot b…"),
    tweet(5, "Lovely morning", author="Ann"),
    tweet(6, "RT @Ann: Lovely morning"),
    tweet(7, "Morning @Ann"),
]
REMOVALS = [
    (lambda: removal.remove_tweet("t1"), {"t5", "t6", "t7"}),
    (lambda: removal.remove_account("ANN"), {"t7"}),
]


@pytest.mark.parametrize(("remove", "left"), REMOVALS)
def test_it_goes_everywhere_with_its_copies_and_stays_out(remove, left):
    for name in ("Coast", "Coast", "Inland"):
        load(RECORDS, name)
    snapshots.freeze([*RECORDS, Record("reference", SECRET.text), Record("9", SECRET.text, "ann")])
    cache.put("page", SECRET.text.encode())

    assert remove() == 2 * (len(RECORDS) - len(left))

    connection.check_constraints()
    collect(RECORDS, "Loaded later")
    assert contents("Coast") == contents("Inland") == contents("Loaded later")
    assert listed() == left
    assert not found("flowerpot")
    assert {each.external_id for each in Snapshot.objects.filter(redacted=False)} == left
    assert cache.get("page") is None
    assert not Removal.objects.filter(mark__contains="flowerpot")


def test_undoing_an_import_does_not_bring_it_back():
    load(RECORDS)
    second = load(RECORDS)
    removal.remove_tweet("t1")
    removal.undo(second)
    assert listed() == {"t5", "t6", "t7"}


def test_an_original_that_no_file_listed_goes_with_its_last_retweet():
    collect([retweet(2, SECRET), retweet(3, SECRET)])
    assert removal.remove_tweet("t2") == 1
    assert Tweet.objects.count() == 2
    removal.remove_account("user3")
    assert not Tweet.objects.exists()
    assert not Account.objects.exists()


def test_a_row_number_removes_only_that_tweet():
    gulls, fog = Record("5", "Gulls on the pier"), Record("5", "Fog over the bay")
    first = collect([gulls], "First")
    collect([fog, gulls], "Both")
    with pytest.raises(removal.AmbiguousId):
        removal.remove_tweet("5")
    assert removal.remove_tweet("5", first) == 2
    collect([gulls, fog], "Later")
    assert list(Tweet.objects.values_list("text", flat=True)) == [fog.text] * 2


def test_a_tweet_can_be_barred_before_it_arrives():
    assert removal.remove_tweet("t1") == 0
    collect([SECRET, retweet(2, SECRET), tweet(7, "Morning")])
    assert listed() == {"t7"}


def test_an_accounts_tweets_stay_out_of_a_file_that_names_no_authors():
    collect([SECRET])
    removal.remove_account("ann")
    collect([Record(SECRET.id, SECRET.text)])
    assert not listed()


@pytest.mark.parametrize(
    ("removed_as", "other"), [("t1", "~made-up"), ("~made-up", "t1"), ("t1", "7")]
)
def test_it_stays_gone_when_a_file_lacks_its_id(removed_as, other):
    twin = Record(other, SECRET.text, "ann")
    collect([Record(removed_as, SECRET.text, "Ann"), Record("b", SECRET.text, "Bo")])
    collect([twin], "Earlier")
    removal.remove_tweet(removed_as)
    collect([twin], "Later")
    assert list(Tweet.objects.values_list("external_id", flat=True)) == ["b"]


def test_the_same_words_posted_again_are_another_tweet():
    collect([tweet(1, "Good morning", author="Ann"), tweet(2, "Good morning", author="Ann")])
    removal.remove_tweet("t1")
    assert listed() == {"t2"}
