"""The Story view, its API, its exports and its commands. The tweets are fictional."""

import csv
import io
import json
import re
from datetime import datetime, timedelta

import pytest

from summarizer import METHODS
from tests.samples import START, collect, retweet, run_jobs, tweet
from tests.search.conftest import HTMX, soup
from tests.summarizer.story.piles import TOLL, reports, talk
from tweetsearch.search.picks.unstored import UnstoredPile

GRANT = "bridge grant apply council money forms insurance claim payment office"
OLD = "Police say 3 dead in bridge collapse, and the river road is closed"


def at(hour):
    return START + timedelta(hours=hour)


@pytest.fixture
def bridge(db):
    """A toll that goes from 3 to 8, and then talk of grants."""
    pairs = reports(TOLL, [3, 8]) + talk(GRANT, 40, 50, 70)
    tweets = [tweet(n, text, created_at=at(hour)) for n, (hour, text) in enumerate(pairs)]
    old = tweet(100, OLD, followers=10**6, retweets=900)
    rest = [
        *(retweet(n, old) for n in range(101, 105)),
        retweet(105, old, created_at=at(60)),
        tweet(106, "Police say the river road is not closed after the bridge collapse"),
        tweet(107, OLD.replace("3", "eight"), created_at=at(30)),
        tweet(108, "the bridge again", created_at=None),
        tweet(109, "that bridge", created_at=at(-90_000)),
    ]
    return collect([*tweets, old, *rest], "Bridge")


def count_in(text):
    return int(re.search(r"\d+", text)[0])


def test_phases_and_undated_add_up_and_each_span_finds_its_matches(bridge, api):
    story = api("story", q="bridge")
    assert len(story["phases"]) > 1
    assert story["undated"] == 1
    assert sum(p["matches"] for p in story["phases"]) + 1 == api("search", q="bridge")["matches"]
    for phase in story["phases"]:
        span = f"bridge since:{phase['since']} until:{phase['until']}"
        assert api("matches", q=span)["matches"] == phase["matches"] > 1


def test_a_value_counts_retweets_when_they_were_made(bridge, api):
    (figure,) = api("story")["figures"]
    three, eight = figure["values"]
    assert (figure["latest"], three["tweets"], eight["tweets"]) == (8, 30, 25)
    assert three["last_at"] == "2024-03-14T18:00:00Z"
    last = api("reports", figure=figure["label"], value=3, page=2)
    assert (last["matches"], last["results"][-1]["id"]) == (30, "t105")


@pytest.mark.parametrize("within", ["nothing", "a theme", "the remainder"])
def test_every_count_opens_onto_that_many_tweets(bridge, client, api, within):
    theme = next(t for t in api("themes")["themes"] if "collapse" in t["tweet"]["text"].lower())
    scope = {"a theme": {"theme": theme["id"]}, "the remainder": {"rest": 1, "size": 1}}
    parameters = scope.get(within, {})
    page = soup(client.get("/search", {"view": "story", **parameters}))
    phases = page.select(".phase header p a")
    undated = api("story", **parameters)["undated"]
    assert sum(count_in(a.text) for a in phases) + undated == api("search", **parameters)["matches"]
    for link in phases + page.select(".figure td a"):
        assert count_in(soup(client.get(link["href"])).h1.text) == count_in(link.text)


@pytest.mark.parametrize("view", ["story", "summary"])
def test_a_pick_with_a_replaced_figure_says_so(bridge, client, view):
    cards = soup(client.get("/search", {"view": view})).select(".tweet")
    marked = [card for card in cards if card.select(".later")]
    assert marked == [card for card in cards if "3" in card.select_one(".text").text]
    link = marked[0].select_one(".later a")
    assert link.text.startswith("Later tweets say 8")
    assert soup(client.get(link["href"])).h1.text.startswith("25 tweets that say 8")


def test_a_large_summary_asks_about_its_figures_afterwards(bridge, client, monkeypatch):
    monkeypatch.setattr("tweetsearch.search.picks.cards.AT_ONCE", 10)
    page = soup(client.get("/search"))
    assert not page.select(".later")
    card = next(card for card in page.select(".tweet") if "3" in card.select_one(".text").text)
    answers = soup(client.get(page.select_one("[hx-get*=later]")["hx-get"], headers=HTMX))
    answer = answers.find(id=card.select_one("[id^=later]")["id"])
    assert "Later tweets say 8" in answer.text
    assert (
        "Later tweets say 8" in client.get(page.select_one("noscript [href*=later]")["href"]).text
    )
    assert soup(client.get("/search")).select(".later")  # Now that the figures are cached.


