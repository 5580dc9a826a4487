"""Fixtures for all tests. Every tweet written in these tests is fictional."""

import io
import os
import shutil
import signal
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.installs import Install
from tests.services import PostgreSQL

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Playwright runs an event loop in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared_data():
    if not (folder := os.environ.get("TWEETSEARCH_TEST_DATA")):
        pytest.skip("TWEETSEARCH_TEST_DATA does not name the folder of public data sets")
    return Path(folder).resolve()


@pytest.fixture
def staff_client(client, django_user_model):
    """A client of its own, so that `client` stays anonymous."""
    signed_in = type(client)()
    signed_in.force_login(django_user_model.objects.create_user("robin", is_staff=True))
    return signed_in


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An install with empty tables, only to be copied."""
    template = Install(tmp_path_factory.mktemp("migrated"))
    template.json("collections")
    return template


@pytest.fixture(scope="session")
def first_served(migrated, tmp_path_factory):
    """An install as the first `serve` leaves it, only to be copied."""
    with migrated.copy(tmp_path_factory.mktemp("served")) as template:
        template.serve().stop()
    return template


@pytest.fixture
def install(migrated, tmp_path):
    """An install with no data, used through real processes."""
    with migrated.copy(tmp_path / "data") as new:
        yield new


@pytest.fixture
def demo_install(first_served, tmp_path):
    """An install that has the demo already, so that `serve` starts at once."""
    with first_served.copy(tmp_path / "data") as new:
        yield new


@pytest.fixture
def run():
    """Run a command in this process. No database is open to it, unless the test asks for one."""

    def output(*arguments):
        call_command(*map(str, arguments), stdout=(printed := io.StringIO()))
        return printed.getvalue()

    return output


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(chromium):
    """Opens pages that share no cookies. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(chromium.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
