"""The default method's scores on public data, which no change may lower unnoticed."""

import json
from statistics import mean

import pytest

from benchmarks.informative import informative_share
from tweetsearch.evaluation.scoring import MEASURES


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("divsumm", [0.338, 0.120, 0.332, 0.120]),
        ("dutta", [0.438, 0.179, 0.420, 0.169]),
        ("fairsumm", [0.483, 0.171, 0.492, 0.180]),
        ("tsix", [0.572, 0.437, 0.585, 0.447]),
    ],
)
def test_rouge_against_human_summaries(run, shared_data, name, scores):
    printed = run("evaluate", shared_data / f"gold/{name}.jsonl", "--methods=coverage", "--json")
    found = json.loads(printed)["coverage"][name]
    for measure, score in zip(MEASURES, scores, strict=True):
        assert found[measure] >= score - 0.01, measure


def test_most_picks_on_a_disaster_are_informative(shared_data):
    assert mean(map(informative_share, shared_data.glob("piles/crises/*.jsonl"))) >= 0.77
