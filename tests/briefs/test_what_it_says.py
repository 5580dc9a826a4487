import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.briefs.conftest import quotations, storm_tweets
from tests.samples import collect, tweet
from tests.search.conftest import SUBJECTS, soup


@pytest.fixture
def brief(client):
    return lambda kind="search", **given: soup(client.get(f"/{kind}/brief", given)).article


def headings(page):
    return [each.text for each in page.select("h2")]


def given_by(link):
    return dict(parse_qsl(urlsplit(link["href"]).query))


def test_it_is_one_click_from_a_search_a_theme_and_a_comparison(storm, client, api):
    theme = api("themes", q="storm")["themes"][1]
    for address, given, title in [
        ("/search", {"q": "walrus"}, "“walrus” in 71 tweets"),
        ("/search", {"q": "storm", "theme": theme["id"]}, f"{theme['label']}” in {theme['size']}"),
        ("/compare", {"a": "power", "b": "ferry"}, "“power” against “ferry”"),
    ]:
        link = soup(client.get(address, given)).find("a", string="Brief")
        assert title in soup(client.get(link["href"])).h1.text


def test_it_says_what_was_searched_where_when_and_how_much(storm, brief):
    page, tweets = brief(q="storm"), storm_tweets()
    assert page.select_one(".scope").text == "Tweets that match “storm” in the collection Coast."
    assert "12 to 18 March 2024" in page.select_one(".kicker").text
    texts = {each.unwrapped().text for each in tweets}
    expected = len(tweets), len(texts), len({each.author for each in tweets})
    assert tuple(int(each.text) for each in page.select(".counts b")) == expected


def test_the_themes_are_the_results_pages_and_each_count_opens(storm, brief, api):
    page, found = brief(q="storm"), api("themes", q="storm")
    assert [each.text for each in page.select("th bdi")] == [t["label"] for t in found["themes"]]
    links = page.select(".detail a")
    assert len(links) >= 4
    for link, share in zip(links, page.select(".share"), strict=True):
        assert api("matches", **given_by(link))["matches"] == int(link.text)
        assert share.text == f"{int(link.text) / found['matches']:.0%}"


def test_a_spike_is_named_and_counted_and_one_voice_is_told(storm, brief, api):
    page = brief()
    (link,) = page.select(".spikes a")
    assert f": {api('matches', **given_by(link))['matches']} tweets in" in link.text
    assert "of it is one text" in link.text
    assert re.search("walrus|slipway|asleep", page.select_one("svg .name").text)
    assert "One account, @walruswatch, wrote 19% of the tweets" in page.footer.text


def test_what_rose_and_fell_can_be_counted_again(storm, brief, api):
    section = brief().find("h2", string="What rose and fell").parent
    day, clock = re.search(r"before (\d+) Mar 2024,? ?([\d:]*),", section.p.text).groups()
    terms = [f"{word}:2024-03-{day}T{clock or '00:00'}" for word in ("until", "since")]
    moved = {}
    for item in section.select("li"):
        theme = given_by(item.a)["theme"]
        shares = [
            api("matches", q=q, theme=theme)["matches"] / api("matches", q=q)["matches"]
            for q in terms
        ]
        assert item.select_one(".change").text == "{:.0%} → {:.0%}".format(*shares)
        word = api("matches", theme=theme)["results"][0]["text"].split()[1]
        moved[next(s for s, words in SUBJECTS.items() if word in words)] = shares[1] > shares[0]
    # The walrus is one text, and the schools' share fell only because of it.
    assert moved == {"ferry": True, "power": False}


def test_a_figure_that_changed(storm, brief):
    (item,) = brief().find("h2", string="Figures that changed").parent.select("li")
    assert ("injured" in item.b.text, item.select_one(".change").text) == (True, "3 → 8")


def test_quotations_are_whole_tweets_with_links_to_them(storm, brief):
    page, by_url = brief(), {each.url: each for each in storm_tweets()}
    sources = [by_url[link["href"]] for link in page.select("figcaption a")]
    assert quotations(page) == [each.text for each in sources]
    assert 3 <= len({each.author for each in sources}) == len(sources) <= 5


def test_a_part_with_nothing_to_say_is_left_out(db, brief):
    texts = ["The pier is shut", "A walrus is asleep", "Buses run as usual"]
    collect([tweet(n, text, created_at=None, author=None) for n, text in enumerate(texts)])
    page = brief()
    assert headings(page) == ["In their words"]
    assert "accounts" not in page.header.text
    assert "With only 3 distinct texts" in page.footer.text


@pytest.mark.parametrize("ending", ["", ".html", ".md", ".svg"])
def test_no_matches_and_bad_queries(storm, client, fetch, ending):
    assert "“narwhal” in 0 tweets" in fetch(f"/search/brief{ending}", q="narwhal")
    assert "against" in fetch(f"/compare/brief{ending}", a="narwhal", b="kraken")
    assert client.get(f"/search/brief{ending}", {"q": "since:never"}).status_code == 400


def test_invented_tweets_are_said_to_be(db, brief):
    collect(["The pier is shut"], "Demo", fictional=True)
    assert "The accounts, tweets and events of Demo are invented." in brief().footer.text


def test_a_hidden_collection_stays_hidden(db, fetch, staff_client):
    collect(["The insiders are at the gate"], "Hidden", public=False)
    assert "insiders" in fetch("/search/brief.html", staff_client)
    assert not re.search("insiders|Hidden", fetch("/search/brief.html"))


def test_a_comparison_gives_each_sides_counts_and_only_clear_findings(storm, brief, api):
    sides = {"a": "until:2024-03-15", "b": "since:2024-03-16"}
    page, found = brief("compare", **sides), api("compare", **sides)
    assert [int(each.text) for each in page.select(".counts b")] == [
        found[n]["matches"] for n in "ab"
    ]
    for link in page.select(".detail a"):
        assert api("matches", **given_by(link))["matches"] == int(link.text)
    named = [
        theme
        for theme in found["themes"]
        if f"“{theme['label']}”" in page.select_one(".findings").text
    ]
    assert [theme["clear"] for theme in named] == [True, True]
    assert "No theme’s share differs clearly" in brief("compare", a="storm", b="storm").text


@pytest.mark.parametrize(
    ("a", "b", "title"),
    [
        ("storm power", "storm ferry", "“power” against “ferry”"),
        ("storm power", "storm -power", "“power” against the others"),
        ("power OR ferry", "power OR school", "“power OR ferry” against “power OR school”"),
        ('"storm surge" a', '"storm surge" b', "“a” against “b”"),
        ('"storm surge"', '"storm drain"', '“"storm surge"” against “"storm drain"”'),
        ("", "ferry", "everything against “ferry”"),
        ("ferry", "ferry", "A against B"),
    ],
)
def test_the_sides_are_named_by_what_tells_them_apart(db, brief, a, b, title):
    assert brief("compare", a=a, b=b).h1.text == title
