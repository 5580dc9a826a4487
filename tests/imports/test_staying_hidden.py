"""A file that a sign-in-only collection has is not made public by accident."""

import io

import pytest
from django.core.management import call_command

from tests.imports.files import AMBIGUOUS_TABLE, run, upload
from tests.samples import run_jobs
from tests.visitors import hidden_fields
from tweetsearch.corpus.models import Collection
from tweetsearch.imports.models import Import

pytestmark = pytest.mark.django_db

FILE = {"diary.csv": "text,mood\nThe storm woke the street,low\n"}


def audiences():
    return {each.name: (each.public, each.size) for each in Collection.objects.all()}


@pytest.fixture
def hidden(staff_client):
    upload(staff_client, FILE, collection="Private", sign_in_only="on")
    run_jobs()
    return Import.objects.get()


@pytest.mark.parametrize("stage", ["loading", "loaded", "undone"])
def test_the_receipts_form_is_tied_to_its_collection(staff_client, hidden, stage):
    Import.objects.update(stage=stage)
    page = staff_client.get(hidden.get_absolute_url()).text
    upload(staff_client, FILE, **hidden_fields(page[page.index('<form id="upload"') :]))
    run_jobs()
    assert audiences() == {"Private": (False, 1)}
    assert not Import.objects.filter(stage="asking")


@pytest.mark.parametrize("dry_run", ["", "on"])
@pytest.mark.parametrize(
    ("answer", "new"),
    [("same", {}), ("signed-in", {"diary": (False, 1)}), ("everyone", {"diary": (True, 1)})],
)
def test_the_site_asks_once(staff_client, hidden, dry_run, answer, new):
    address = upload(staff_client, FILE, dry_run=dry_run).url
    run_jobs()
    assert "into Private, which is sign-in only" in staff_client.get(address).text
    for wrong in ("proceed", "columns", "audience"):
        staff_client.post(f"{address}/{wrong}")
        run_jobs()
    assert audiences() == {"Private": (False, 1)}
    for step in ("audience", "audience", "proceed"):
        staff_client.post(f"{address}/{step}", {"audience": answer})
        run_jobs()
    assert audiences() == {"Private": (False, 1)} | new


def test_it_asks_if_the_file_was_hidden_after_a_dry_run(staff_client, hidden):
    Collection.objects.update(public=True)
    address = upload(staff_client, FILE, dry_run="on").url
    run_jobs()
    Collection.objects.update(public=False)
    assert "to everyone?" in staff_client.post(f"{address}/proceed", follow=True).text


@pytest.mark.parametrize(
    ("flags", "warned"),
    [
        ([], True),
        (["--dry-run"], True),
        (["--sign-in-only"], False),
        (["--collection=private"], False),
    ],
)
def test_load_warns_and_names_the_collection(hidden, tmp_path, flags, warned):
    (path := tmp_path / "copy.csv").write_text(FILE["diary.csv"])
    call_command("load", path, *flags, stdout=io.StringIO(), stderr=(said := io.StringIO()))
    assert ("sign-in-only Private" in said.getvalue()) == warned


def test_an_upload_that_becomes_a_dry_run_hides_nothing_until_it_is_loaded(staff_client, tmp_path):
    (path := tmp_path / "ferry.csv").write_text(AMBIGUOUS_TABLE)
    run("load", path, "--day-first")
    address = upload(staff_client, {"ferry.csv": AMBIGUOUS_TABLE}, sign_in_only="on").url
    run_jobs()
    assert "Nothing has changed yet" in staff_client.get(address).text
    assert audiences() == {"ferry": (True, 1)}
    assert "is now sign-in only" in staff_client.post(f"{address}/proceed", follow=True).text
    assert audiences() == {"ferry": (False, 1)}


def test_an_upload_that_only_hides_says_so(staff_client):
    for hide in ("", "on"):
        address = upload(staff_client, FILE, sign_in_only=hide).url
        run_jobs()
    assert "All of diary is now sign-in only" in staff_client.get(address).text
