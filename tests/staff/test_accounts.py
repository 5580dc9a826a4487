import re

import pytest
from django.test import Client

from tests.installs import PASSWORD

pytestmark = pytest.mark.django_db


def follow(client, page, label):
    return client.get(re.search(f'href="([^"]*)">{label}<', page.text)[1])


def test_the_header_leads_to_signing_in_and_back(client, admin_user):
    form = follow(client, client.get("/search?q=storm&size=3"), "Sign in")
    assert form.context["next"] == "/search?q=storm&size=3"


@pytest.mark.parametrize(
    ("rights", "status"), [({"is_staff": True}, 200), ({"is_staff": False}, 403)]
)
def test_the_admin_adds_a_colleague(admin_client, rights, status):
    account = follow(admin_client, admin_client.get("/"), "Account")
    address = follow(admin_client, account, "Add a colleague").request["PATH_INFO"]
    admin_client.post(
        address, {"username": "bo", "password1": PASSWORD, "password2": PASSWORD} | rights
    )
    (colleague := Client()).post("/sign-in", {"username": "bo", "password": PASSWORD})
    assert colleague.get("/evaluation").status_code == status
    assert colleague.get(address).status_code == 403


def test_anyone_changes_their_own_password(client, django_user_model):
    reader = django_user_model.objects.create_user("reader", password="before")
    client.force_login(reader)
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    assert "incorrectly" in client.post("/account", new | {"old_password": "guess"}).text
    assert (
        "is changed" in client.post("/account", new | {"old_password": "before"}, follow=True).text
    )
    reader.refresh_from_db()
    assert reader.check_password(PASSWORD)
