"""Every sentence of the methods paragraph follows from what was recorded."""

import pytest

from tests.samples import collect, run_jobs
from tests.study.studies import coast_tweets, downloaded, form_data, launch, launched, vote
from tweetsearch.corpus.models import Snapshot
from tweetsearch.study import descriptions, freezing, rating, reports
from tweetsearch.study.methods import methods_paragraph
from tweetsearch.study.models import Study


def paragraph(study):
    return methods_paragraph(reports.report(study))


def test_it_is_filled_in(coast, staff_client):
    study = launched(coast, queries="storm\nferry\nkraken\nwalrus lol", checks=1)
    for choices in "ssbs", "sb-s", "bbbb":
        last = vote(study, choices)
    staff_client.post(f"/studies/{study.pk}/raters/{last.number}/exclude")
    rating.withdraw(vote(study, "ss"))
    text = downloaded(staff_client.get(f"/studies/{study.pk}/methods.txt")).decode()
    for fact in (
        "“Coast” (32 tweets). We used 3 queries, entered by the researchers.",
        "1 query with an empty list was left out.",
        "with 1 to 3 tweets each",
        f"seed 7; SHA-256 {study.digest[:12]}",
        "on a narrow screen, A above B",
        "Raters were blind",
        "1 instructed-response attention check,",
        "Of 4 raters who consented, 1 withdrew and 1 was excluded",
        "5 votes by 2 raters. The study was still open",
        "clustered by query and by rater",
    ):
        assert fact in text


@pytest.mark.parametrize(
    ("system", "letters"), [("coverage", "λδβ"), ("paper", "λδεβ"), ("lexrank", "λδε")]
)
def test_only_the_parameters_that_a_method_uses(coast, system, letters):
    text = paragraph(launched(coast, queries="storm", system=system))
    assert "".join(letter for letter in "λδεβ" if f"{letter} = " in text) == letters
    assert ("readability" in text) == (system != "lexrank")


def test_no_analysis_is_claimed_that_was_not_made(study):
    assert paragraph(study).endswith("No rater has taken part.")
    vote(study, "ssbs")
    assert "clustered by query." in paragraph(study)
    assert "bootstrap" not in paragraph(study)


@pytest.mark.parametrize(
    ("edit", "sentence"),
    [
        (
            lambda drawn: drawn,
            "We used 3 queries, drawn at random (seed 7) from the collection’s 6",
        ),
        (lambda drawn: drawn[::-1], "We used 3 queries, drawn at random"),
        (lambda drawn: drawn[1:], "; 1 of those was dropped or reworded before the launch."),
        (
            lambda drawn: [*drawn[2:], "pier"],
            "2 of those were dropped or reworded before the launch; 1 was entered",
        ),
        (lambda drawn: ["pier"], "We used 1 query, entered by the researchers."),
    ],
)
def test_drawn_queries_are_told_from_added_ones(staff_client, coast, monkeypatch, edit, sentence):
    pool = ["storm", "ferry", "walrus", "comet", "harbour", "council"]
    monkeypatch.setattr(freezing, "topics", lambda collection, count: pool)
    staff_client.post("/studies/new", form_data(coast, queries="", sample_size=3))
    run_jobs()
    study = Study.objects.get()
    queries = "\n".join(edit(study.queries.splitlines()))
    staff_client.post(f"/studies/{study.pk}/edit", form_data(coast, queries=queries, sample_size=3))
    run_jobs()
    launch(staff_client, study)
    assert sentence in paragraph(study)


def test_queries_drawn_from_another_collection_are_the_researchers(staff_client, coast):
    study = Study.objects.create(collection=coast, queries="storm", sample={"queries": ["storm"]})
    other = collect(coast_tweets(), "Inland")
    staff_client.post(f"/studies/{study.pk}/edit", form_data(other, queries="storm\nferry"))
    run_jobs()
    launch(staff_client, study)
    assert "2 queries, entered by the researchers" in paragraph(study)


def test_a_method_is_described_as_it_was_when_frozen(study):
    study.provenance["descriptions"]["coverage"] = "as it was then"
    assert "“Coverage summary” (as it was then)" in paragraph(study)


def test_a_study_frozen_by_the_first_release(study):
    del study.provenance["descriptions"], study.provenance["uploads"]
    study.sample = None
    assert descriptions.FIRST_COVERAGE in paragraph(study)
    assert "entered or edited by the researchers" in paragraph(study)
    assert "Raters were blind" in paragraph(study)
    Snapshot.objects.filter(study_slot__role=1).update(text="RT @kit: The storm is here")
    assert "only “Newest first” showed retweets as retweets, so raters were not" in paragraph(study)
