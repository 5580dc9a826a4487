import uuid

import pytest
from django.core.management import CommandError
from django.urls import reverse

from tests.corpus.contents import listed
from tests.imports.files import lines, run, run_json, status, upload, write
from tests.samples import collect, run_jobs
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection, Removal, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.imports import urls
from tweetsearch.imports.models import Chunk, Import

pytestmark = pytest.mark.django_db

STORM = {"storm.jsonl": lines(map(status, range(3)))}


def test_a_sign_in_only_collection_is_hidden_from_visitors(client, staff_client, django_user_model):
    collect(["Open"], "Coast")
    upload(staff_client, {"leak.txt": "Psst"}, collection="Hush", sign_in_only="on")
    run_jobs()
    page = client.get("/collections").text
    assert ["Coast" in page, "Hush" in page, "leak.txt" in page] == [True, False, False]
    client.force_login(django_user_model.objects.create_user("reader"))
    page = client.get("/collections").text
    assert ["Hush" in page, "leak.txt" in page, "Upload" in page] == [True, False, False]


@pytest.mark.parametrize("route", urls.urlpatterns[1:], ids=lambda route: route.name)
def test_every_other_page_is_for_staff(client, django_user_model, route):
    values = {"pk": 1, "job_id": uuid.uuid4()}
    address = reverse(f"imports:{route.name}", args=[values[k] for k in route.pattern.converters])

    def statuses():
        return {send(address).status_code for send in (client.get, client.post)} - {405}

    assert statuses() == {302}
    client.force_login(django_user_model.objects.create_user("reader"))
    assert statuses() == {403}


def test_rename_and_hide(staff_client):
    collect(["Calm"], "Inland")
    address = f"/collections/{collect(['Storm']).pk}"
    assert "already a collection" in staff_client.post(address, {"name": "INLAND"}).text
    staff_client.post(address, {"name": "Shore"})
    assert Collection.objects.filter(name="Shore", public=False, size=1).exists()


def test_two_spellings_that_an_earlier_release_stored_stay_apart(staff_client, tmp_path):
    collect(["Calm"], "Straße")
    second = collect(["Storm"], "STRASSE")
    run("load", write(tmp_path / "a.txt", ["Fog over the bay"]), "--collection", "STRASSE")
    staff_client.post(f"/collections/{second.pk}", {"name": "STRASSE"})
    assert (
        "already a collection"
        in staff_client.post(f"/collections/{second.pk}", {"name": "strasse"}).text
    )
    stored = Collection.objects.order_by("pk").values_list("name", "size", "public")
    assert list(stored) == [("Straße", 1, True), ("STRASSE", 2, False)]


def test_a_collections_page_leads_to_its_themes_and_shows_a_reanalysis(staff_client):
    address = f"/collections/{collect(['Storm']).pk}"
    Collection.objects.update(analysis="1.1")
    reanalysis.start()
    page = staff_client.get(address).text
    assert "What it is about</a>" in page
    assert '<progress aria-label="Analysing Coast again"' in page
    run_jobs()
    assert "analysed again" not in staff_client.get(address).text


def test_undo_is_confirmed_and_then_a_job(staff_client):
    address = upload(staff_client, STORM).url
    run_jobs()
    assert "Undo storm.jsonl?" in staff_client.get(f"{address}/undo").text
    for _ in range(2):
        staff_client.post(f"{address}/undo")
    assert Tweet.objects.count() == 3
    run_jobs()
    assert "as it would be without" in staff_client.get(address).text
    assert not Tweet.objects.exists()


def test_deleting_takes_the_imports_too(staff_client):
    upload(staff_client, STORM)
    run_jobs()
    address = f"/collections/{Collection.objects.get().pk}"
    assert "deletes 3 tweets" in staff_client.get(f"{address}/delete").text
    progress = staff_client.post(f"{address}/delete").url
    assert "being deleted" in staff_client.get(address).text
    upload(staff_client, {"late.txt": "Just too late"}, collection="storm")
    run_jobs()
    assert "is deleted" in staff_client.get(progress).text
    assert not any(model.objects.exists() for model in (Collection, Tweet, Import, Chunk))


@pytest.mark.parametrize(("kind", "name"), [("tweet", " t1 "), ("account", "https://x.com/User1")])
def test_a_removal_shows_its_target_first(staff_client, kind, name):
    collect(["My secret", "Fine weather"])
    form = {"kind": kind, "name": name}
    assert "My secret" in staff_client.get("/collections/remove", form).text
    run_jobs()
    assert listed() == {"t1", "t2"}
    progress = staff_client.post("/collections/remove", form).url
    run_jobs()
    assert "Removed 1 tweet." in staff_client.get(progress).text
    assert listed() == {"t2"}


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("account", "Ann Smith"),
        ("account", "@ann, @bob"),
        ("account", "#storm"),
        ("account", "https://x.com/ann/status/900000000000000001"),
        ("account", "https://example.org/about"),
        ("tweet", "The ferry is 5 minutes late"),
        ("tweet", "@ann"),
        ("tweet", "x.com/ann"),
    ],
)
def test_what_cannot_be_a_handle_or_an_id_is_not_removed(staff_client, kind, name):
    page = staff_client.post("/collections/remove", {"kind": kind, "name": name})
    assert "--" not in page.context["form"].errors["name"][0]
    with pytest.raises(CommandError, match="That is"):
        run("remove", f"--{kind}", name)
    run_jobs()
    assert not Removal.objects.exists()


@pytest.mark.parametrize(
    ("author", "name"),
    [
        ("Ann Smith", "ann smith"),
        ("ann", "twitter.com/Ann?lang=en"),
        ("ann.example.org", "https://bsky.app/profile/ann.example.org"),
        ("ann@social.example", "https://social.example/@ann"),
    ],
)
def test_any_stored_author_can_be_removed(author, name):
    collect([Record("t1", "Psst", author)])
    assert run_json("remove", "--account", name) == {"removed": 1}


def test_the_list_takes_as_many_queries_for_many_imports(
    staff_client, django_assert_max_num_queries
):
    for n in range(8):
        upload(staff_client, {f"{n}.txt": f"Tweet {n}"}, collection="Coast")
    run_jobs()
    for address in ("/collections", f"/collections/{Collection.objects.get().pk}"):
        with django_assert_max_num_queries(7):
            assert "7.txt" in staff_client.get(address).text


def test_an_account_that_only_retweets_name_is_shown_before_its_removal(staff_client):
    collect(["RT @Walrus: My secret", "Fine weather, @walrus"])
    page = staff_client.get("/collections/remove", {"kind": "account", "name": "walrus"}).text
    assert "My secret" in page
    assert "Fine weather" not in page
    assert "No stored tweet" not in page
    for name in "walrus!", 'walrus"', "walrus ann", "wal*":
        refused = staff_client.get("/collections/remove", {"kind": "account", "name": name})
        assert refused.context["form"].errors
