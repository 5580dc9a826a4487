"""The journalist's job, in Chromium, on the demo of a new install."""

import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible


@pytest.fixture(scope="module")
def url(first_served, tmp_path_factory):
    # The whole demo is then too large for a request, and goes to the embedded worker.
    folder = tmp_path_factory.mktemp("site") / "data"
    with first_served.copy(folder, TWEETSEARCH_INLINE_MATCHES="1000") as install:
        yield install.serve().url


def test_search_then_expand(page, url):
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    page.goto(url)
    page.keyboard.press("/")
    page.keyboard.type("storm\n")
    expect(page.locator("h1")).to_contain_text("picks from")

    link = page.locator(".expander").first
    link.press("Enter")
    neighbours = page.locator(".similar li:visible")
    expect(neighbours).to_have_count(10)
    expect(link).to_have_text("hide similar results")
    page.get_by_text("Why this tweet?").first.click()
    expect(page.get_by_text("Centrality")).to_be_visible()
    assert_accessible(page)
    link.click()
    expect(neighbours).to_have_count(0)
    assert hosts == {url.split("/")[2]}


def test_a_theme_opens_by_keyboard_and_leads_back(page, url):
    page.goto(f"{url}/search?q=storm")
    theme = page.locator(".themes li > a").first
    label, count = (
        theme.locator("bdi").inner_text(),
        theme.locator(".count").inner_text().split()[0],
    )
    expect(page.locator(".chip").first).to_be_visible()
    expect(page.locator(".tweet").first).to_be_in_viewport()
    theme.press("Enter")
    expect(page.locator("h1")).to_contain_text(f"from {count} tweets")
    expect(page.locator(".trail b")).to_have_text(label)
    page.locator(".trail a").press("Enter")
    page.wait_for_url(f"{url}/search?q=storm")


def test_on_a_phone_the_timeline_comes_before_the_tweets(new_page, url):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto(f"{url}/search?q=storm")
    expect(page.locator(".themes li").first).to_be_visible()
    expect(page.locator(".timeline")).to_be_in_viewport()
    expect(page.locator(".tweet").first).to_be_in_viewport()


def test_arrow_keys_choose_a_method_without_applying_it(page, url):
    page.goto(f"{url}/search?q=walrus")
    for key in ("ArrowDown", "ArrowDown"):
        page.locator("select[name=method]").press(key)
    expect(page.locator(".apply").first).to_be_visible()
    assert "method" not in page.url
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("method=lexrank"))


def test_without_javascript(new_page, url):
    page = new_page(java_script_enabled=False)
    page.goto(f"{url}/search?q=storm")
    page.select_option("select[name=method]", "paper")
    page.get_by_role("button", name="Apply").click()
    page.get_by_text("show similar results").first.click()
    assert "method=paper" in page.url
    expect(page.locator(".similar li")).to_have_count(10)
    page.goto(f"{url}/search?q=ferry")
    page.get_by_text("what the matches are about").click()
    page.locator(".themes li > a").first.click()
    expect(page.locator(".trail")).to_be_visible()


def test_more_picks_load_in_place_and_back_restores_them(page, url):
    page.goto(f"{url}/search?q=storm&size=30")
    page.get_by_text("Show more").click()
    expect(page.locator(".tweet")).to_have_count(30)
    page.select_option("select[name=order]", "time")
    page.wait_for_url(re.compile("order=time"))
    page.go_back()
    expect(page.locator(".tweet")).to_have_count(30)
    expect(page.locator("select[name=order]")).to_have_value("importance")


def test_dragging_on_the_timeline_narrows_the_dates(page, url):
    page.goto(f"{url}/search?q=storm")
    bars = page.locator(".timeline a")
    expect(bars.first).to_be_visible()
    first, last = (bars.nth(place).get_attribute("href") for place in (1, 3))
    bars.nth(3).drag_to(bars.nth(1))
    page.wait_for_url(re.compile("since"))
    assert page.url == url + first.split("until")[0] + "until" + last.split("until")[1]


def test_the_timeline_is_a_few_keys_from_the_top_and_one_stop(page, url):
    page.goto(f"{url}/search?q=storm")
    bars = page.locator(".timeline a")
    expect(bars.first).to_have_attribute("tabindex", "0")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#when")).to_be_focused()
    bars.first.focus()
    for key in ("End", "ArrowLeft"):
        page.keyboard.press(key)
    expect(bars.nth(-2)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(".timeline a:focus")).to_have_count(0)


def test_the_narrowest_phone_overprints_nothing(new_page, url):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto(f"{url}/search?q=storm")
    title, link = (page.locator(f".themes {part}").bounding_box() for part in ("h2", "summary"))
    assert title["y"] + title["height"] <= link["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.locator(".themes li > a").first.click()
    page.locator(".within bdi").evaluate("name => name.textContent = 'a long label '.repeat(9)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_search_box_stays_in_a_theme_until_it_is_unticked(page, url):
    page.goto(f"{url}/search?q=storm")
    page.locator(".themes li > a").first.click()
    page.get_by_role("searchbox").fill("the")
    page.keyboard.press("Enter")
    expect(page.locator(".trail b")).to_have_text("“the”")
    assert_accessible(page)
    page.locator(".within input").uncheck()
    page.keyboard.press("Enter")
    page.wait_for_url(f"{url}/search?q=the")


def test_a_large_summary_fills_in(page, url):
    assert page.goto(f"{url}/search?q=").status == 202
    expect(page.locator("h1")).to_contain_text("picks from", timeout=60_000)
    expect(page.locator(".timeline")).to_be_visible(timeout=60_000)


def test_a_failed_request_says_so_and_can_be_tried_again(page, url):
    page.goto(f"{url}/search?q=storm", wait_until="networkidle")
    page.route("**/search/similar*", lambda route: route.abort(), times=1)
    page.locator(".expander").first.click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.locator(".expander").first.click()
    expect(page.locator(".similar li")).to_have_count(10)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_every_help_example_is_a_valid_query(page, url):
    page.goto(url)
    page.get_by_label("Search help").click()
    assert_accessible(page)
    for link in page.locator(".help a").all():
        assert page.request.get(url + link.get_attribute("href")).ok


@pytest.mark.parametrize(
    "path",
    [
        "/search?q=walrus&view=all",
        "/search?q=walrus&view=compare&size=3",
        "/search/themes?q=walrus",
        "/search?q=walrus+xyzzy",
        "/search?q=near:here",
        "/sign-in",
        "/nowhere",
    ],
)
def test_pages_are_accessible(page, url, path):
    page.goto(url + path, wait_until="networkidle")
    assert_accessible(page)


def test_the_progress_page_is_accessible_while_it_polls(page, live_server, coast, settings):
    settings.INLINE_MATCHES = 1  # And no worker is running.
    page.goto(f"{live_server.url}/search?q=storm")
    for _ in range(2):
        with page.expect_response("**/jobs/*"):
            expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    assert_accessible(page)
