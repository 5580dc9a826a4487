import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.proportion import proportion_confint

from summarizer import classify
from summarizer.coding.shares import estimate_shares
from summarizer.coding.voting import UNCODED, majority
from tests.summarizer.encoders import FakeEncoder, bilingual

TEXTS = [
    "my bag is lost",
    "the flight is late again",
    "where is my luggage",
    "delayed by two hours",
    "my bag is late",
    "RT @ann: my bag is lost",
    "",
]


def test_a_code_reaches_tweets_that_share_no_word_with_its_example():
    coding = classify(TEXTS, {0: "bags", 1: "delays"})
    assert coding.code_of[:4] == ["bags", "delays", "bags", "delays"]
    assert coding.confidence[0] == coding.confidence[5] == 1
    assert all(0.5 <= each < 1 for each in coding.confidence[2:5])


def test_examples_keep_their_codes_and_copies_take_the_majoritys():
    coding = classify(["the same words"] * 4 + TEXTS, {0: 1, 1: 1, 2: 2})
    assert coding.code_of[:4] == [1, 1, 2, 1]


def test_it_asks_about_each_untaught_text_once_and_the_doubtful_first():
    coding = classify([*TEXTS, *TEXTS], {0: "bags", 1: "delays"})
    asked = coding.ask(100)
    assert sorted(asked) == [2, 3, 4, 6]
    assert sorted(asked, key=coding.confidence.__getitem__) == asked


def test_an_encoder_carries_codes_to_another_language():
    subjects, _, texts = zip(*bilingual(), strict=True)
    examples = {at: subjects[at] for at in (0, 1, 30, 31)}
    assert classify(pd.DataFrame({"text": texts}), examples, FakeEncoder()).code_of == [*subjects]


def test_a_check_may_find_a_code_that_nobody_taught():
    shares = classify(TEXTS, {0: "bags"}).shares({1: "delays", 2: "bags", 3: "delays"})
    assert sum(share.value for share in shares.values()) == pytest.approx(1)
    assert shares["delays"].low < shares["delays"].value < shares["delays"].high


def test_the_examples_themselves_check_nothing():
    examples = {0: "bags", 1: "delays"}
    share = classify(TEXTS, examples).shares(examples)["bags"]
    assert (share.low, share.high) == pytest.approx((1 / 7, 6 / 7))


@pytest.mark.parametrize("examples", [{}, {7: "a"}, {-1: "a"}, {"0": "a"}, {0: None}, {0: np.nan}])
def test_bad_examples_are_refused(examples):
    with pytest.raises(ValueError, match="examples"):
        classify(TEXTS, examples)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2))))
def test_the_majority_is_the_commonest_and_then_the_last(votes):
    items, codes = np.array(votes, int).reshape(-1, 2).T
    for item, winner in enumerate(majority(items, codes, 4)):
        cast = [code for each, code in reversed(votes) if each == item]
        assert winner == max(cast, key=cast.count, default=UNCODED)


def test_with_a_model_that_knows_nothing_the_interval_is_wilsons():
    answers = np.repeat([0, 1, 2], [70, 30, 0])
    shares = estimate_shares(np.zeros(3), np.full(3, 1e9), np.full((100, 3), 1 / 3), answers)
    for share, count in zip(shares, (70, 30, 0), strict=True):
        expected = count / 100, *proportion_confint(count, 100, method="wilson")
        assert (share.value, share.low, share.high) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("accuracy", [0, 0.6, 0.95])
def test_intervals_hold_the_truth_however_biased_the_model_is(accuracy):
    random = np.random.default_rng(0)
    truth = random.choice(3, 20_000, p=[0.7, 0.27, 0.03])
    guesses = np.where(
        random.random(len(truth)) < accuracy, truth, random.choice([1, 2], len(truth))
    )
    scores, true, held = np.eye(3)[guesses], np.bincount(truth) / len(truth), []
    for _ in range(400):
        drawn = random.choice(len(truth), 100, replace=False)
        shares = estimate_shares(np.zeros(3), scores.sum(axis=0), scores[drawn], truth[drawn])
        held.append([s.low <= each <= s.high for s, each in zip(shares, true, strict=True)])
    assert np.mean(held, axis=0).min() >= 0.92


def test_a_hundred_examples_learn_peoples_codes_for_real_complaints(shared_data):
    with (shared_data / "piles" / "codes" / "complaints.jsonl").open() as lines:
        texts, labels = zip(*((r["text"], r["label"]) for r in map(json.loads, lines)), strict=True)
    taught = np.random.default_rng(0).choice(len(texts), 100, replace=False)
    coding = classify(texts, {at: labels[at] for at in taught})
    assert cohen_kappa_score(np.delete(labels, taught), np.delete(coding.code_of, taught)) > 0.44
