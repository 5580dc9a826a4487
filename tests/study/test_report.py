import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.study.simulation import simulated_study
from tests.study.studies import launched, vote
from tweetsearch.statistics.estimates import Estimate
from tweetsearch.study import reports, wording
from tweetsearch.study.models import Study

SUMMARY = "Coverage summary"


@pytest.mark.parametrize(
    ("overall", "sentence"),
    [
        (
            Estimate(0.68, (0.59, 0.76), 0.0002),
            f"{SUMMARY} was preferred to Newest first by 68% to 32%, which is beyond chance "
            "(95% interval 59% to 76%, p < 0.001).",
        ),
        (
            Estimate(0.42, (0.3, 0.56), 0.32),
            f"Newest first leads {SUMMARY} by 58% to 42%, but that could be chance "
            "(95% interval 44% to 70%, p = 0.32).",
        ),
        (
            Estimate(0.5, (0.4, 0.6), 1),
            f"{SUMMARY} and Newest first are level (95% interval 40% to 60%, p = 1.00).",
        ),
        (
            Estimate(1),
            f"{SUMMARY} leads Newest first by 100% to 0%, "
            "but a single query cannot show how sure that is.",
        ),
    ],
)
def test_the_headline(overall, sentence):
    assert wording.headline(Study(), overall) == sentence


def test_skips_and_checks_are_not_votes(coast):
    study = launched(coast, checks=1)
    vote(study, "sst-b")
    vote(study, "sbbsb")
    report = reports.report(study)
    assert [(t.wins, t.ties, t.losses) for t in report.by_rater] == [(2, 1, 0), (2, 0, 2)]
    assert report.by_rater[0].share.value == 2 / 3
    assert report.overall.value == (1 + 0.5 + 0.25 + 1) / 4
    assert report.tables[0].counts == [[1, 0, 1], [0, 0, 1], [0, 0, 0]]


def test_agreement_is_about_systems_and_the_left_rate_about_sides(study):
    for _ in range(2):
        vote(study, "ssbb")
    report = reports.report(study)
    assert (report.pairs[0].kappa, report.left.value) == (1, 0.5)


def test_raters_who_always_press_a_show_in_the_left_rate(study):
    for _ in range(2):
        votes = vote(study, "ssss").votes
        votes.filter(left=1).update(choice="baseline")
    report = reports.report(study)
    assert (report.left.value, report.overall.value) == (1, 0.5)


def test_lost_queries_link_to_their_lists(study, staff_client):
    vote(study, "sbbt")
    vote(study, "stbt")
    lost = [[loss.pair.query for loss in losses] for _, losses in reports.report(study).lost]
    assert lost == [["walrus", "ferry"], ["storm"]]
    link = re.search(r'href="([^"]*)"><bdi>walrus', staff_client.get(study.report_url).text)[1]
    assert "The lists for “<bdi>walrus" in staff_client.get(link).text


def test_results_with_and_without_an_excluded_rater(study, staff_client):
    vote(study, "ssss")
    vote(study, "bbbs")
    staff_client.post(f"/studies/{study.pk}/raters/2/exclude")
    without, everyone = (
        staff_client.get(study.report_url, query).context["report"]
        for query in ({}, {"raters": "all"})
    )
    assert (without.overall.value, everyone.overall.value) == (1, 5 / 8)
    assert (without.otherwise, everyone.otherwise) == (everyone.overall, without.overall)
    staff_client.post(f"/studies/{study.pk}/raters/2/include")
    assert reports.report(study).otherwise is None


@pytest.mark.parametrize(
    ("raters", "explanation"),
    [
        ([], "no votes to count yet"),
        (["----"], "no votes to count yet"),
        (["ssbs"], "at least two raters"),
        (["sb", "  sb"], "No query has been rated by two raters"),
        (["ssss", "ssss"], "Every vote was the same"),
        (["tttt", "tttt"], "Every vote was a tie"),
        (["sb", "sb", "  sb"], "no query in common"),
        (["s"], "a single query cannot show"),
    ],
)
def test_awkward_votes_are_explained(study, staff_client, raters, explanation):
    for choices in raters:
        vote(study, choices)
    page = staff_client.get(study.report_url).text
    assert explanation in page
    assert not re.search(r"\bnan\b|\bNone\b(?!\.)", page.replace("NaN", "nan"))


def test_many_raters_get_a_heat_map_that_links_to_each_table(study, staff_client):
    for choices in "ssbb", "ssbs", "sbbb", "ssss", "bbss":
        vote(study, choices)
    page = staff_client.get(study.report_url).text
    cells = dict(re.findall(r'href="([^"]*)" transform="[^"]*"><title>([^<]*)', page))
    link = f"/studies/{study.pk}/agreement/1/5"
    assert (len(cells), cells[link]) == (10, "R1 and R5: kappa −1.00, queries in common: 4")
    assert "<b>−1.00</b>" in staff_client.get(link).text
    assert staff_client.get(link + "9" * 30).status_code == 404


def test_a_large_report_needs_no_more_database_queries(staff_client):
    counts = []
    for raters, queries in (2, 3), (20, 200):
        study = simulated_study(raters, queries)
        with CaptureQueriesContext(connection) as made:
            assert staff_client.get(study.report_url).context["report"].votes == raters * queries
        counts.append(len(made))
    assert counts[0] == counts[1]
