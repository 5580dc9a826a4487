import numpy as np
import pytest

from tests.codebooks.flights import flights, load_codes, start, truth
from tests.samples import collect
from tweetsearch.codebooks import checking


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    monkeypatch.setattr(checking, "default_rng", lambda: np.random.default_rng(0))


@pytest.fixture
def coast(db):
    """60 tweets about bags, 40 about delays and 20 of praise, as t0 to t119."""
    return collect(flights())


@pytest.fixture
def untaught(coast, staff_client):
    return start(staff_client)


@pytest.fixture
def topic(untaught, staff_client):
    """Every tenth tweet is an example, from which the model gets all the others right."""
    load_codes(staff_client, untaught, [(each.id, truth(each.text)) for each in flights()[::10]])
    return untaught