def test_similar_results_mark_another_figure_and_never_a_denial(bridge, client, api):
    near = {result["id"]: result for result in api("similar", id="t100")["results"]}
    assert (near["t107"]["other_figure"], near["t107"]["denial"]) == ("8 dead", None)
    assert (near["t106"]["other_figure"], near["t106"]["denial"]) == (None, None)
    marks = [mark.text for mark in soup(client.get("/search/similar?id=t100")).select("li .badge")]
    assert "another figure: 8 dead" in marks
    assert not any("deny" in mark for mark in marks)


def test_a_figure_quotes_its_newest_value_and_names_each_first_source(bridge, client, api):
    (figure,) = api("story")["figures"]
    panel = soup(client.get("/search?view=story")).select_one(".figure")
    assert "8 is the newest value that several tweets gave: 25 tweets" in panel.text
    assert panel.select_one("blockquote p").text == figure["values"][1]["example"]["text"]
    for value, cell in zip(figure["values"], panel.select("td.source"), strict=True):
        first = api("reports", figure=figure["label"], value=value["value"])["results"][0]
        assert first["created_at"] == value["example"]["created_at"]
        assert cell.text == f"@{value['example']['author']}"


def test_a_figure_with_many_values_shows_few_and_pages_the_rest(db, client, api):
    texts = ["Petition reaches {:,} signatures", "{:,} signatures on the petition now"]
    collect([tweet(n, texts[n % 2].format(5000 + n), created_at=at(n / 10)) for n in range(120)])
    (figure,) = api("story")["figures"]
    assert (len(figure["values"]), figure["value_count"]) == (12, 120)
    assert len(soup(client.get("/search?view=story")).select(".figure tbody tr")) == 12
    pages = [api("values", figure=figure["label"], page=page) for page in (1, 2, 3)]
    assert [value["value"] for page in pages for value in page["values"]] == [*range(5000, 5120)]
    last = soup(client.get(figure["url"] + "&page=3"))
    assert "5,119" in last.select("blockquote")[-1].text


def test_the_most_reported_value_is_labelled_even_beside_the_newest(db, client):
    pairs = reports(TOLL, [30], 8) + reports(TOLL, [78], 60, 9) + reports(TOLL, [79], 8, 10)
    collect([tweet(n, text, created_at=at(hour)) for n, (hour, text) in enumerate(pairs)])
    labels = soup(client.get("/search?view=story")).select(".figure svg text")
    assert {label.text for label in labels} == {"30", "78", "79"}


@pytest.fixture
def outage(db):
    pairs = talk(GRANT, 300, 0, 120) + talk("outage servers down login broken error", 60, 70, 71)
    return collect([tweet(n, text, created_at=at(hour)) for n, (hour, text) in enumerate(pairs)])


@pytest.mark.parametrize("address", ["/search?view=story", "/search/facets"])
def test_a_spike_is_marked_and_opens_onto_its_tweets(outage, client, api, address):
    (spike,) = api("story")["spikes"]
    span = f"since:{spike['since']} until:{spike['until']}"
    assert api("matches", q=span)["matches"] == spike["matches"] > 3 * spike["usual"]
    (mark,) = soup(client.get(address)).select(".spike-marks a")
    assert spike["label"] in mark["aria-label"]
    assert f"{spike['matches']} tweets" in soup(client.get(mark["href"])).h1.text


def test_exports_and_commands_have_the_spikes(outage, client, api, run):
    (spike,) = api("story")["spikes"]
    table = client.get("/search/story.csv").getvalue().decode("utf-8-sig")
    (row,) = (row for row in csv.DictReader(io.StringIO(table)) if row["kind"] == "spike")
    assert (row["id"], float(row["usual"])) == (spike["tweet"]["id"], spike["usual"])
    for text in client.get("/search/story.md").getvalue().decode(), run("search", "", "--story"):
        assert spike["made_of"] in text


@pytest.mark.parametrize("view", ["summary", "story"])
@pytest.mark.parametrize("retweet_first", [True, False])
def test_a_pick_known_from_copies_has_its_author_and_says_first_seen(
    db, client, view, retweet_first
):
    texts = [OLD, f"RT @wire: {OLD}"][:: -1 if retweet_first else 1]
    collect([tweet(9 - n, text, author=None, created_at=at(n)) for n, text in enumerate(texts)])
    (byline,) = soup(client.get("/search", {"view": view})).select(".tweet .byline")
    assert "@wire" in byline.text
    assert "first seen" in byline.text
    assert datetime.fromisoformat(byline.time["datetime"]) == at(0)


