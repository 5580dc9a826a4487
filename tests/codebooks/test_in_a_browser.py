"""From a results page to checked shares, on the demo."""

from playwright.sync_api import expect

from tests.accessibility import assert_accessible


def press(page, key):
    page.evaluate("Promise.all(document.getAnimations().map(each => each.finish()))")
    with page.expect_navigation():
        page.keyboard.press(key)


def test_start_teach_recode_and_check(demo_install, page, new_page):
    site = demo_install.serve()
    site.create_admin(page)
    page.goto(f"{site.url}/search?q=storm")
    facet = page.locator(".codes-facet")
    expect(facet).to_contain_text("Storm guess fictional", timeout=30_000)

    chip = page.locator(".code-chip").first
    chip.locator("summary").click()
    assert_accessible(page)
    chip.get_by_role("button", name="help").click()
    expect(chip.locator("summary")).to_have_text("Storm: help")
    expect(chip.locator("summary")).to_be_focused()

    page.get_by_role("link", name="Start a codebook").click()
    assert_accessible(page)
    page.get_by_role("link", name="Tone").click()
    page.get_by_role("button", name="Start").click()
    first = page.inner_text(".coding .text")
    press(page, "1")
    expect(page.locator("aside")).to_contain_text("1 example so far")
    press(page, "u")
    assert page.inner_text(".coding .text") == first
    assert_accessible(page)

    page.get_by_role("link", name="Go on to the check").click()
    page.fill("[name=size]", "30")
    page.get_by_role("button", name="Invite coders").click()
    page.fill("[name=name]", "Ann")
    page.keyboard.press("Enter")
    coder = new_page(java_script_enabled=False, viewport={"width": 360, "height": 740})
    coder.goto(page.inner_text("code.link"))
    for number in range(30):
        coder.locator(".code-choices button").nth(number % 3).press("Enter")
        expect(coder.locator(".coded")).to_contain_text(f"{number + 1} of 30")

    page.reload()
    assert_accessible(page)
    page.get_by_role("link", name="The shares of Tone").click()
    expect(page.locator("h1")).to_contain_text("checked")
    expect(page.locator(".by-theme")).to_be_visible(timeout=30_000)
    assert_accessible(page)
    page.get_by_role("link", name="Edit the codes").click()
    assert_accessible(page)
