import pytest

from tests.samples import collect, retweet, tweet
from tweetsearch.search import summaries, systems
from tweetsearch.search.searches import Search

WALL = tweet(1, "The storm has broken the sea wall at Netherquay", retweets=2)
TWEETS = [
    WALL,
    tweet(2, "Storm shelter open at the school", retweets=40),
    tweet(3, "A storm is no reason to miss bingo"),
    *(retweet(number, WALL) for number in (4, 5, 6)),
    tweet(7, "RT @user1: The storm has broken the sea wa…"),
    tweet(8, "STORM shelter open at the school! https://kel.example/1"),
    tweet(9, "Calm at last"),
]


@pytest.fixture
def search(db):
    return Search("storm", [collect(TWEETS)])


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("newest", ["t8", "t7", "t6", "t5"]),
        ("newest-distinct", ["t8", "t7", "t3"]),
        ("most-retweeted", ["t2", "t1", "t3"]),
        ("longest", ["t4", "t5", "t6", "t8"]),
    ],
)
def test_baselines(search, system, expected):
    assert [found.id for found in systems.results(system, search, 4)] == expected


def test_a_summary_is_the_search_pages(search):
    picks = summaries.picks(Search("storm", search.collections, size=2))
    assert systems.results("coverage", search, 2) == [pick.tweet for pick in picks]


def test_every_system_copes_with_no_matches(search):
    nothing = Search("walrus", search.collections)
    assert [systems.results(name, nothing, 3) for name in systems.SYSTEMS] == [[]] * 14