def test_a_tweet_that_its_file_left_undated_is_not_dated_by_its_id(db, api):
    posted = tweet(1, "The pier is open", created_at=None)
    posted.id = "4767430000000000000"
    collect([posted])
    assert api("story")["undated"] == 1
    assert UnstoredPile.of([posted]).story(METHODS["coverage"]).undated == 1


def test_without_dates_the_page_offers_the_summary(db, client, api):
    collect([tweet(n, f"{n} boats", created_at=None) for n in range(3)])
    offer = soup(client.get("/search?view=story")).select_one(".empty")
    assert "No tweet here has a date" in offer.text
    assert "picks" in soup(client.get(offer.a["href"])).h1.text
    assert api("story") == {"matches": 3, "phases": [], "undated": 3, "spikes": [], "figures": []}


def test_nothing_matches(bridge, client, api):
    assert api("story", q="walrus") == {
        "matches": 0,
        "phases": [],
        "undated": 0,
        "spikes": [],
        "figures": [],
    }
    assert client.get("/search?view=story&q=walrus").status_code == 200


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/api/story?q=(", 400),
        ("/api/reports?figure=dead&value=nan", 400),
        ("/search/reports?figure=dead", 400),
        ("/search/reports?figure=boats&value=3", 404),
        ("/search/values?figure=boats", 404),
        ("/search/later?picks=first", 400),
    ],
)
def test_a_bad_or_stale_address_is_refused(bridge, client, address, status):
    assert client.get(address).status_code == status


def test_a_large_story_is_a_job(bridge, client, api, settings):
    settings.INLINE_MATCHES = 10
    assert client.get("/search?view=story").status_code == 202
    run_jobs()
    assert api("story")["figures"][0]["latest"] == 8


@pytest.mark.parametrize(
    "route", ["/search?view=story", "/api/story", "/search/story.md", "/search/story.csv"]
)
def test_a_sign_in_only_collection_has_no_story_for_others(db, client, staff_client, route):
    collect(["The pier is open"], "Open")
    collect([tweet(n, f"#insiders at gate{n}") for n in range(10, 16)], "Hidden", public=False)
    assert b"insiders" in staff_client.get(route).getvalue()
    assert b"insiders" not in client.get(route).getvalue()


def test_exports_hold_the_story_and_link_to_its_sources(bridge, client, api):
    story = api("story")
    md, table, saved = (
        client.get(f"/search/story.{kind}").getvalue().decode("utf-8-sig")
        for kind in ("md", "csv", "json")
    )
    rows = list(csv.DictReader(io.StringIO(table)))
    picks = [pick["id"] for phase in story["phases"] for pick in phase["results"]]
    assert [row["id"] for row in rows if row["kind"] == "phase"] == picks
    values = [row for row in rows if row["kind"] == "figure"]
    assert [(row["value"], row["tweets"]) for row in values] == [("3", "30"), ("8", "25")]
    for row, value in zip(values, json.loads(saved)["figures"][0]["values"], strict=True):
        assert row["all_tweets_url"] == value["url"]
        assert f"[{row['tweets']}](<{value['url']}>)" in md
        assert soup(client.get(value["url"])).h1.text.startswith(row["tweets"])


def test_exports_link_to_originals_and_keep_text_as_text(db, client):
    posted = tweet(1, "=HYPERLINK(1) [a](b) <i>")
    posted.id = "1767430000000000000"
    collect([posted])
    md, table = (client.get(f"/search/story.{kind}").getvalue().decode() for kind in ("md", "csv"))
    assert posted.url in md
    assert posted.url in table
    assert r"\[a\](b) \<i\>" in md
    assert ",=HYPERLINK" not in table


def test_both_commands_tell_the_apis_story(bridge, api, run, tmp_path):
    def outline(story):
        phases = [(p["label"], p["since"], p["matches"]) for p in story["phases"]]
        return phases, [(v["value"], v["tweets"]) for v in story["figures"][0]["values"]]

    path = tmp_path / "bridge.jsonl"
    path.write_text(run("export"), encoding="utf-8")
    for command in ("search", ""), ("summarize", path):
        assert outline(json.loads(run(*command, "--story", "--json"))) == outline(api("story"))
    printed = run("search", "", "--story")
    assert "8 is the newest value that several tweets gave (25 tweets" in printed
    assert "later tweets say 8" in printed
