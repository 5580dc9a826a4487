"""Work a study's pages in Chromium."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
PATIENT = 60_000


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def at(page, number):
    expect(page.locator(".steps")).to_contain_text(f"Comparison {number} of")
    page.wait_for_load_state()


def press_key(page, key):
    page.wait_for_function("() => !document.querySelector('.ballot button').getAnimations().length")
    page.keyboard.press(key)


def side_asked_for(page):
    """None unless the page is an attention check."""
    asked = re.search("choose “([AB])", page.locator("h1").inner_text())
    return asked and asked[1]
