"""Behind nginx, with the server block that the deployment page gives."""

import sqlite3
from contextlib import closing

import pytest
from django.core import checks
from django.urls import reverse

from tests.installs import PASSWORD, Install
from tests.proxy import serve_over_https
from tests.services import free_port
from tests.visitors import Visitor
from tweetsearch.hosting import apps


def test_the_deployment_check_is_clean(tmp_path):
    install = Install(tmp_path, TWEETSEARCH_URL="https://tweets.example")
    done = install.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("version", "is_named"),
    [("3.40.1", True), ("3.44.6", False), ("3.45.9", True), ("3.51.2", True), ("3.51.3", False)],
)
def test_the_deployment_check_names_a_sqlite_that_can_corrupt_its_log(
    monkeypatch, version, is_named
):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))
    monkeypatch.setattr(apps.connection, "vendor", "sqlite")
    notes = [note.msg for note in checks.run_checks(include_deployment_checks=True)]
    assert any(f"SQLite {version} " in note for note in notes) == is_named


def test_each_forwarded_address_is_its_own_visitor(first_served, tmp_path):
    forwarded = {
        "::ffff:192.0.2.1": "192.0.2.1",
        "198.51.100.9, ::ffff:192.0.2.2": "192.0.2.2",
        "2001:db8::7": "2001:db8::7",
        "192.0.2.3:4711": "192.0.2.3",
    }
    with first_served.copy(tmp_path / "data", TWEETSEARCH_URL="http://localhost") as install:
        install.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
        install.run("createsuperuser", "--noinput", "--username=admin", "--email=")
        site = install.serve()
        for header in forwarded:
            visitor = Visitor()
            visitor.opener.addheaders = [("X-Forwarded-For", header)]
            visitor.open(site.url + reverse("staff:sign-in"))
            visitor.submit(username="nobody", password="wrong")
        with closing(sqlite3.connect(install.folder / "tweetsearch.sqlite3")) as database:
            failed = database.execute("SELECT ip_address FROM axes_accessattempt ORDER BY id")
            assert [address for (address,) in failed] == list(forwarded.values())


def test_creating_the_admin_over_https(first_served, tmp_path, new_page):
    url = f"https://localhost:{(port := free_port())}"
    with first_served.copy(tmp_path / "data", TWEETSEARCH_URL=url) as install:
        page = new_page(ignore_https_errors=True)
        serve_over_https(install, port, tmp_path).create_admin(page)
        assert page.url == f"{url}/collections"
        assert all(cookie["secure"] for cookie in page.context.cookies())
