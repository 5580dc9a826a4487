"""The whole procedure in Chromium, against the real server and its worker."""

import json

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.evaluation.examples import STORM, annotate, sheet_url


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def box(page, text):
    return page.locator(".choices > li", has_text=text).get_by_role("checkbox")


def freeze_and_invite(page):
    click(page, "Freeze a search")
    page.get_by_label("Queries").fill("storm")
    page.get_by_label("Tweets to pick").fill("2")
    assert_accessible(page)
    click(page, "Freeze")
    for name in ("Ana", "Ben"):
        page.get_by_label("new annotator").fill(name)
        click(page, "Make a link")
    expect(page.locator("code.link")).to_have_count(2)
    assert_accessible(page)
    return page.locator("code.link").all_inner_texts()


def annotate_by_keyboard(page, link):
    page.goto(link)
    assert_accessible(page)
    click(page, "storm")
    expect(page.locator(".keys")).to_be_visible()
    for count, words in enumerate(["PIER friday", "@user3"], 1):
        page.keyboard.press("/")
        page.keyboard.type(words)
        expect(page.locator(".choices > li:visible")).to_have_count(1)
        page.keyboard.press("Enter")
        page.keyboard.press("x")
        expect(page.locator("#counter")).to_have_text(f"{count} of 2 picked")
    expect(page.locator("#state")).to_have_text("Saved")
    page.reload()
    expect(box(page, STORM[0])).to_be_checked()
    expect(page.locator(".keys")).to_be_visible()
    for key in "jjjk":
        page.keyboard.press(key)
    expect(page.locator("[name=pick]").nth(1)).to_be_focused()
    assert_accessible(page)
    click(page, "Finish")
    expect(page.get_by_text("You have finished every topic")).to_be_visible()


def annotate_without_script(page, link):
    page.goto(link)
    click(page, "storm")
    box(page, STORM[0]).check()
    page.get_by_label("Filter by word").fill("shelter")
    click(page, "Save and filter")
    expect(page.locator(".choices > li:visible")).to_have_count(1)
    box(page, STORM[4]).check()
    click(page, "Finish")
    expect(page.get_by_text("You have finished every topic")).to_be_visible()


def test_from_a_search_to_the_report(install, new_page, tmp_path):
    file = tmp_path / "coast.csv"
    rows = [f'{n},user{n},"{text}"' for n, text in enumerate(STORM, 1)]
    file.write_text("\n".join(["id,author,text", *rows]))
    install.json("load", file)
    site, page = install.serve(), new_page()
    site.create_admin(page)
    page.goto(f"{site.url}/evaluation")
    assert_accessible(page)
    first, second = freeze_and_invite(page)
    click(page, "See the report")
    expect(page.get_by_role("heading", name="nothing to report yet")).to_be_visible()
    assert_accessible(page)

    annotate_by_keyboard(new_page(), first)
    annotate_without_script(new_page(java_script_enabled=False), second)

    page.reload()
    expect(page.get_by_role("heading", name="Annotator overlap: 0.333")).to_be_visible(
        timeout=60_000
    )
    expect(page.get_by_role("img", name="ROUGE-1 against M")).to_be_visible()
    page.get_by_text("By topic").click()
    assert_accessible(page)
    with page.expect_download() as download:
        click(page, "Topic file")
    references = json.loads(download.value.path().read_text())["references"]
    assert list(map(set, references)) == [{STORM[0], STORM[2]}, {STORM[0], STORM[4]}]

    page.get_by_role("table").get_by_role("link", name="storm").click()
    expect(page.locator(".tweet").first).to_contain_text("Picked by Ana, Ben")
    assert_accessible(page)
    click(page, "Delete this topic")
    assert_accessible(page)
    page.goto(f"{site.url}/evaluation")
    assert_accessible(page)
    click(page, "Upload a topic file")
    assert_accessible(page)


def test_picks_made_offline_are_saved_later(live_server, topic, page):
    annotator = topic.topic_set.annotators.create(name="Ana")
    page.goto(live_server.url + sheet_url(annotator, topic))
    page.context.set_offline(True)
    for text in STORM[:3]:
        box(page, text).check()
    expect(page.locator("#counter")).to_have_text("3 of 2 picked: 1 too many")
    expect(page.locator("#state")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator("#state")).to_have_text("Saved", timeout=15_000)
    assert {pick.text for pick in annotator.references.get().picks.all()} == set(STORM[:3])
    page.get_by_label("Only my picks").check()
    expect(page.locator("#shown")).to_have_text("3 shown")


def test_a_deleted_annotator_is_told_so(live_server, topic, page):
    annotator = topic.topic_set.annotators.create(name="Ana")
    page.goto(live_server.url + sheet_url(annotator, topic))
    annotator.delete()
    box(page, STORM[0]).check()
    expect(page.locator("#state")).to_contain_text("this link no longer works")


@pytest.mark.parametrize("script", [True, False])
def test_changing_a_finished_topic_says_that_it_is_open_again(
    client, topic, live_server, new_page, script
):
    annotate(client, topic, "Ana", STORM[:2])
    page = new_page(java_script_enabled=script)
    page.goto(live_server.url + sheet_url(topic.topic_set.annotators.get(), topic))
    box(page, STORM[3]).check()
    if not script:
        click(page, "Save and filter")
    expect(page.get_by_text("no longer finished. Press Finish again")).to_be_visible()
