"""Who may see what, and the demo study."""

import pytest
from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from tests.study.studies import vote
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.removing import removal
from tweetsearch.study import demo, urls
from tweetsearch.study.models import Study, Vote

READABLE = {"report", "two-raters", "lists", "votes", "stimuli", "methods"}


def addresses(study):
    """Every address under the study's, by its name."""
    numbers = {"number": 1, "first": 1, "second": 2}
    found = {"manage": study.get_absolute_url(), "create": "/studies/new"}
    for route in urls.one_study:
        arguments = {name: numbers[name] for name in route.pattern.converters}
        found[route.name] = reverse(f"study:{route.name}", kwargs={"pk": study.pk, **arguments})
    return found


def open_to(client, study):
    def is_open(response):
        refused = response.status_code in (403, 405)
        return not refused and not response.get("Location", "").startswith(reverse("staff:sign-in"))

    return {
        name
        for name, address in addresses(study).items()
        if is_open(client.get(address)) or is_open(client.post(address))
    }


@pytest.fixture
def demo_study(coast):
    return demo.create(coast)


def test_a_study_is_for_staff_alone(client, study, django_user_model):
    rater = vote(study, "ssbs")
    client.get(rater.get_absolute_url())
    assert not open_to(client, study)
    client.force_login(django_user_model.objects.create_user("reader"))
    assert not open_to(client, study)
    assert study.name not in client.get("/studies").text


def test_a_visitor_is_offered_the_demo_and_may_read_only_its_results(client, demo_study):
    page = client.get("/studies").text
    assert demo_study.join_url in page
    assert reverse("staff:sign-in") in page
    assert open_to(client, demo_study) == READABLE


@pytest.mark.parametrize("deleted", [False, True])
def test_the_demo_is_hidden_with_its_collection(client, coast, demo_study, deleted):
    Collection.objects.update(public=False)
    if deleted:
        removal.delete_collection(coast)
    assert demo.find() is None
    assert not open_to(client, demo_study)
    assert client.post(demo_study.join_url, {"agree": ""}).status_code == 404


def test_a_draft_has_no_open_link(client, coast):
    assert client.get(Study.objects.create(collection=coast).join_url).status_code == 404


def test_the_demo_has_full_lists_and_no_votes(db):
    call_command("load", settings.ASSETS_DIR / "fixtures" / "demo.jsonl", collection="Demo")
    assert demo.find() is None
    study = demo.create(Collection.objects.get())
    assert demo.find() == study
    assert [pair.warning for pair in study.pairs.all()] == [""] * len(demo.QUERIES)
    assert not Vote.objects.exists()


def test_only_in_the_demo_can_one_browser_be_two_raters(client, study, demo_study):
    for each in study, demo_study:
        for _ in range(2):
            client.get(f"{each.join_url}?again")
            client.post(each.join_url, {"agree": ""})
    assert (study.raters.count(), demo_study.raters.count()) == (1, 2)
