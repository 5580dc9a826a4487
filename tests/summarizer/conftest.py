import re

import pytest

from benchmarks.corpus import read_originals


@pytest.fixture(scope="session")
def nobel(shared_data):
    """The real, distinct tweets of one event."""
    tweets = read_originals([shared_data / "corpora" / "tsix-nobel.jsonl.gz"])
    return [tweet for tweet in tweets if not re.match(r"\s*rt\s*@", tweet.text, re.IGNORECASE)]
