import csv
import io
import json

import pytest
from django.core.management import call_command

from tests.study.studies import downloaded, launched, vote
from tweetsearch.study import reports


def rows_of(response):
    return list(csv.DictReader(io.StringIO(downloaded(response).decode("utf-8-sig"))))


@pytest.fixture
def study(coast):
    study = launched(coast, queries="storm\n-ferry\n=walrus\n+comet, the", checks=1)
    for choices in "ssbts", "sbb-s", "ssbsb", "bbbbb":
        last = vote(study, choices)
    last.excluded = True
    last.save()
    return study


def test_a_row_for_each_counted_vote(study, staff_client):
    rows = rows_of(staff_client.get(f"/studies/{study.pk}/votes.csv"))
    assert len(rows) == 11
    assert {row["item"] for row in rows} == {"storm", "'-ferry", "'=walrus", "'+comet, the"}
    assert {row["choice"] for row in rows} == {"coverage", "newest", "tie"}
    assert all((row["side"] == "left") == (row["choice"] == row["left"]) for row in rows)


@pytest.mark.parametrize("everyone", [False, True])
def test_the_command_gives_the_reports_figures(study, staff_client, tmp_path, capsys, everyone):
    response = staff_client.get(f"/studies/{study.pk}/votes.csv", {"raters": "all" * everyone})
    (path := tmp_path / "votes.csv").write_bytes(downloaded(response))
    call_command("agreement", path, json=True)
    printed = json.loads(capsys.readouterr().out)
    found = reports.report(study, everyone=everyone).agreement
    assert [pair["kappa"] for pair in printed["pairs"]] == [pair.kappa for pair in found.pairs]
    for name in "mean_kappa", "fleiss_kappa", "krippendorff_alpha":
        assert printed[name] == pytest.approx(getattr(found, name).value)
        assert printed["intervals"][name] == pytest.approx(getattr(found, name).interval)


def test_the_raters_file_has_links_and_checks(study, staff_client):
    staff_client.post(f"/studies/{study.pk}/invite", {"count": 1})
    rows = rows_of(staff_client.get(f"/studies/{study.pk}/raters.csv"))
    assert [(row["status"], row["skipped"], row["checks_passed"]) for row in rows[1:]] == [
        ("finished", "1", "1"),
        ("finished", "0", "0"),
        ("finished", "0", "0"),
        ("not started", "0", "0"),
    ]
    assert rows[4]["link"] == f"http://testserver{study.raters.last().get_absolute_url()}"
