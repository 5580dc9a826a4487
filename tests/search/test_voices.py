"""Why a theme has its label, and whether it is many voices or one."""

import json
import random
from dataclasses import replace

import pytest

from summarizer import find_themes, summarize
from tests.samples import collect, retweet, run_jobs, tweet
from tests.search.conftest import SUBJECTS, soup
from tweetsearch.corpus.indexing.analysis import for_summarizer
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import removal
from tweetsearch.imports.formats import read
from tweetsearch.search.picks.unstored import UnstoredPile
from tweetsearch.search.themes.themed import Themed

VIRAL = tweet(500, "Ferry cancelled again and no refund for passengers", author="islander")


@pytest.fixture
def loud(db):
    """One ferry tweet has 40 retweets. One account wrote 12 on power, each retweeted twice."""
    chance = random.Random(2)

    def about(subject):
        return f"Storm: {' '.join(chance.sample(SUBJECTS[subject].split(), 5))}"

    many = [tweet(n, about([*SUBJECTS][n % 3]), author=f"user{n}") for n in range(60)]
    grid = [tweet(100 + n, about("power"), author="northgrid") for n in range(12)]
    copies = [retweet(200 + n, grid[n // 2], author=f"user{n}") for n in range(24)]
    copies += [retweet(300 + n, VIRAL, author=f"fan{n}") for n in range(40)]
    odd = [tweet(600, "A walrus is asleep on the slipway", author="user1")]
    collect(records := [*many, *grid, VIRAL, *copies, *odd])
    return records


@pytest.fixture
def tweets(client):
    def of(theme):
        lines = client.get("/search/matches.jsonl", {"theme": theme}).getvalue().splitlines()
        return list(map(json.loads, lines))

    return of


def notice_of(found, kind):
    return next(n for theme in found["themes"] for n in theme["notices"] if n["kind"] == kind)


def test_the_site_gives_the_librarys_themes_whatever_the_query(loud, api):
    library = summarize(list(map(for_summarizer, loud))).themes
    expected = [(each.label, each.size, each.says, each.texts, each.accounts) for each in library]
    for query in ("", "storm OR ferry OR walrus"):
        found = api("themes", q=query)["themes"]
        keys = "label", "size", "says", "texts", "accounts"
        assert [tuple(map(theme.get, keys)) for theme in found] == expected != []


def test_retweets_give_the_same_themes_with_or_without_their_originals(shared_data):
    """The library is given only what the file listed. The site has the embedded originals too."""
    with (shared_data / "corpora/tsix-note7.jsonl.gz").open("rb") as file:
        records = [each for each in read(file, file.name) if isinstance(each, Record)]
    library = summarize(list(map(for_summarizer, records)), size=1).themes
    site = Themed.of(UnstoredPile.of(records)).themes
    assert [(each.label, each.size) for each in site] == [(t.label, t.size) for t in library] != []


def test_those_that_use_a_label_open_with_its_words_marked(loud, api, client):
    for theme in api("themes")["themes"]:
        response = client.get("/search", {"view": "all", "theme": theme["says_id"]})
        assert response.context["matches"] == theme["says"] > 0
        assert all(text.mark for text in soup(response).select(".tweet .text"))


def test_accounts_include_those_that_only_retweeted(loud, api, tweets):
    for theme in api("themes")["themes"]:
        assert theme["accounts"] == len({each["author"] for each in tweets(theme["id"])})


def test_an_account_in_two_collections_is_one(db, api):
    collect([tweet(1, "The pier is shut", author="Ann")], "One")
    collect([tweet(2, "The pier is open", author="ann")], "Two")
    assert api("themes")["accounts"] == 1


def test_one_text_is_noticed_and_can_be_counted_once(loud, api, tweets):
    found = api("themes")
    notice = notice_of(found, "text")
    assert (notice["size"], notice["tweet"]["id"]) == (41, VIRAL.id)
    assert len(tweets(notice["id"])) == 41
    once = tweets(notice["without_id"])
    assert len(once) == found["texts"] == api("themes", theme=found["once_id"])["texts"]
    assert [each["id"] for each in once if VIRAL.text in each["text"]] == [VIRAL.id]


def test_one_account_is_noticed_and_can_be_left_out(loud, api, tweets):
    notice = notice_of(api("themes"), "account")
    assert "@northgrid" in notice["sentence"]
    assert len(tweets(notice["id"])) == notice["size"] > 24
    others = tweets(notice["without_id"])
    assert len(others) == api("matches", q="-by:northgrid")["matches"] == len(loud) - 36


def test_the_whole_pile_gets_the_notice_and_the_trail_says_what_was_done(loud, client):
    notice = soup(client.get("/search/themes")).select_one(".notice.voice")
    assert "41 tweets" in notice.text
    assert soup(client.get(notice.select_one(".without")["href"])).select_one(".trail b").text == (
        "Each text once"
    )
    assert "41 tweets (30%) are copies" in client.get("/search/summary.md").getvalue().decode()


def test_a_worker_leaves_an_account_out_of_many_matches(loud, api, client, settings):
    given = {"theme": notice_of(api("themes"), "account")["without_id"]}
    settings.INLINE_MATCHES = 1
    assert client.get("/search", given).status_code == 202
    for _ in range(2):  # One job finds the account's part, and another sums up the rest.
        run_jobs()
        response = client.get("/search", given)
    assert response.context["matches"] == len(loud) - 36


def test_a_link_to_a_removed_text_lapses(loud, api):
    (notice,) = [each for each in api("themes")["notices"] if each["kind"] == "text"]
    removal.remove_tweet(VIRAL.id)
    assert "has changed" in api("matches", 404, theme=notice["id"])["error"]


def test_other_talk_has_its_share_and_opens(loud, api, client):
    found = api("themes")
    link = soup(client.get("/search/themes")).select_one(".other-talk > a")
    assert link.select_one(".name").text == "Other talk"
    assert link.b.text == f"{found['remainder'] / found['matches']:.0%}"
    assert client.get(link["href"]).context["matches"] == found["remainder"] > 0


def test_a_theme_that_spans_languages_shows_their_shares(loud, api, client, monkeypatch):
    """Which themes span languages is the library's to find, so here its first is made to."""

    def with_languages(*given, **options):
        found = find_themes(*given, **options)
        size = found.themes[0].size
        found.themes[0] = replace(found.themes[0], languages=(("en", size - 20), ("es", 20)))
        return found

    monkeypatch.setattr("summarizer.find_themes", with_languages)
    theme = api("themes")["themes"][0]
    spanish = theme["languages"]["es"] / theme["size"]
    (line,) = soup(client.get("/search/themes")).select(".languages")
    assert line.text == f"English {1 - spanish:.0%} · Spanish {spanish:.0%}"
