"""The benchmarks' generated corpus."""

import json

from benchmarks.corpus import read_originals
from benchmarks.grow import as_status, grow
from tests.summarizer.examples import storm


def test_grown_tweets_are_distinct_and_repeatable():
    tweets = list(grow(storm(), 2000))
    assert len({tweet.id for tweet in tweets}) == len({tweet.text for tweet in tweets}) == 2000
    assert list(grow(storm(), 50)) == tweets[:50] != list(grow(storm(), 50, seed=1))


def test_the_vocabulary_keeps_growing():
    few, many = ({w for t in grow(storm(), n) for w in t.text.split()} for n in (500, 5000))
    assert 3 * len(few) < len(many) < 10 * len(few)


def test_they_read_back_from_json_lines(tmp_path):
    tweets = list(grow(storm(), 20))
    (tmp_path / "grown.jsonl").write_text("\n".join(json.dumps(as_status(t)) for t in tweets))
    assert read_originals([tmp_path]) == tweets
