from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from summarizer.snowflakes import time_in_id
from tests.samples import collect, retweet, run_jobs, tweet
from tests.search.conftest import HTMX, soup, varied_texts
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import Record
from tweetsearch.jobs.models import Job


def test_matched_words_are_marked_and_tags_are_links(coast, client):
    page = client.get("/search", {"q": '"mill street" -walrus #hesper', "collection": "Coast"}).text
    assert "<mark>Mill Street</mark> bridge" in page
    assert 'href="/search?q=%23Hesper&amp;collection=Coast"' in page
    assert "<mark>#Hesper</mark></a>" in page


@pytest.mark.parametrize("route", ["/search?", "/search?view=all&", "/search/similar?id=t1&"])
def test_text_stays_text(db, client, route):
    nasty = '<script>storm()</script> https://a.example/"onclick="x javascript:alert(1)'
    collect([tweet(1, nasty, author="<i>", author_name="<u>"), nasty + " again", "calm"], "<b>x")
    page = client.get(f'{route}q=script OR calm OR "<em>&collection=<b>x').text
    assert "&lt;<mark>script</mark>&gt;" in page
    for markup in ("<script>storm", "<i>", "<u>", "<em>", "<b>x", '"onclick', 'href="javascript'):
        assert markup not in page


@pytest.mark.parametrize(
    ("tweet_id", "url"),
    [
        ("1200000000000000001", "https://x.com/i/status/1200000000000000001"),
        ("at://did:plc:a1/app.bsky.feed.post/3k", "https://bsky.app/profile/did:plc:a1/post/3k"),
        ("https://toot.example/statuses/1", "https://toot.example/statuses/1"),
        ("17", None),
        ("~made-up", None),
        ("javascript:alert(1)", None),
    ],
)
def test_the_link_to_the_original(tweet_id, url):
    assert Record(tweet_id, "text", created_at=time_in_id(tweet_id)).url == url


def test_all_results_are_paged_newest_first(db, client):
    collect([*varied_texts(25), tweet(99, "an undated storm", created_at=None)])
    pages = [client.get("/search", {"view": "all", "page": n}).context["tweets"] for n in (1, 2)]
    assert [t.id for page in pages for t in page] == [*(f"t{n}" for n in range(25, 0, -1)), "t99"]


def test_more_picks_come_as_a_fragment_or_with_the_whole_page(db, client):
    collect(varied_texts(200))
    address = "/search?size=45&page=2"
    whole, fragment = client.get(address), client.get(address, headers=HTMX)
    assert fragment.context["picks"].cards == whole.context["picks"].cards[20:40]
    assert "<html" not in fragment.text
    assert "5 left" in fragment.text
    assert "HX-Request" in fragment["Vary"]
    restored = client.get(address, headers=HTMX | {"HX-History-Restore-Request": "true"})
    assert restored.text == whole.text


def test_side_by_side_takes_any_two_methods(coast, client, api):
    parameters = {"view": "compare", "method": "paper", "versus": "lexrank", "size": 3}
    columns = client.get("/search", parameters).context["columns"]
    for column, method in zip(columns, ("paper", "lexrank"), strict=True):
        expected = [result["id"] for result in api("search", method=method, size=3)["results"]]
        assert [card.pick.tweet.id for card in column["picks"].cards] == expected


@pytest.mark.parametrize(
    "route",
    [
        "/search/themes?",
        "/search?",
        "/search?order=time",
        "/search?view=all",
        "/search?view=compare",
        "/search/facets?",
        "/search/similar?id=t0",
        "/api/search?",
    ],
)
def test_queries_do_not_grow_with_the_results(db, client, route):
    def count(size):
        originals = [tweet(n, text) for n, text in enumerate(varied_texts(size))]
        collect([*originals, *(retweet(1000 + n, t) for n, t in enumerate(originals))])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(route).status_code == 200
        return len(queries)

    assert count(4) >= count(80)


def test_home_says_what_is_fictional(db, client):
    collect(["Seen from the pier tonight #Comet"], fictional=True)
    assert "invented" in client.get("/").text
    assert "invented" in client.get("/search?q=comet").text


def test_a_facet_a_bar_and_a_new_query_keep_the_view_and_the_options(coast, client):
    kept = {"view": "all", "versus": "lexrank", "method": "paper", "size": "3"}
    page = soup(client.get("/search", {"q": "storm", "page": 2, **kept}))
    assert {f["name"]: f["value"] for f in page.select(".search-box [type=hidden]")} == kept
    side = soup(client.get(page.aside["hx-get"], headers=HTMX))
    for link in side.select_one(".timeline a"), side.select_one("a.value"):
        assert kept.items() <= dict(parse_qsl(urlsplit(link["href"]).query)).items()


@pytest.mark.parametrize(("name", "value"), [("size", "0"), ("size", "lots"), ("damping", "1")])
def test_a_bad_option_is_shown_for_correcting_beside_the_results(coast, client, name, value):
    response = client.get("/search", {"q": "storm", name: value})
    page = soup(response)
    field = page.select_one(f".menu[open] [name={name}][aria-invalid]")
    assert (response.status_code, field["value"]) == (400, value)
    assert not field.find_parent("details", open=False)
    assert page.select(".tweet")
    assert not page.select(f'[href*="{name}="]')


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("RT @harbour: العاصفة تغلق الميناء https://news.example/a-long-address", "rtl"),
        ("שלום means peace, hello and goodbye", "ltr"),
    ],
)
def test_text_runs_as_most_of_its_letters_do(db, client, text, direction):
    collect([text])
    assert soup(client.get("/search?view=all")).select_one(".text")["dir"] == direction


def test_ablations_are_under_options_until_one_is_chosen(coast, client):
    page = soup(client.get("/search?q=storm"))
    offered = [option["value"] for option in page.select("[name=method] option")]
    assert offered == ["coverage", "paper", "lexrank"]
    link = page.select_one(".menu .ablations a")
    assert soup(client.get(link["href"])).select_one("[name=method] [selected]").text == link.text


@pytest.mark.parametrize("view", ["story", "summary", "compare"])
def test_similar_results_lead_back_to_the_view_that_they_came_from(coast, client, view):
    link = soup(client.get("/search", {"q": "storm", "view": view})).select_one(".expander")
    back = soup(client.get(link["href"])).select_one("main > p > a")
    assert client.get(back["href"]).context["form"].cleaned_data["view"] == view


def test_kept_columns_show_as_text(db, client):
    collect([tweet(1, "The pier is shut", extra={"<i>Port": "<u>Tolland"})])
    kept = soup(client.get("/search")).select_one(".kept")
    assert (kept.dt.text, kept.dd.text) == ("<i>Port", "<u>Tolland")


def test_fiction_among_real_results_is_pointed_out(coast, client):
    collect(["A dragon is asleep on the slipway"], "Tales", fictional=True)
    assert "include invented tweets" in client.get("/search?q=slipway").text
    assert "invented" not in client.get("/search?q=walrus").text


def test_pages_allow_nothing_from_another_host(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("address", ["/", "/search?q=storm"])
def test_the_progress_of_a_new_analysis_is_shown(coast, client, address):
    Collection.objects.update(analysis="earlier")
    reanalysis.start()
    Job.objects.update(done=2, total=5)
    assert "40% done" in client.get(address).text
    run_jobs()
    assert "% done" not in client.get(address).text
