"""The themes of real piles keep to their targets. `benchmarks.labels` defines the measures."""

import csv

import pytest

from benchmarks import labels as measures
from summarizer import summarize


def test_the_tweets_of_one_search_back_its_themes(shared_data):
    means = measures.means(measures.of_searches(shared_data / "piles"))
    assert means["says"] >= 0.80
    assert means["weak"] <= 0.02
    assert means["steady"] >= 0.87
    assert means["placed"] >= 0.75
    assert means["largest"] <= 0.25


def test_themes_agree_with_peoples_labels(shared_data):
    means = measures.means(measures.of_labelled(shared_data.glob("piles/themes/*.jsonl"), "label"))
    assert means["agreement"] >= 0.69
    assert means["typical"] >= 0.78


@pytest.mark.parametrize("language", ["english", "arabic", "hindi", "japanese"])
def test_two_subjects_are_two_themes_in_any_script(shared_data, language):
    path = shared_data / "piles" / "small" / f"themes-{language}.csv"
    with path.open(encoding="utf-8") as lines:
        summary = summarize([row["text"] for row in csv.DictReader(lines)])
    assert [(theme.size, theme.says) for theme in summary.themes] == [(40, 40), (40, 40)]
