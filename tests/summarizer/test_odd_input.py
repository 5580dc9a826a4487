import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import METHODS, Tweet, pack, rank, summarize
from tests.summarizer.examples import STORM, ids_of, storm, texts_of, with_retweets

pytestmark = pytest.mark.filterwarnings("error")
both_selections = pytest.mark.parametrize("method", ["coverage", "paper"])


@both_selections
def test_no_tweets(method):
    summary = summarize([], method)
    assert (summary.picks, summary.scores, summary.remainder) == ([], [], 0)


@both_selections
@pytest.mark.parametrize(
    ("texts", "picks"),
    [
        (["Alone"], 1),
        ([""], 1),
        (["The bridge is closed"] * 30, 1),
        (["https://example.org/a", "https://example.org/b"], 1),
        (["😀", "😀", "😭"], 2),
        (["it is", "so we were"], 2),
        (["東京で地震", "Мост закрыт", "الجسر مغلق", "สะพานปิด"], 4),
        (["\ud83d broken pair", "\x00"], 2),
        (["&#" + "1" * 5000 + ";", "&#xD800; &#99999999;"], 2),
        (["#tag " * 5000, "@ana " * 5000, "o" * 50_000], 3),
    ],
)
def test_odd_texts_get_a_summary(method, texts, picks):
    summary = summarize(texts, method, size=10)
    assert (len(summary.picks), summary.remainder) == (picks, 0)
    assert all(0 < score <= 1 for score in summary.scores)


@both_selections
@pytest.mark.parametrize("count", [None, 0, -1, math.nan, math.inf, 10**400, np.int64(5)])
def test_odd_counts_get_a_summary(method, count):
    odd = Tweet("1", "The harbour bridge is closed", "ana", count, count)
    summary = summarize([odd, *storm()], method, size=3)
    assert len(summary.picks) == 3
    assert sum(summary.scores) == pytest.approx(1, rel=1e-4)


@given(st.lists(st.text(), min_size=1, max_size=8), st.sampled_from(list(METHODS)))
def test_any_text_gets_a_summary(texts, method):
    summary = summarize(texts, method)
    assert len(summary.picks) == 1
    assert np.isfinite(summary.scores).all()


@given(with_retweets(), st.sampled_from(["coverage", "paper"]), st.randoms())
def test_the_order_of_the_input_changes_nothing(tweets, method, random):
    def outcome():
        summary = summarize(tweets, method, size=5)
        details = [(p.stands_for, p.reasons, summary.similar(p)) for p in summary.picks]
        return ids_of(summary), details, dict(zip(tweets, summary.scores, strict=True))

    before = outcome()
    random.shuffle(tweets)
    assert outcome() == before


def test_a_string_does_not_take_a_tweets_id():
    assert ids_of(summarize(["bridge closed"])) == ["0"]
    assert len(summarize([Tweet("1", "bridge closed"), "power out"], size=2).picks) == 2


@both_selections
def test_strings_come_from_any_iterable_and_size_may_exceed_them(method):
    picked = texts_of(summarize(iter(STORM), method, size=10**30, epsilon=1))
    assert sorted(picked) == sorted(STORM)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"method": "best"}, "unknown method 'best'; choose from coverage, paper"),
        ({"gamma": 1}, "unknown option 'gamma'"),
        ({"size": 0}, "size must be a whole number of at least 1"),
        ({"size": 2.5}, "size must be"),
        ({"alpha": 0}, "alpha must be a number above 0 and at most 1, not 0"),
        ({"damping": 1}, "damping must be"),
        ({"tolerance": math.nan}, "tolerance must be"),
        ({"epsilon": "0.2"}, "epsilon must be"),
        ({"beta": math.inf}, "beta must be"),
        ({"beta": 10**400}, "beta must be"),
        ({"social": "no"}, "social must be True or False"),
    ],
)
def test_a_bad_option_is_named(option, message):
    with pytest.raises(ValueError, match=message):
        summarize(STORM, **option)


@pytest.mark.parametrize("tweets", ["one string", [None], [{"text": "a"}], [Tweet("1", None)]])
def test_other_things_than_tweets_are_refused(tweets):
    with pytest.raises(TypeError, match="must be"):
        summarize(tweets)


@pytest.mark.parametrize("copies", [[1, 2], [-1], [math.nan]])
def test_bad_copies_are_refused(copies):
    with pytest.raises(ValueError, match="copies must"):
        rank([pack(Tweet("1", "storm"))], METHODS["paper"], copies=copies)
