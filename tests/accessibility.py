from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """axe finds nothing on the page as it stands, light or dark, and it fits a phone."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert not results.violations_count, f"{page.url} ({scheme})\n{results.generate_report()}"
    wide = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, f"{page.url} is too wide"
    page.set_viewport_size(wide)
