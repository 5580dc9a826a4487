import pytest

from tests.samples import collect, run_jobs, tweet
from tests.search.conftest import HTMX, SUBJECTS, soup
from tweetsearch.search.searches import MAX_STEPS, Step, part_id


@pytest.fixture
def ids(client):
    return lambda **given: set(client.get("/search/matches.txt", given).getvalue().split())


def test_themes_divide_the_matches_and_each_opens_onto_its_own(town, api, ids):
    answer = api("themes", q="storm")
    sizes = [theme["size"] for theme in answer["themes"]]
    parts = [ids(q="storm", theme=theme["id"]) for theme in answer["themes"]]
    left = ids(q="storm", theme=answer["remainder_id"])
    assert sizes == sorted(sizes, reverse=True) == [len(part) for part in parts]
    assert len(sizes) >= len(SUBJECTS)
    assert len(left) == answer["remainder"] == answer["matches"] - sum(sizes)
    assert left.union(*parts) == ids(q="storm")
    for theme, part in zip(answer["themes"], parts, strict=True):
        assert theme["tweet"]["id"].encode() in part


@pytest.mark.parametrize("route", ["search", "matches", "themes"])
def test_a_theme_narrows_every_route_and_has_themes_of_its_own(town, api, route):
    outer = api("themes")["themes"][0]
    inner = api("themes", theme=outer["id"])["themes"][-1]
    assert [api(route, theme=t["id"])["matches"] for t in (outer, inner)] == [
        outer["size"],
        inner["size"],
    ]


def test_another_query_searches_within_the_theme(town, api, ids):
    theme = api("themes", q="storm")["themes"][0]["id"]
    expected = ids(q="storm", theme=theme) & ids(q="#hesper")
    assert ids(q="#hesper", theme=theme) == expected != set()


def test_a_theme_of_the_remainder_and_the_remainder_of_a_theme(town, api):
    theme = api("themes", size=1, rest=1)["themes"][0]
    within = api("search", size=1, rest=1, theme=theme["id"])
    assert within["matches"] == theme["size"]
    assert api("search", size=1, rest=2, theme=theme["id"])["matches"] == within["remainder"]


def test_a_link_lapses_when_the_matches_change(town, api, client):
    theme = api("themes", q="storm")["themes"][0]
    collect([tweet(300, "A walrus is asleep on the slipway")], "Town")
    assert api("search", q="storm", theme=theme["id"])["matches"] == theme["size"]
    collect([tweet(301, "Storm: the ferry is cancelled")], "Town")
    assert "has changed" in api("search", 404, q="storm", theme=theme["id"])["error"]
    page = soup(client.get("/search", {"q": "storm", "theme": theme["id"]}))
    assert "has changed" in page.text
    assert not page.select(".tweet")
    assert page.select_one("main a")["href"] == "/search?q=storm"


def test_a_link_shows_nothing_of_a_collection_that_one_may_not_see(db, client, staff_client):
    collect(["The pier is open"], "Open")
    collect([tweet(9, "The pier is open to insiders")], "Hidden", public=False)
    theme = staff_client.get("/api/themes").json()["themes"][0]["id"]
    assert client.get("/api/matches", {"theme": theme}).status_code == 404


@pytest.mark.parametrize(
    "theme",
    ["3", "é", "W10x", part_id((Step(query="near:x"),)), part_id((Step(),) * (MAX_STEPS + 1))],
)
def test_a_damaged_id_is_refused(coast, api, theme):
    assert "heme" in api("search", 400, theme=theme)["error"]


def test_the_summary_does_not_wait_for_themes_and_then_shows_them(town, api, client, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("summarizer.find_themes", None)
        first = soup(client.get("/search?q=storm"))
    loaded = soup(client.get(first.select_one("header [hx-get]")["hx-get"], headers=HTMX))
    again = soup(client.get("/search?q=storm"))
    labels = [theme["label"] for theme in api("themes", q="storm")["themes"]]
    for page in loaded, again:
        assert [name.text for name in page.select(".themes .name bdi")][: len(labels)] == labels
    assert set(loaded.select("[id^=theme-of] .chip")) == set(again.select(".chip")) != set()
    assert not again.select("header [hx-get]")


def test_a_picks_theme_has_the_pick(town, client):
    client.get("/search/themes")
    for card in soup(client.get("/search?size=3")).select(".tweet"):
        address = card.select_one(".chip")["href"].replace("/search", "/search/matches.jsonl")
        assert card.select_one(".text").text in client.get(address).getvalue().decode()


def test_there_is_a_way_back_from_each_depth(town, api, client):
    outer = api("themes", q="storm")["themes"][0]
    inner = api("themes", q="storm", theme=outer["id"])["themes"][0]
    trail = soup(client.get("/search", {"q": "storm", "theme": inner["id"]})).select_one(".trail")
    assert [name.text for name in trail.select("bdi")][1:] == [outer["label"], inner["label"]]
    back = [client.get(link["href"]).context["matches"] for link in trail.select("a")]
    assert back == [api("search", q="storm")["matches"], outer["size"]]


@pytest.mark.parametrize("path", ["/search", "/search/themes", "/search/facets"])
def test_each_page_says_which_theme_one_is_in(town, api, client, path):
    theme = api("themes", q="storm")["themes"][0]
    page = soup(client.get(path, {"q": "storm", "theme": theme["id"]}))
    assert page.select_one(".trail b").text == page.select_one(".within bdi").text == theme["label"]
    assert page.select_one(".within [checked]")["value"] == theme["id"]


def test_no_link_leads_past_the_deepest_nesting(town, api, client):
    deepest = {"q": "storm", "theme": part_id((Step(query="storm"),) * MAX_STEPS), "size": 1}
    assert {theme["id"] for theme in api("themes", **deepest)["themes"]} == {None}
    for given in deepest, deepest | {"rest": 1}:
        page = soup(client.get("/search/themes", given, headers=HTMX))
        assert "do not open" in page.text
        assert not page.select(".themes a[href]")
        assert client.get(page.select_one(".facet .value")["href"]).status_code == 200


def test_the_timeline_is_stacked_by_theme(town, api):
    theme = api("themes", q="power OR ferry OR cables")["themes"][0]
    bars = api("facets", q="power OR ferry OR cables")["timeline"]
    assert sum(bar["themes"][0] for bar in bars) == theme["size"]


def test_home_says_what_a_collection_is_about_with_topics_that_match(town, api, client):
    page, (collection,) = soup(client.get("/")), api("collections")
    assert page.select_one(".about .name bdi").text == api("themes")["themes"][0]["label"]
    assert [link.text for link in page.select(".chips a")] == collection["topics"][:10] != []
    assert all(api("matches", q=topic)["matches"] >= 3 for topic in collection["topics"])


def test_home_does_not_wait_for_a_large_collection(town, client, settings, monkeypatch):
    monkeypatch.setattr("tweetsearch.home.READ_AT_ONCE", 1)
    settings.INLINE_MATCHES = 1
    address = soup(client.get("/")).select_one(".shelf [hx-get]")["hx-get"]
    while (response := client.get(address, headers=HTMX)).status_code == 202:
        run_jobs()
    assert soup(response).select(".about .name bdi")
