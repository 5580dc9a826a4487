"""A form is sent after the sign-in has expired."""

import pytest

from tests.installs import PASSWORD
from tests.samples import collect
from tweetsearch.study.models import Study


@pytest.fixture(autouse=True)
def _staff(django_user_model):
    django_user_model.objects.create_user("robin", password=PASSWORD, is_staff=True)


def after_signing_in(client, address):
    assert "nothing was saved" in client.get(address).text
    page = client.post(address, {"username": "robin", "password": PASSWORD}, follow=True)
    assert page.status_code == 200
    return page.redirect_chain[-1][0]


@pytest.mark.parametrize(
    ("referer", "form"),
    [
        ("http://testserver/collections/{pk}?page=1", "/collections/{pk}?page=1"),
        ("http://testserver/collections/upload", "/collections"),
        ("http://elsewhere.example/studies", "/collections"),
        ("", "/collections"),
    ],
)
def test_an_upload_returns_to_its_form(client, referer, form):
    pk = collect(["The pier is shut"]).pk
    refused = client.post("/collections/upload", headers={"Referer": referer.format(pk=pk)})
    assert after_signing_in(client, refused.url) == form.format(pk=pk)


def test_so_does_one_sent_by_script(client):
    headers = {"HX-Request": "true", "Referer": "http://testserver/collections"}
    refused = client.post("/collections/upload", headers=headers)
    assert after_signing_in(client, refused["HX-Redirect"]) == "/collections"


@pytest.mark.parametrize("action", ["launch", "invite", "close", "raters/1/exclude"])
def test_a_studys_buttons_return_to_the_study(client, action):
    page = f"/studies/{Study.objects.create(name='Pilot').pk}"
    assert after_signing_in(client, client.post(f"{page}/{action}").url) == page
    assert client.get(f"{page}/{action}").status_code == 405
