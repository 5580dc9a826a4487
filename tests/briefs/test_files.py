import json
import re
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError

from tests.briefs.conftest import quotations, storm_tweets
from tests.samples import collect, tweet
from tests.search.conftest import soup

HOSTILE = '<script>alert(1)</script> [a](b) *storm* "&" \x1b[2J \uffff'


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def test_the_html_file_is_the_page_and_needs_nothing_else(storm, client, fetch):
    file = parsed(fetch("/search/brief.html"))
    assert file.article.text == soup(client.get("/search/brief")).article.text
    assert not file.select("script, link, img, [src]")
    assert not re.search(r"url\(|@import", file.style.text)
    assert {urlsplit(link["href"]).hostname for link in file.select("a")} == {"x.com"}


def test_the_markdown_says_the_same_in_a_few_hundred_words(storm, client, fetch):
    page, markdown = soup(client.get("/search/brief")), fetch("/search/brief.md")
    assert markdown.startswith(f"# {page.h1.text}\n")
    for part in page.select(".findings, .spikes a, blockquote, th bdi"):
        assert part.text in markdown
    assert all(f"<{link['href']}>" in markdown for link in page.select("figcaption a"))
    assert len(markdown.split()) < 550


def test_the_chart_has_the_pages_bars_and_names_its_spike(storm, client, fetch):
    page, chart = (
        soup(client.get("/search/brief")),
        ElementTree.fromstring(fetch("/search/brief.svg")),
    )
    heights = [bar.get("height") for bar in chart.find("{*}svg").findall("{*}rect")]
    assert heights == [bar["height"] for bar in page.select(".when rect")]
    assert page.select_one("svg .name").text in "".join(chart.itertext())


def test_text_stays_text(db, fetch):
    collect([tweet(1, HOSTILE, author="<b>")], HOSTILE)
    assert not parsed(fetch("/search/brief.html")).select("script, figcaption b b")
    assert r"\<script\>alert(1)\</script\> \[a\](b) \*storm\*" in fetch("/search/brief.md")
    assert "<script>" in "".join(ElementTree.fromstring(fetch("/search/brief.svg")).itertext())


@pytest.mark.parametrize("ending", [".html", ".md", ".svg"])
def test_without_handles_there_are_no_handles_or_links(db, fetch, ending):
    said = (
        "Ask @pier_cam or @ann@m.example: https://t.co/k1 pic.twitter.com/k2 bit.ly/k3 via quaynews"
    )
    collect([*storm_tweets(), *(tweet(2000 + n, said, author="quaynews") for n in range(60))])
    for kind, given in (
        ("search", {"q": "-from:nobody"}),
        ("compare", {"a": "by:quaynews", "b": "walrus"}),
    ):
        text = fetch(f"/{kind}/brief{ending}", **given, handles="off")
        text = parsed(text).body.decode() if ending == ".html" else text.replace("www.w3.org", "")
        assert not re.search(
            r"@|user\d|pier.?_cam|quaynews|walruswatch|nobody”|https:|\bk[123]\b", text
        )
        assert ending == ".svg" or "a quotation can still be searched for" in text


def test_two_accounts_are_still_told_apart(storm, client):
    page = soup(
        client.get("/compare/brief", {"a": "from:user1", "b": "from:user2", "handles": "off"})
    )
    assert page.h1.text == "“from:[account 1]” against “from:[account 2]”"


@pytest.fixture
def exported(tmp_path):
    path = tmp_path / "Coast.jsonl"
    path.write_text("".join(json.dumps(each.as_json()) + "\n" for each in storm_tweets()))
    return path


def test_one_command_takes_a_file_to_the_brief_that_the_site_gives(storm, run, fetch, exported):
    run("summarize", exported, "--brief", made := exported.with_name("brief.html"))
    file, site = parsed(made.read_text(encoding="utf-8")), parsed(fetch("/search/brief.html"))
    assert file.select_one(".scope").text == "All tweets in Coast.jsonl."
    for part in "h1", ".counts", ".findings", ".when", ".halves":
        assert file.select_one(part) == site.select_one(part)
    assert len(quotations(file)) >= 3


@pytest.mark.parametrize("ending", [".html", ".md", ".svg"])
def test_search_writes_the_format_that_the_name_asks_for(storm, run, fetch, tmp_path, ending):
    made = tmp_path / f"BRIEF{ending.upper()}"
    printed = run("search", "storm", "--brief", made, "--handles", "off", "--json")
    assert made.read_text(encoding="utf-8") == fetch(
        f"/search/brief{ending}", q="storm", handles="off"
    )
    assert json.loads(printed)["matches"] == len(storm_tweets())


@pytest.mark.parametrize(
    ("name", "cause"), [("brief.pdf", "html, md or svg"), ("nowhere/brief.html", "No such")]
)
def test_a_file_that_cannot_be_written(run, exported, name, cause):
    with pytest.raises(CommandError, match=cause):
        run("summarize", exported, "--brief", exported.parent / name)


def test_the_tweets_are_not_written_over(run, tmp_path):
    (path := tmp_path / "tweets.md").write_text("The pier is shut\n")
    with pytest.raises(CommandError, match="the same file"):
        run("summarize", path, "--brief", path)
    assert path.read_text() == "The pier is shut\n"
