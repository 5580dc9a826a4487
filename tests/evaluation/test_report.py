import json

import pytest
from django.urls import reverse

from tests.evaluation.examples import STORM, annotate, downloaded, jumbled
from tests.samples import run_jobs
from tweetsearch.evaluation.charts import chart
from tweetsearch.evaluation.models import TopicSet
from tweetsearch.evaluation.scoring import SIZES
from tweetsearch.jobs.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture
def report(staff_client):
    def page(method="get"):
        url = reverse("evaluation:report", args=[TopicSet.objects.get().pk])
        return getattr(staff_client, method)(url, follow=True).text

    return page


def test_the_report_follows_the_annotators(client, topic, report):
    assert "nothing to report yet" in report()
    annotate(client, topic, "Ana", STORM[:2])
    assert "Waiting for a worker" in report()
    run_jobs()
    assert "Overlap needs two people" in report()
    annotate(client, topic, "Ben", STORM[1:3])
    assert "Waiting for a worker" in report()
    run_jobs()
    assert "Annotator overlap: 0.333" in report()
    assert "Ana and Ben" in report()
    assert Job.objects.count() == 1


def test_a_newer_report_stops_the_one_under_way(client, topic, report):
    for name in ("Ana", "Ben"):
        annotate(client, topic, name, STORM[:2])
        report()
    assert sorted(Job.objects.values_list("state", flat=True)) == ["cancelled", "queued"]


def test_scoring_again_and_deleting_drop_the_old_report(staff_client, upload, report):
    upload(jumbled(1))
    report()
    run_jobs()
    assert "Waiting for a worker" in report("post")
    run_jobs()
    assert Job.objects.count() == 1
    staff_client.post(reverse("evaluation:delete-set", args=[TopicSet.objects.get().pk]))
    assert not Job.objects.exists()


def test_the_scores_are_the_command_s(staff_client, upload, report, run, topic_file):
    topics = jumbled(1), jumbled(2)
    upload(*topics, jumbled(3) | {"references": []})
    report()
    run_jobs()
    path, topic_set = topic_file("coast", *topics), TopicSet.objects.get()
    expected = json.loads(run("evaluate", path, "--json"))
    scores = json.loads(downloaded(staff_client, "json", topic_set))
    assert scores == {method: {"coast": sets["coast"]} for method, sets in expected.items()}
    rows = [row for row in run("evaluate", path, "--csv").splitlines() if ",macro," not in row]
    assert downloaded(staff_client, "csv", topic_set).splitlines() == rows
    assert f"{expected['paper']['coast']['rouge2_at_45']:.3f}" in report()
    assert "Left out: 1 topic" in report()


def test_the_chart_puts_points_against_its_axes():
    drawn = chart({"paper": {f"rouge1_at_{size}": size / 100 for size in SIZES}}, 1)
    points = {point.size: (point.x, point.y) for point in drawn.lines[0].points}
    assert points[5] == ("0.0%", "90.0%")
    assert points[45] == ("100.0%", "10.0%")
    assert points[20] == (drawn.x_ticks[20], drawn.y_ticks["0.2"])
    assert "paper 0.05 to 0.45" in drawn.description
