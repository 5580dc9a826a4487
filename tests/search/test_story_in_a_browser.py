"""Following the demo's storm through its story, in Chromium."""

import re

from playwright.sync_api import expect

from tests.accessibility import assert_accessible


def test_on_a_phone_by_keyboard_with_and_without_javascript(demo_install, new_page):
    address = f"{demo_install.serve().url}/search?q=storm"
    phone = {"viewport": {"width": 360, "height": 700}}
    page = new_page(java_script_enabled=False, **phone)
    page.goto(address)
    page.get_by_role("link", name="Story", exact=True).press("Enter")
    assert page.locator(".phase").count() >= 4
    page.get_by_role("link", name="1,200 customers without power").press("Enter")
    power = page.locator(".figure:target")
    expect(power.locator("tbody th")).to_have_text(["26,000", "7,000", "1,200"])
    power.get_by_role("link", name="that say 7,000").press("Enter")
    expect(page.locator(".tweet")).to_have_count(8)
    page.get_by_role("link", name="Back to the story").press("Enter")
    expect(page.locator("h1")).to_have_text("How it unfolded")

    page = new_page(**phone)
    page.goto(f"{address}&view=story")
    page.locator(".expander").first.press("Enter")
    expect(page.locator(".similar li").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)

    page.locator(".figure").first.get_by_role("link", name="Every value").press("Enter")
    expect(page.locator("tbody blockquote")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)

    page.goto(address)
    page.locator(".spike-key a").last.press("Enter")
    expect(page.get_by_role("searchbox")).to_have_value(re.compile("storm since:.* until:"))
