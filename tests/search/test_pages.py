import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.samples import collect, retweet, tweet
from tests.search.conftest import varied_texts
from tweetsearch.corpus.records import Record

HTMX = {"HX-Request": "true"}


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
    assert Record(tweet_id, "text").url == url


def test_all_results_are_paged_newest_first(db, client):
    collect([*varied_texts(25), tweet(99, "an undated storm", created_at=None)])
    pages = [client.get("/search", {"view": "all", "page": n}).context["tweets"] for n in (1, 2)]
    assert [t.id for page in pages for t in page] == [*(f"t{n}" for n in range(25, 0, -1)), "t99"]


def test_more_picks_come_as_a_fragment_or_with_the_whole_page(db, client):
    collect(varied_texts(200))
    address = "/search?size=45&page=2"
    whole, fragment = client.get(address), client.get(address, headers=HTMX)
    assert fragment.context["picks"] == whole.context["picks"][20:40]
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
        assert [pick.tweet.id for pick in column["picks"]] == expected


@pytest.mark.parametrize(
    "route",
    [
        "/?",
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


def test_home_offers_topics_from_the_data_and_says_what_is_fictional(db, client):
    texts = [f"Seen from pier {n} tonight #Comet" for n in range(6)]
    collect([*texts, *(f"we waved at Wally number {n}" for n in range(5))], fictional=True)
    page = client.get("/")
    assert page.context["shelves"][0][1][:2] == ["#Comet", "Wally"]
    assert "invented" in page.text
    assert "invented" in client.get("/search?q=comet").text


def test_fiction_among_real_results_is_pointed_out(coast, client):
    collect(["A dragon is asleep on the slipway"], "Tales", fictional=True)
    assert "include invented tweets" in client.get("/search?q=slipway").text
    assert "invented" not in client.get("/search?q=walrus").text


def test_pages_allow_nothing_from_another_host(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
