"""What a receipt shows of a file, and the columns that an admin chooses to keep."""

import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.imports.files import counts, lines, run, run_json, status, upload, write
from tests.samples import run_jobs
from tweetsearch.corpus.models import Collection, Snapshot
from tweetsearch.imports import receipts
from tweetsearch.imports.models import Import

pytestmark = pytest.mark.django_db

FERRIES = (
    "tweet_text,screen_name,Route name,Phone\n"
    "The ferry is <b>late</b> again,ann,North Isle,555-0101\n"
    "Lovely crossing today,bob,South Quay,555-0102\n"
)


@pytest.fixture
def ferries(tmp_path):
    return write(tmp_path / "ferries.csv", [FERRIES])


def kept():
    tweets = map(json.loads, run("export").splitlines())
    return {tweet["author"]: tweet.get("extra", {}) for tweet in tweets}


@pytest.mark.parametrize("mode", [[], ["--dry-run"]])
def test_the_terminal_shows_what_was_read(ferries, mode):
    printed = run("load", ferries, "--keep", "route_name", *mode)
    assert "text=tweet_text" in printed
    assert "author=screen_name" in printed
    assert "Columns kept: Route name\n  Columns left out (see --keep): Phone\n" in printed
    assert "@ann, no date" in printed
    assert "The ferry is <b>late</b> again" in printed


def test_the_page_shows_what_was_read_and_nothing_that_was_left_out(staff_client):
    address = upload(staff_client, {"ferries.csv": FERRIES}).url
    run_jobs()
    page = staff_client.get(address).text
    assert "<code>tweet_text</code> → Text" in page
    assert "The ferry is &lt;b&gt;late" in page
    assert "<code>Phone</code>" in page
    assert "555-0101" not in str(Import.objects.values())
    assert kept() == {"ann": {}, "bob": {}}


def test_columns_are_ticked_in_the_dry_run(staff_client):
    address = upload(staff_client, {"ferries.csv": FERRIES}, dry_run="on").url
    run_jobs()
    page = staff_client.get(address).text
    assert "North Isle" in page
    assert " checked>" not in page
    assert "valid choice" in staff_client.post(f"{address}/proceed", {"keep": "Other"}).text
    staff_client.post(f"{address}/proceed", {"keep": "Route name"})
    run_jobs()
    assert kept()["ann"] == {"Route name": "North Isle"}
    assert "555-0101" not in str(Import.objects.values())


def test_loading_again_keeps_more_columns_until_it_is_undone(ferries):
    run("load", ferries, "--keep", "Route name", "--map", "text=1")
    before = kept()
    assert run_json("load", ferries, "--keep", "phone") == counts(merged=2)
    assert kept()["bob"] == {"Route name": "South Quay", "Phone": "555-0102"}
    run("load", ferries, "--keep", "PHONE", "--keep", "route name")
    second, _ = run_json("imports")
    run("undo", second["id"])
    assert kept() == before


def test_a_column_that_the_file_lacks_is_refused(ferries):
    with pytest.raises(CommandError, match=r"Rout\b.*Route name"):
        run("load", ferries, "--keep", "Rout")
    assert not Collection.objects.exists()


@pytest.mark.parametrize("removal", [("--account", "user1"), ("--tweet", status(1)["id_str"])])
def test_a_removal_reaches_what_imports_quote(staff_client, removal):
    secret = status(1, "My address is 4 Quay Lane")
    storm = lines([status(11), secret, json.dumps(secret)[:-9] + "\n", "user11 oops\n"])
    table = f"id,author,text\n{secret['id_str']},user1,{secret['text']}\n5,ann,Fine weather\n"
    pages = [
        upload(staff_client, {"a.jsonl": storm}).url,
        upload(staff_client, {"a.jsonl": storm}, dry_run="on").url,
        upload(staff_client, {"b.csv": table}, dry_run="on").url + "/columns",
    ]
    run_jobs()

    def shown():
        printed = run("imports", "--json"), run("imports", "--rejected")
        return [*printed, *(staff_client.get(page).text for page in pages)]

    assert all("Quay Lane" in each for each in shown())
    run("remove", *removal)
    assert not any("Quay Lane" in each for each in shown())
    assert "user11 oops" in run("imports", "--rejected")
    assert "Storm report number 11" in staff_client.get(pages[0]).text


def test_quoted_tweets_go_with_their_import(ferries):
    run("load", ferries)
    assert Snapshot.objects.count() == 2
    run("undo", Import.objects.get().pk)
    assert not Snapshot.objects.exists()
    run("load", ferries)
    run("collections", "ferries", "--delete")
    assert not Snapshot.objects.exists()


def test_a_long_rejected_line_can_be_repaired_from_the_csv(tmp_path, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_REJECTED_LENGTH", 8_000)
    broken = json.dumps(status(2, "wave " * 1_000))[:-1]
    path = write(tmp_path / "a.jsonl", [status(1), f"{broken}\n", status(3), f"{broken}\n"])
    assert run_json("load", path) == counts(added=2, rejected=2)
    (row,) = csv.DictReader(run("imports", "--rejected").splitlines())
    repaired = write(tmp_path / "b.jsonl", [row["excerpt"] + "}"])
    assert run_json("load", repaired) == counts(added=1)


def test_a_rejected_line_cannot_steer_a_terminal(tmp_path):
    run("load", write(tmp_path / "a.jsonl", [status(1), status(2), "\x1b[2Joops\n"]))
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    call_command("imports", "--rejected", stdout=terminal)
    assert "\ufffd[2Joops" in terminal.getvalue()
    assert "\x1b[2Joops" in run("imports", "--rejected")
