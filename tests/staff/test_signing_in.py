from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from tests.installs import PASSWORD
from tweetsearch.staff.access import setup_token

pytestmark = pytest.mark.django_db

ADMIN = {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}


@pytest.mark.parametrize("path", ["/evaluation", "/admin/"])
def test_a_staff_page_on_a_new_install_leads_to_the_one_time_link(client, path):
    assert "one-time link" in client.get(path, follow=True).text


def test_the_link_creates_the_admin_once(client, django_user_model):
    link = f"/setup/{setup_token()}"
    assert client.post("/setup/guess", ADMIN).status_code == 404
    assert client.post(link, ADMIN).status_code == 302
    assert client.get("/admin/").status_code == 200
    assert client.post(link, ADMIN | {"username": "second"}).status_code == 404
    assert django_user_model.objects.get().is_superuser


def test_a_reader_is_not_staff(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("reader"))
    assert client.get("/evaluation").status_code == 403


def test_signing_in_is_rate_limited(client, django_user_model, settings):
    django_user_model.objects.create_user("robin", password=PASSWORD)
    right = {"username": "robin", "password": PASSWORD}
    assert client.post("/sign-in", right).status_code == 302
    client.post("/sign-out")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post("/sign-in", right | {"password": "wrong"})
    refused = client.post("/sign-in", right)
    assert refused.status_code == 429
    assert "15 minutes" in refused.text


@pytest.fixture
def lock_out(django_user_model, settings):
    """A stranger guesses at Robin's password."""
    django_user_model.objects.create_user("robin", password=PASSWORD)

    def guess(times=settings.AXES_FAILURE_LIMIT):
        for _ in range(times):
            Client(REMOTE_ADDR="192.0.2.9").post("/sign-in", {"username": "robin", "password": "x"})

    return guess


def sign_in(client):
    return client.post("/sign-in", {"username": "robin", "password": PASSWORD}).status_code


def test_attempts_during_a_lockout_do_not_prolong_it(client, lock_out):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    lock_out()
    wait(10)
    lock_out(1)
    assert sign_in(client) == 429
    wait(6)
    assert sign_in(client) == 302


def test_a_stranger_cannot_lock_someone_out_of_their_own_browser(client, lock_out):
    sign_in(client)
    client.post("/sign-out")
    lock_out()
    assert (sign_in(Client()), sign_in(client)) == (429, 302)
