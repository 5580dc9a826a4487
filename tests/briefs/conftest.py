import random
from datetime import timedelta

import pytest

from tests.samples import START, collect, retweet, tweet
from tests.search.conftest import SUBJECTS, api, impatient_api, soup  # noqa: F401

FIRST_ID = 1767430000000000000
DAYS = 6
REPORTS = [
    "{} people injured as the storm hits the coast",
    "Police confirm {} injured in the storm",
    "The storm has left {} injured so far",
    "Hospital treating {} injured after the storm",
    "Storm latest: {} injured, roads blocked",
    "Awful news about the storm, {} people were injured",
]


def storm_tweets():
    """Power is the talk of the first days, and ferries of the last. Schools never change.

    On the fourth day, forty people retweet one tweet within the hour. The toll rises once.
    """
    chance, tweets = random.Random(3), []

    def post(text, hours, **fields):
        number = len(tweets)
        made = tweet(number, text, created_at=START + timedelta(hours=hours), **fields)
        made.id = str(FIRST_ID + number)
        tweets.append(made)
        return made

    for hour in range(DAYS * 24):
        for subject in "power" if hour < 72 else "ferry", "school":
            post(f"Storm: {' '.join(chance.sample(SUBJECTS[subject].split(), 5))}", hour + 0.1)
    for number, report in enumerate(REPORTS * 2):
        post(report.format(3 if number < len(REPORTS) else 8), 12 * number)
    viral = post("A walrus is asleep on the slipway in the storm", 80, author="walruswatch")
    at = START + timedelta(hours=80, minutes=5)
    return [*tweets, *(retweet(1000 + n, viral, created_at=at) for n in range(70))]


@pytest.fixture
def storm(db):
    return collect(storm_tweets(), "Coast")


@pytest.fixture
def fetch(client):
    def get(address, client=client, **parameters):
        response = client.get(address, parameters)
        assert response.status_code == 200
        return response.getvalue().decode()

    return get


@pytest.fixture
def save(staff_client):
    """Saves a brief as its page's button does, and gives its address."""

    def post(kind="search", **parameters):
        form = soup(staff_client.get(f"/{kind}/brief", parameters)).select_one(".brief-tools form")
        return staff_client.post(
            form["action"], {"once": form.select_one("[name=once]")["value"]}
        ).url

    return post


def quotations(page):
    return [each.text for each in page.select("blockquote")]
