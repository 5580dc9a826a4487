import pytest

from tests.samples import collect
from tests.study.studies import coast_tweets, launched


@pytest.fixture
def coast(db):
    return collect(coast_tweets())


@pytest.fixture
def study(coast):
    return launched(coast)
