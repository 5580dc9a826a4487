"""Briefs in Chromium: on paper, on a phone, and from saving to a backup."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.installs import Install, get
from tweetsearch.briefs import content, files, parts
from tweetsearch.briefs.phrasing import at, shortened
from tweetsearch.corpus.records import Record


def sheets(page):
    """On A4 and on Letter."""
    return [
        len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) for size in ("A4", "Letter")
    ]


def fullest(word, share):
    """A brief with every part, whose texts have this share of their greatest length."""

    def text(length=44):
        return shortened(word * 1000, int(share * length))

    value = {"size": 123_456, "share": 0.5}
    spike = {"since": at(0), "until": at(60), "label": text(), "text": text(110)}
    change = {
        "label": text(),
        "before": "10%",
        "after": "20%",
        "shares": (0.1, 0.2),
        "text": text(30),
    }
    figure = {
        "label": text(),
        "before": "more than 1,000",
        "after": "about 2,000",
        "text": text(90),
    }
    sections = [[change] * 2 * parts.MOST_CHANGES, [figure] * parts.MOST_FIGURES]
    keys = range(content.MOST_QUOTATIONS)
    return content.Brief(
        title=text(content.LONGEST_TITLE),
        period="30 September 2023 to 30 September 2024",
        scope=text(330),
        counts=[{"number": 1_234_567, "noun": "distinct texts"}] * 3,
        findings=[text(400)],
        paragraph=text(content.LONGEST_PARAGRAPH),
        timeline={
            "start": 0,
            "step": 60,
            "counts": [(5, 9)] * 40,
            "caption": "When",
            "spikes": [spike] * 3,
        },
        shares={
            "heading": "Themes",
            "caption": text(60),
            "rows": [{"label": text(), "note": text(24), "shares": [value]}] * parts.MOST_ROWS,
            "rest": text(50),
        },
        sections=[
            {"heading": "Changes", "caption": text(90), "items": items} for items in sections
        ],
        quotations=[{"tweet": key, "about": text()} for key in keys],
        notes=[{"text": text(800)}],
        made_at=timezone.now(),
        posts={
            key: Record(
                "1767430000000000000", text(1000)[: int(280 * share)], "a" * 15, created_at=at(60)
            )
            for key in keys
        },
    )


@pytest.mark.parametrize("word", ["harbour wall ", "HARBOUR WALL ", "高潮警報 ", "#harbourwall"])
@pytest.mark.parametrize("share", [0.2, 0.5, 1])
def test_the_fullest_brief_prints_on_one_sheet(page, word, share):
    page.set_content(files.as_html(fullest(word, share)))
    assert sheets(page) == [1, 1]


def test_from_a_search_to_a_saved_brief_and_through_a_backup(demo_install, new_page, tmp_path):
    site, page = demo_install.serve(), new_page()
    site.create_admin(page)
    page.goto(f"{site.url}/compare/brief?a=storm&b=walrus")
    assert_accessible(page)
    assert sheets(page) == [1, 1]
    page.goto(f"{site.url}/search?q=storm")
    page.get_by_role("link", name="Brief", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert_accessible(page)
    assert sheets(page) == [1, 1]

    page.get_by_role("button", name="Save").press("Enter")
    page.get_by_role("link", name="Edit").press("Enter")
    page.get_by_label("Title").fill("The week of the storm")
    page.locator("[name=quotations]:not(:checked)").first.check()
    assert_accessible(page)
    page.get_by_role("button", name="Save").press("Enter")
    expect(page.locator("blockquote")).to_have_count(5)
    assert sheets(page) == [1, 1]

    path, saved = page.url.removeprefix(site.url), get(f"{page.url}.html").read()
    assert b"The week of the storm" in saved
    assert demo_install.run("backup", backup := tmp_path / "backup").returncode == 0
    site.stop()
    with Install(tmp_path / "other") as other:
        assert other.run("restore", backup, "--replace").returncode == 0
        assert get(f"{other.serve().url}{path}.html").read() == saved
