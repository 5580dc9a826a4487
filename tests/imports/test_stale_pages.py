"""Forms sent from a tab that was opened before something else changed."""

from html.parser import HTMLParser

import pytest

from tests.imports.files import ODD_TABLE, run, upload
from tests.samples import collect, run_jobs
from tweetsearch.corpus.models import Collection, Tweet

pytestmark = pytest.mark.django_db

SECRET = {"secret.txt": "The code is under the mat"}


class Filled(HTMLParser):
    """What a browser would send for the fields of a page, if nobody touched them."""

    def __init__(self, response):
        super().__init__()
        self.data, self.menu = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        ticked = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
        if tag == "input" and ticked and attributes.get("type") != "file":
            unset = "on" if attributes.get("type") == "checkbox" else ""
            self.data[attributes["name"]] = attributes.get("value", unset)
        elif tag == "select":
            self.menu = attributes["name"]
        elif tag == "option" and "selected" in attributes:
            self.data[self.menu] = attributes["value"]


def collections():
    return list(Collection.objects.values_list("name", "public", "size"))


@pytest.fixture(params=["its own page", "the list"])
def upload_form(request, staff_client):
    pk = collect(["Psst"], "Hush").pk
    run("collections", "Hush", "--sign-in-only")
    if request.param == "the list":
        return Filled(staff_client.get("/collections")).data | {"collection": "hush"}
    return Filled(staff_client.get(f"/collections/{pk}")).data


def test_an_upload_follows_a_renamed_collection(staff_client, upload_form):
    run("collections", "Hush", "--rename", "Quiet")
    collect(["Hello"], "Hush")
    upload(staff_client, SECRET, **upload_form)
    run_jobs()
    assert collections() == [("Hush", True, 1), ("Quiet", False, 2)]


def test_an_upload_into_a_deleted_collection_is_refused(staff_client, upload_form):
    run("collections", "Hush", "--delete")
    page = upload(staff_client, SECRET, **upload_form)
    assert "was deleted after this page was opened" in page.text
    upload(staff_client, SECRET, **Filled(page).data)
    run_jobs()
    assert collections() == []


def test_renaming_does_not_show_what_was_hidden_meanwhile(staff_client):
    collect(["Calm"], "Inland")
    address = f"/collections/{collect(['Psst']).pk}"
    form = Filled(staff_client.get(address)).data
    run("collections", "Coast", "--sign-in-only")
    refused = staff_client.post(address, form | {"name": "inland"})
    staff_client.post(address, Filled(refused).data | {"name": "Shore"})
    assert collections() == [("Inland", True, 1), ("Shore", False, 1)]


def test_hiding_does_not_take_back_a_new_name(staff_client):
    address = f"/collections/{collect(['Psst']).pk}"
    form = Filled(staff_client.get(address)).data
    run("collections", "Coast", "--rename", "Shore")
    collect(["Hello"], "Coast")
    del form["public"]
    staff_client.post(address, form)
    assert collections() == [("Coast", True, 1), ("Shore", False, 1)]


def test_choosing_one_column_keeps_another_that_was_chosen_meanwhile(staff_client):
    address = upload(staff_client, {"odd.csv": ODD_TABLE}, dry_run="on").url
    run_jobs()
    form = Filled(staff_client.get(f"{address}/columns")).data
    for choice in ({"author": 1}, {"followers": 3}):
        staff_client.post(f"{address}/columns", form | {"text": 2} | choice)
        run_jobs()
    staff_client.post(f"{address}/proceed")
    run_jobs()
    assert Tweet.objects.filter(author__handle="ann", followers=1200).exists()
