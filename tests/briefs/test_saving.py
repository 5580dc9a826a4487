import re

import pytest
from django.core import serializers

from tests.briefs.conftest import quotations
from tests.samples import collect, tweet
from tests.search.conftest import soup
from tweetsearch.briefs.models import SavedBrief
from tweetsearch.corpus.models import Collection, Snapshot
from tweetsearch.corpus.removing import removal

ENDINGS = "", ".html", ".md", ".svg"
LATER = [tweet(5000 + n, f"Storm: ferry cancelled, sailings off at pier {n}") for n in range(9)]


@pytest.fixture
def edit(staff_client):
    """Opens the form, and gives what sends it with changes."""

    def opened(address):
        form = soup(staff_client.get(f"{address}/edit")).select_one("main form")
        values = {
            "revision": form.select_one("[name=revision]")["value"],
            "title": form.select_one("[name=title]")["value"],
            "quotations": [box["value"] for box in form.select("[name=quotations][checked]")],
        }

        def send(**changes):
            return staff_client.post(f"{address}/edit", values | changes)

        send.offered = {
            box["value"]: box.parent.bdi.text for box in form.select("[name=quotations]")
        }
        return send

    return opened


@pytest.mark.parametrize(
    ("kind", "given"), [("search", {}), ("compare", {"a": "power", "b": "ferry"})]
)
def test_its_link_keeps_showing_what_was_saved(storm, client, save, kind, given):
    shown, address = soup(client.get(f"/{kind}/brief", given)).article.text, save(kind, **given)
    collect(LATER)
    assert soup(client.get(f"/{kind}/brief", given)).article.text != shown
    page = soup(client.get(address))
    assert page.article.text == shown
    assert f"Saved on {SavedBrief.objects.get().created_at:%-d %b %Y}" in page.text


def test_a_double_click_saves_once(storm, staff_client):
    sent = {staff_client.post("/search/brief/save?q=storm", {"once": "a"}).url for _ in range(2)}
    assert len(sent) == SavedBrief.objects.count() == 1


def test_editing_the_title_the_paragraph_and_the_quotations(storm, client, save, edit, fetch):
    send = edit(address := save())
    chosen = list(send.offered)[3:6]
    assert (
        send(title="Storm <week>", paragraph="We *lost*\r\npower.", quotations=chosen).url
        == address
    )
    page = soup(client.get(address))
    assert (page.h1.text, page.select_one(".own").text) == ("Storm <week>", "We *lost* power.")
    assert quotations(page) == [send.offered[key] for key in chosen]
    assert r"We \*lost\* power." in fetch(f"{address}.md")


def test_too_much_is_refused_and_nothing_typed_is_lost(storm, save, edit):
    send = edit(save())
    response = send(paragraph="Mine. " * 100, quotations=list(send.offered)[:6])
    page = soup(response)
    assert (response.status_code, len(page.select(".errorlist"))) == (400, 2)
    assert (page.textarea.text.count("Mine."), len(page.select("[checked]"))) == (100, 6)


def test_a_stale_form_does_not_undo_another_edit_unasked(storm, client, save, edit):
    address = save()
    first, second = edit(address), edit(address)
    assert first(title="First").url == first(title="First").url
    refused = soup(second(title="Second"))
    assert "edited after you opened" in refused.text
    assert soup(client.get(address)).h1.text == "First"
    second(title="Second", revision=refused.select_one("[name=revision]")["value"])
    assert soup(client.get(address)).h1.text == "Second"


def test_bringing_up_to_date_makes_a_new_one_with_the_edits(
    storm, client, staff_client, save, edit
):
    send = edit(old := save(collection="Coast"))
    dropped, *kept = list(send.offered)[:4]
    send(paragraph="Mine.", quotations=kept)
    before = soup(client.get(old)).article
    collect(LATER)
    Collection.objects.update(name="Shore")
    new = soup(client.get(staff_client.post(f"{old}/update").url))
    assert new.h1.text == f"Shore in {Collection.objects.get().size} tweets"
    assert new.select_one(".own").text == "Mine."
    assert send.offered[dropped] not in quotations(new)
    assert soup(client.get(old)).article == before
    assert "There is a newer one" in client.get(old).text


