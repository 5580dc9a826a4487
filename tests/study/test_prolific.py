"""Raters from a stand-in for Prolific, through the HTTPS proxy, on PostgreSQL."""

import csv

import pytest
from playwright.sync_api import expect

from tests.installs import Install
from tests.proxy import serve_over_https
from tests.services import free_port
from tests.study.browsing import PATIENT, PHONE, at, click, side_asked_for
from tests.study.prolific import PARAMETERS, Prolific, new_id


@pytest.fixture
def prolific():
    with Prolific() as server:
        yield server


@pytest.fixture
def researcher(postgresql, tmp_path, new_page):
    port = free_port()
    settings = {
        "DATABASE_URL": postgresql.migrated_database(),
        "TWEETSEARCH_URL": f"https://localhost:{port}",
    }
    with Install(tmp_path / "data", **settings) as install:
        page = new_page(ignore_https_errors=True)
        serve_over_https(install, port, tmp_path).create_admin(page)
        page.goto(f"https://localhost:{port}/studies/new")
        yield page


def publish(page, prolific):
    """Launch a study of two queries with a check between them, and return its open link."""
    fields = {"name": "Paid pilot", "queries": "storm\nwalrus", "checks": "1", "list_length": "3"}
    fields |= {"completion_code": prolific.code, "return_url": prolific.completion_url}
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    click(page, "Save and preview")
    page.get_by_role("button", name="Launch").click(timeout=PATIENT)
    link = page.locator("code.link").inner_text(timeout=PATIENT)
    prolific.external_study_url = f"{link}?{PARAMETERS}"
    return link


def exported(page, name):
    response = page.request.get(f"{page.url}/{name}.csv")
    return list(csv.DictReader(response.body().decode("utf-8-sig").splitlines()))


def test_from_entry_to_completion(researcher, prolific, new_page):
    open_link, kit, ash = publish(researcher, prolific), new_id(), new_id()

    def arrive(participant, **options):
        page = new_page(ignore_https_errors=True, **options)
        page.goto(prolific.page_of(participant))
        click(page, "Open the study")
        return page

    declining = arrive(ash)
    click(declining, "No, thank you")
    expect(declining.get_by_text("return your submission")).to_be_visible()

    # Kit answers once, leaves, and comes back by the link without its parameters.
    page = arrive(kit)
    click(page, "I agree")
    at(page, 1)
    click(page, "A is better")
    at(page, 2)
    page.goto("about:blank")
    page.goto(open_link)
    at(page, 2)
    assert all(cookie["secure"] for cookie in page.context.cookies(open_link))

    # Kit fails the check, and goes back to it in vain.
    click(page, f"{'B' if side_asked_for(page) == 'A' else 'A'} is better")
    at(page, 3)
    click(page, "Back")
    expect(page.get_by_text("A check keeps its first answer")).to_be_visible()

    # Kit finishes on a phone, which has only the id from Prolific to go by.
    page = arrive(kit, **PHONE)
    at(page, 3)
    assert prolific.code not in page.content()
    click(page, "B is better")
    expect(page.get_by_text(prolific.code)).to_be_visible()
    click(page, "Return and finish")
    expect(page.get_by_text("Your submission is complete")).to_be_visible()

    done = prolific.submissions[kit]
    assert (done.status, done.entered_code) == ("AWAITING REVIEW", prolific.code)
    assert done.referrer is None  # It would hold Kit's secret link.
    assert prolific.submissions[ash].status == "ACTIVE"
    (rater,) = exported(researcher, "raters")
    facts = [rater[name] for name in ("participant", "status", "checks_seen", "checks_passed")]
    assert facts == [kit, "finished", "1", "0"]
    assert [vote["side"] for vote in exported(researcher, "votes")] == ["left", "right"]
