import csv
import io
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.samples import collect, retweet, tweet
from tests.search.conftest import soup
from tweetsearch.search.compare.words import Vocabulary, telling_words

TOLLAND, ISLE = "col.district:tolland", 'col.district:"north isle"'


@pytest.fixture
def airlines(db):
    """Gannet Air loses bags, and Tern Air is late. Both serve cold coffee."""
    subjects = {
        "bags": "@{} lost my luggage, suitcase {} missing at baggage claim",
        "late": "@{} departure delayed, waiting {} hours at the gate",
        "coffee": "@{} served cold coffee and a stale sandwich in seat {}",
    }
    sizes = {"gannet": (50, 10, 20), "tern": (10, 40, 20)}
    texts = [
        text.format(airline, n + 2)
        for airline, counts in sizes.items()
        for text, count in zip(subjects.values(), counts, strict=True)
        for n in range(count)
    ]
    return collect([tweet(n, text) for n, text in enumerate(texts)], "Airlines")


def test_the_largest_difference_comes_first(api, airlines):
    found = api("compare", a="@gannet", b="@tern")
    assert (found["a"]["matches"], found["b"]["matches"], found["overlap"]) == (80, 70, 0)
    counts = [(theme["a"], theme["b"], theme["clear"]) for theme in found["themes"]]
    assert counts == [(50, 10, True), (10, 40, True), (20, 20, False)]


def test_the_words_set_a_side_apart_without_repeating_its_query(api, airlines):
    found = api("compare", a="@gannet", b="@tern")
    words = {word["written"]: (word["count"], word["other_count"]) for word in found["a"]["words"]}
    assert words == dict.fromkeys("lost luggage suitcase missing baggage claim".split(), (50, 10))
    assert "delayed" in [word["written"] for word in found["b"]["words"]]


def test_a_viral_tweet_is_one_voice(api, db):
    viral = tweet(1, "A walrus is asleep on the slipway")
    others = [tweet(10 + n, f"The ferry leaves at {n} from the slipway") for n in range(40)]
    collect([viral, *others, *(retweet(100 + n, viral) for n in range(60))])
    found = api("compare", a="walrus", b="ferry")
    assert (found["a"]["too_few"], found["b"]["too_few"]) == (True, False)
    assert not any(theme["clear"] for theme in found["themes"])


def test_a_word_keeps_its_accents_and_stop_words_stay_out():
    own = Vocabulary(Counter(f"también inundación {n}" for n in range(30)))
    other = Vocabulary(Counter(f"sol {n}" for n in range(30)))
    assert [word.written for word in telling_words(own, other, "", ["es"])] == ["inundación"]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (TOLLAND, ISLE),
        ("power OR school", "(ferry"),
        ("", "#hesper"),
        ('"storm', "-ferry"),
        ("", ""),
    ],
)
def test_every_count_opens_onto_its_tweets(client, api, town, a, b):
    page = soup(client.get("/compare", {"a": a, "b": b}))
    links = [(n.find_parent("a"), n.text) for n in page.select("[data-count]") if n.text != "0"]
    links += [(link, link.text.split()[0]) for link in page.select("thead a, .notice a")]
    links += [(link, link.title.text.split()[-2]) for link in page.select(".mirrored a")[::5]]
    assert len(links) > 8
    for link, count in links:
        parameters = dict(parse_qsl(urlsplit(link["href"]).query))
        assert api("matches", **parameters)["matches"] == int(count), link


def test_each_side_adds_up_and_the_overlap_is_told(client, api, town):
    found = api("compare", a="power OR ferry", b=TOLLAND)
    for name, query in ("a", "power OR ferry"), ("b", TOLLAND):
        in_themes = sum(theme[name] for theme in found["themes"])
        assert in_themes + found[name]["in_no_theme"] == api("matches", q=query)["matches"]
    assert found["overlap"] == api("matches", q=f"(power OR ferry) {TOLLAND}")["matches"] > 0
    assert "The sides overlap" in client.get("/compare", {"a": "power", "b": TOLLAND}).text


def test_the_page_starts_each_sides_summary(client, api, town):
    sides = {"a": "power", "b": "ferry"}
    found, page = api("compare", **sides), soup(client.get("/compare", sides))
    texts = [pick["text"] for name in sides for pick in found[name]["results"]]
    assert [text.text.split()[:4] for text in page.select(".tweet .text")] == [
        text.split()[:4] for text in texts
    ]


def test_a_facet_leads_to_a_comparison_within_its_theme(client, api, town):
    theme = api("themes", q="storm")["themes"][0]
    link = soup(client.get("/search/facets", {"q": "storm", "theme": theme["id"]})).select(
        ".versus"
    )
    sides = soup(client.get(link[0]["href"])).select("thead a")
    assert sum(int(side.text.split()[0]) for side in sides) == theme["size"]


@pytest.mark.parametrize("b", ["narwhal", "school"])
def test_an_empty_or_small_side_is_told(client, town, b):
    text = client.get("/compare", {"a": "storm", "b": b}).text
    assert ("B matches nothing" if b == "narwhal" else "B has too few") in text


def test_two_empty_sides_do_not_fail(api, town):
    assert api("compare", a="narwhal", b="kraken")["themes"] == []


def test_a_bad_query_is_shown_beside_its_field(client, api, town):
    response = client.get("/compare", {"a": "storm", "b": "since:never"})
    assert response.status_code == 400
    assert soup(response).select_one(".side-b input")["value"] == "since:never"
    assert "write a date" in soup(response).select_one(".side-b .errorlist").text
    assert "together" in api("compare", 400, a="x " * 400, b="y " * 400)["error"]


def test_a_hidden_collection_stays_hidden(api, airlines):
    airlines.public = False
    airlines.save()
    assert api("compare", a="@gannet", b="@tern")["a"]["matches"] == 0


def test_the_exports_hold_the_counts_and_their_origin(client, airlines):
    def exported(extension):
        response = client.get(f"/compare.{extension}", {"a": "@gannet", "b": "@tern"})
        return b"".join(response.streaming_content).decode("utf-8-sig")

    first, *_ = csv.DictReader(io.StringIO(exported("csv")))
    assert (first["a"], first["b"], first["collections"]) == ("50", "10", "Airlines")
    assert first["a_query"] == "'@gannet"  # A spreadsheet would take it for a formula.
    assert "| 62% (50) | 14% (10) | clear |" in exported("md")
    assert '"version"' in exported("json")