def test_a_themes_brief_finds_its_theme_again(storm, client, staff_client, save, api):
    def ferries():
        return next(
            t
            for t in api("themes")["themes"]
            if api("matches", q="ferry", theme=t["id"])["matches"]
        )

    old = save(theme=(before := ferries())["id"])
    collect(LATER)
    assert ferries()["id"] != before["id"]
    new = soup(client.get(staff_client.post(f"{old}/update").url))
    assert new.h1.text.endswith(f"” in {ferries()['size']} tweets")


def test_what_cannot_be_saved_says_why(storm, staff_client, save, api):
    theme, address = api("themes")["themes"][0]["id"], save(collection="Coast")
    collect(LATER)
    refused = staff_client.post(f"/search/brief/save?theme={theme}", follow=True)
    assert "Nothing was saved. The collection has changed" in refused.text
    removal.delete_collection(storm)
    assert "has been deleted" in staff_client.post(f"{address}/update", follow=True).text
    assert SavedBrief.objects.count() == 1


@pytest.mark.parametrize("change", ["hidden", "deleted"])
def test_only_those_who_may_see_its_collections_see_it(storm, client, staff_client, save, change):
    other, address = collect(["Storm at sea"], "Sea"), save()
    assert {client.get(address + ending).status_code for ending in ENDINGS} == {200}
    if change == "hidden":
        Collection.objects.filter(pk=other.pk).update(public=False)
    else:
        removal.delete_collection(other)
    assert {client.get(address + ending).status_code for ending in ENDINGS} == {302}
    assert "Readers must sign in" in staff_client.get(address).text


def test_only_staff_change_anything(storm, client, save, django_user_model):
    address = save()
    routes = (
        "/search/brief/save",
        *(f"{address}/{action}" for action in ("edit", "update", "delete")),
    )
    assert (
        {client.post(route).status_code for route in routes}
        == {client.get("/briefs").status_code}
        == {302}
    )
    client.force_login(django_user_model.objects.create_user("reader"))
    assert {client.post(route).status_code for route in routes} == {403}
    assert not soup(client.get(address)).select("main form")
    assert soup(client.get("/briefs")).select_one("td a")["href"] == address
    assert SavedBrief.objects.get().revision == 0


def test_a_removed_tweet_goes(storm, client, save, fetch):
    page = soup(client.get(address := save()))
    first, *others = quotations(page)
    removal.remove_tweet(page.select_one("figcaption a")["href"].rpartition("/")[2])
    assert quotations(soup(client.get(address))) == others
    assert first not in fetch(f"{address}.md")
    assert "removed since" in fetch(address)


def test_a_removed_account_goes_with_the_labels_that_it_gave(storm, save, fetch, staff_client):
    address = save()
    assert "walruswatch" in fetch(address)
    removal.remove_account("walruswatch")
    for page in *(address + ending for ending in ENDINGS), f"{address}/edit":
        assert not re.search("walrus|slipway|asleep", fetch(page, staff_client), re.I)
    stored = serializers.serialize("json", [*SavedBrief.objects.all(), *Snapshot.objects.all()])
    assert not re.search("walrus|slipway", stored)


def test_a_saved_brief_without_handles(storm, save, edit, fetch):
    address = save(q="-from:user1", handles="off")
    assert not re.search(r"user\d|walruswatch|x\.com", fetch(address))
    edit(address)(without_handles="")
    assert "@walruswatch" in fetch(address)


def test_deleting_takes_its_tweets_too(storm, staff_client, save):
    address = save()
    assert [staff_client.post(f"{address}/delete").url for _ in range(2)] == ["/briefs"] * 2
    assert (staff_client.get(address).status_code, Snapshot.objects.count()) == (404, 0)
