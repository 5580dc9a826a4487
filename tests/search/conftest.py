import random
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from tests.samples import START, collect, retweet, tweet

HTMX = {"HX-Request": "true"}
BRIDGE = tweet(
    1,
    "Mill Street bridge is closed in both directions after the storm surge #Hesper",
    author="harbourcounty",
    author_name="Harbour County",
    followers=48_200,
    retweets=1204,
)
POWER = tweet(
    2,
    "18,000 homes are without power after the storm, crews expect repairs by Thursday",
    author="northgrid",
    followers=31_500,
    retweets=640,
    links=("https://www.northgrid.example/outages",),
)
OTHERS = [
    tweet(0, "Mill Street bridge closed both directions in the storm, police say", followers=80),
    tweet(3, "Mill Street bridge is not closed to people on foot, storm or no storm", followers=9),
    tweet(4, "homes without power all over town, storm crews everywhere #hesper", followers=40),
    tweet(5, "Our gym is open as a storm shelter with hot food and blankets", followers=912),
    tweet(6, "storm", followers=3),
    tweet(7, "A walrus is asleep on the slipway", followers=500),
]


@pytest.fixture
def coast(db):
    """Twelve tweets about a storm, five of them retweets, and one about a walrus."""
    retweets = [retweet(n, BRIDGE) for n in (10, 11, 12)] + [retweet(n, POWER) for n in (13, 14)]
    return collect([BRIDGE, POWER, *OTHERS, *retweets])


SUBJECTS = {
    "power": "power cut electricity outage homes dark engineers cables",
    "ferry": "ferry cancelled sailings harbour passengers tickets refund pier",
    "school": "school closed pupils teachers classes homework parents lessons",
}


@pytest.fixture
def town(db):
    """A storm's tweets on three subjects, with retweets, tags, links and a kept column."""
    chance, tweets = random.Random(1), []
    for n, subject in enumerate(["power"] * 30 + ["ferry"] * 20 + ["school"] * 12):
        words = " ".join(chance.sample(SUBJECTS[subject].split(), 5))
        trim = chance.choice(
            ["#Hesper", "@user1", "https://a.example/b.example", "https://b.example"]
        )
        fields = {
            "author": f"user{n % 5}",
            "created_at": START + timedelta(seconds=chance.randrange(4 * 3600)),
            "lang": chance.choice(["en", "en-GB", "cy"]),
            "extra": {"District": chance.choice(["Tolland", "North Isle"])},
        }
        tweets.append(tweet(n, f"Storm: {words} {trim}", **fields))
    copies = [retweet(100 + n, tweets[n * 5], author=f"user{n % 4}") for n in range(10)]
    return collect([*tweets, *copies, tweet(200, "Storm", created_at=None)], "Town")


@pytest.fixture(autouse=True)
def impatient_api(monkeypatch):
    """No worker runs beside these tests."""
    monkeypatch.setattr("tweetsearch.search.api.base.PATIENCE", 0)


@pytest.fixture
def api(client, db):
    def get(route, status=200, **parameters):
        response = client.get(f"/api/{route}", parameters)
        assert response.status_code == status, response.content
        return response.json()

    return get


def varied_texts(count):
    """Texts about a storm, on `count` different subjects."""
    return [f"The storm hit pier{n} and flooded dock{n} near gate{n // 2}" for n in range(count)]


def soup(response):
    return BeautifulSoup(response.text, "html.parser")
