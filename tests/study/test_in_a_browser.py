"""Whole studies in Chromium, against a real server and its worker."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.study.browsing import PATIENT, PHONE, at, click, press_key, side_asked_for
from tests.study.studies import launched, new_rater, page_of, vote
from tweetsearch.study import demo, freezing
from tweetsearch.study.models import Study

QUERIES = ["storm", "walrus", "ferry"]


def sign_in(page, client, server):
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])


def side_to_choose(page, summaries, against=()):
    """The side that a check asks for, or else the summary's, except on the queries `against`."""
    if asked := side_asked_for(page):
        return asked
    query = re.search("“(.*)”", page.locator("h1").inner_text())[1]
    is_summary = page.locator(".tweets").first.inner_text() == summaries[query]
    return "A" if is_summary != (query in against) else "B"


def launch(page, site):
    """Create and launch a study, and return the text of each query's summary."""
    page.goto(f"{site.url}/studies")
    assert_accessible(page)
    click(page, "New study")
    assert_accessible(page)
    page.fill("[name=name]", "Harbour pilot")
    page.fill("[name=queries]", "\n".join([*QUERIES, "kraken"]))
    page.fill("[name=list_length]", "3")
    page.fill("[name=checks]", "1")
    page.fill("[name=completion_code]", "GANNET")
    click(page, "Save and preview")
    expect(page.get_by_text("1 pair would tell you little")).to_be_visible(timeout=PATIENT)
    assert_accessible(page)
    summaries = page.locator(".side:first-child .tweets").all_inner_texts()
    click(page, "Launch")
    expect(page.get_by_text("One open link")).to_be_visible(timeout=PATIENT)
    return dict(zip(QUERIES, summaries, strict=True))


def test_a_study_with_three_raters(demo_install, page, new_page, run):
    site = demo_install.serve()
    site.create_admin(page)
    summaries = launch(page, site)
    page.fill("[name=count]", "2")
    click(page, "Make links")
    expect(page.locator("code.link")).to_have_count(3)
    open_link, *links = page.locator("code.link").all_inner_texts()

    # The first uses keys, corrects a vote, and moves to another browser half way.
    first = new_page()
    first.goto(links[0])
    assert_accessible(first)
    click(first, "I agree")
    at(first, 1)
    press_key(first, "=")
    at(first, 2)
    first.keyboard.press("u")
    expect(first.get_by_text("You chose “No difference”")).to_be_visible()
    assert_accessible(first)
    for number in 1, 2, 3, 4:
        if number == 3:
            at(first, 3)
            (first := new_page()).goto(links[0])
        at(first, number)
        side = side_to_choose(first, summaries, against=["ferry"])
        press_key(first, {"A": "ArrowLeft", "B": "ArrowRight"}[side])
    expect(first.get_by_text("GANNET")).to_be_visible()
    assert_accessible(first)

    # The second has no JavaScript. The third comes from Prolific, on a phone.
    for rater, link, against in (
        (new_page(java_script_enabled=False), links[1], ["ferry"]),
        (new_page(**PHONE), f"{open_link}?PROLIFIC_PID=5f3a", ["ferry", "walrus"]),
    ):
        rater.goto(link)
        click(rater, "I agree")
        for number in 1, 2, 3, 4:
            at(rater, number)
            click(rater, f"{side_to_choose(rater, summaries, against)} is better")
        expect(rater.get_by_text("GANNET")).to_be_visible()

    page.reload()
    expect(
        page.get_by_role("row").filter(has_text=re.compile("finished.*1 of 1", re.S))
    ).to_have_count(3)
    assert_accessible(page)
    click(page, "Close the study")
    (late := new_page()).goto(open_link)
    expect(late.get_by_text("This study is closed")).to_be_visible()
    assert_accessible(late)

    click(page, "Report")
    expect(page.locator(".headline")).to_contain_text("leads Newest first by 56% to 44%")
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Cohen’s kappa\s+0\.60"))
    assert_accessible(page)
    with page.expect_download() as download:
        click(page, "Votes (CSV)")
    with download.value.path().open() as file:
        assert len(list(csv.DictReader(file))) == 9
    printed = run("agreement", download.value.path(), "--json")
    assert json.loads(printed)["mean_kappa"] == pytest.approx(0.6)


@pytest.mark.django_db(transaction=True)
def test_the_other_pages_are_accessible(live_server, page, staff_client, coast):
    study = launched(coast, mode="blind-similar")
    for choices in "ssbb", "ssbs", "sbtb", "ssss", "bbss", "ssbb":
        rater = vote(study, choices)
    draft = Study.objects.create(name="Draft", collection=coast)
    freezing.start(draft, launch=False)
    freezing.stop(draft)
    sign_in(page, staff_client, live_server)
    details = "report", "agreement/1/4", "lists/1", "delete"
    for address in (
        *(f"{study.get_absolute_url()}/{detail}" for detail in details),
        draft.get_absolute_url(),
        f"{draft.get_absolute_url()}/system",
        f"{rater.get_absolute_url()}/withdraw",
        page_of(rater, 1),
    ):
        assert page.goto(live_server.url + address).ok
        assert_accessible(page)
    page.locator("details:has(.tweet) > summary").first.click()
    expect(page.locator(".similar .tweet").first).to_be_visible()
    assert_accessible(page)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("by_key", [False, True])
def test_a_double_press_does_not_vote_on_the_next_pair(live_server, page, study, by_key):
    rater = new_rater(study)
    page.goto(live_server.url + page_of(rater, 1))
    page.get_by_role("button", name="A is better").hover()
    clock = page.context.new_cdp_session(page)  # Stopped, so that a busy machine changes nothing.
    clock.send("Animation.enable")
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    device, button = (page.keyboard, ["a"]) if by_key else (page.mouse, [])
    for _ in range(2):
        device.down(*button)
        device.up(*button)
        at(page, 2)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.get_by_role("button", name="Skip").click()
    at(page, 3)
    assert [each.answer for each in rater.votes.order_by("step")] == ["left", "skip"]


@pytest.mark.django_db(transaction=True)
def test_on_a_phone_table_six_fits_and_a_link_is_copied(live_server, new_page, staff_client, study):
    for choices in "ssbb", "tttt":
        vote(study, choices)
    page = new_page(
        **PHONE | {"viewport": {"width": 320, "height": 700}}, permissions=["clipboard-read"]
    )
    sign_in(page, staff_client, live_server)
    page.goto(live_server.url + study.report_url)
    table = page.get_by_role("region", name="Votes of each rater")
    assert table.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.goto(live_server.url + study.get_absolute_url())
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == live_server.url + study.join_url


def test_a_newcomer_votes_as_two_raters_and_sees_a_kappa(demo_install, page):
    page.goto(f"{demo_install.serve().url}/studies")
    assert_accessible(page)
    for way_in in "Take part", "Vote as another rater":
        click(page, way_in)
        click(page, "I agree")
        for number in range(1, len(demo.QUERIES) + 1):
            at(page, number)
            click(page, "No difference" if number == 1 else "A is better")
    click(page, "See the report")
    expect(page.get_by_text(re.compile(r"Cohen’s kappa is −?\d\.\d\d"))).to_be_visible()
