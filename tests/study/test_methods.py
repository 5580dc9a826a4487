"""Every sentence of the methods paragraph follows from what was recorded."""

import io
from itertools import combinations

import krippendorff
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from tests.samples import collect, load, retweet, run_jobs, tweet
from tests.study.studies import coast_tweets, downloaded, form_data, launch, launched, vote
from tweetsearch.corpus.models import Encoder, Snapshot
from tweetsearch.study import descriptions, freezing, rating, reports, stimuli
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


@pytest.mark.filterwarnings("ignore::UserWarning:sklearn")  # One pair has no kappa.
def test_each_figure_can_be_worked_out_from_the_exports(study, staff_client):
    """With ties, skips, a drop-out, an excluded rater and a withdrawal."""
    for choices in "sstb", "sb-b", "ts-s", "ss", "", "bbbb":
        last = vote(study, choices)
    staff_client.post(f"/studies/{study.pk}/raters/{last.number}/exclude")
    rating.withdraw(vote(study, "ss"))
    text, votes, raters = (
        downloaded(staff_client.get(f"/studies/{study.pk}/{name}")).decode("utf-8-sig")
        for name in ("methods.txt", "votes.csv", "raters.csv")
    )
    votes, raters = (pd.read_csv(io.StringIO(table)) for table in (votes, raters))
    votes["score"] = votes.choice.map({"coverage": 1, "tie": 0.5, "newest": 0})
    share = votes.groupby("item").score.mean().mean()
    sided = votes.dropna(subset="side").assign(is_a=lambda rows: rows.side == "left")
    table = votes.pivot(index="rater", columns="item", values="score")
    both = [table.loc[list(two)].dropna(axis=1) for two in combinations(table.index, 2)]
    agreed = pd.concat(two.iloc[0] == two.iloc[1] for two in both).mean()
    kappas = pd.Series([cohen_kappa_score(*two.astype(str).to_numpy()) for two in both])
    alpha = krippendorff.alpha(table.to_numpy(), level_of_measurement="nominal")
    unfinished = raters[raters.rater.isin(votes.rater)].status == "started"
    for fact in (
        f"Of {raters.consented_at.count()} raters who consented, "
        f"{sum(raters.status == 'withdrew')} withdrew and {sum(raters.excluded == 'yes')} was",
        f"{len(votes)} votes by {votes.rater.nunique()} raters. {sum(unfinished)} of those had not",
        f"across the {votes.item.nunique()} queries that had any",
        f"by {share:.0%} to {1 - share:.0%}",
        f"on one query, was {agreed:.0%};",
        f"Cohen’s κ was {kappas.mean():.2f}",
        "Fleiss’ κ was undefined",
        f"Krippendorff’s α was {alpha:.2f}",
        f"List A got {sided.is_a.sum()} of the {len(sided)} decisive votes; as a mean across "
        f"queries, its share was {sided.groupby('item').is_a.mean().mean():.0%}",
    ):
        assert fact.replace("was -", "was −") in text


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
    del study.provenance["texts_once"]
    assert "each text once" not in paragraph(study)
    study.sample = None
    assert descriptions.FIRST_COVERAGE in paragraph(study)
    assert "entered or edited by the researchers" in paragraph(study)
    assert "Raters were blind" in paragraph(study)
    Snapshot.objects.filter(study_slot__role=1).update(text="RT @kit: The storm is here")
    assert "only “Newest first” showed retweets as retweets, so raters were not" in paragraph(study)


def test_a_list_shows_a_text_once(coast):
    original = tweet(90, "The storm has taken the pier https://t.co/a")
    copy = tweet(96, "The storm has taken the pier https://t.co/b")
    load([original, *(retweet(number, original) for number in range(91, 96)), copy])
    study = launched(coast, queries="storm", system="newest-distinct")
    assert [result.tweet.id for result in stimuli.load(study.pairs.all())[0][1]] == [
        "t96",
        "t8",
        "t7",
    ]
    assert study.pairs.get().warning.startswith("Identical")
    assert "A list showed each text once" in paragraph(study)


def test_an_encoder_is_named_if_the_lists_could_use_it(coast):
    assert "encoder" not in paragraph(launched(coast, queries="storm"))
    coast.encoder = Encoder.objects.create(name="kelmouth/tiny", revision="abc")
    coast.save()
    text = paragraph(launched(coast, queries="storm"))
    assert "the encoder kelmouth/tiny (revision abc) gave the vectors" in text
