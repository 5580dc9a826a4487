from tests.samples import collect, tweet
from tests.search.conftest import soup, varied_texts
from tweetsearch.corpus.records import Record


def test_neighbours_are_nearest_first_without_retweets_or_strangers(coast, api):
    results = api("similar", q="storm", id="t1")["results"]
    similarities = [result["similarity"] for result in results]
    assert results[0]["id"] == "t0"
    assert {"t3"} <= {result["id"] for result in results} <= {"t0", "t2", "t3", "t4"}
    assert similarities == sorted(similarities, reverse=True)
    assert similarities[-1] > 0


def test_at_most_ten(db, api):
    collect([*varied_texts(30), "A walrus is asleep on the slipway"])
    assert len(api("similar", id="t1")["results"]) == 10


def test_the_cached_answer_is_the_computed_one(coast, api):
    computed = api("similar", q="storm", id="t1")
    api("search", q="storm")
    assert api("similar", q="storm", id="t1") == computed


def test_a_retweet_has_its_originals_neighbours(coast, api):
    assert api("similar", q="storm", id="t10") == api("similar", q="storm", id="t1")


def test_checking_a_claim(coast, api, client):
    results = {result["id"]: result for result in api("similar", q="storm", id="t1")["results"]}
    assert results["t3"]["differs"] == ["not", "to people on foot", "or no"]
    assert not any(result["earliest"] for result in results.values())  # t0 only says the same.

    page = client.get("/search/similar", {"q": "storm", "id": "t1"}).text
    assert "is <mark>not</mark> closed" in page
    assert "earliest copy here" not in page


def test_earliest_is_said_of_a_close_copy(db, api, client):
    text = "Mill Street bridge is closed in both directions after the storm surge"
    collect([tweet(0, f"{text} today"), tweet(1, text), tweet(2, "A walrus"), tweet(3, "A ferry")])
    results = api("similar", id="t1")["results"]
    assert [result["id"] for result in results if result["earliest"]] == ["t0"]
    assert "earliest copy here" in client.get("/search/similar", {"id": "t1"}).text


def test_a_missing_not_is_pointed_out(db, client):
    collect(["The quay road is not closed", "The quay road is closed", "A walrus is asleep"])
    assert "without <mark>not</mark>" in client.get("/search/similar", {"id": "t1"}).text


def test_why_names_the_words_that_a_pick_added(coast, api, client):
    second = api("search", q="storm", size=2)["results"][1]
    page = client.get("/search/why", {"q": "storm", "size": 2, "id": second["id"]})
    assert "storm" not in page.context["added"]
    assert {"bridge", "power"} & set(page.context["added"])
    assert f"Retweeted {second['retweets']:,} times" in page.text
    assert client.get("/search/why", {"q": "storm", "size": 2, "id": "t6"}).status_code == 404


def test_distant_neighbours_are_set_apart(coast, api, client):
    nearness = [result["similarity"] for result in api("similar", q="storm", id="t1")["results"]]
    page = soup(client.get("/search/similar", {"q": "storm", "id": "t1"}))
    assert len(page.select(".similar li")) == len(nearness)
    assert len(page.select(".distant li")) == sum(value < 0.2 for value in nearness) > 0


def test_links_tell_apart_tweets_that_share_a_row_number(db, client, api):
    texts = {"One": "The quay is under water", "Two": "A walrus is asleep on the slipway"}
    for name, text in texts.items():
        collect([Record("1", text), Record("2", f"{text} again")], name)
    cards = soup(client.get("/search")).select(".tweet")
    assert len(cards) > 1
    for card in cards:
        for link in card.select(".actions > a"):
            opened = soup(client.get(link["href"]))
            assert opened.select_one(".text").text == card.select_one(".text").text
    for pick in api("search")["results"]:
        (near,) = api("similar", id=pick["id"], text_hash=pick["text_hash"])["results"]
        assert near["text"][:10] == pick["text"][:10]


def test_added_words_leave_out_the_stop_words_of_the_tweets_language(db, client, api):
    texts = ["La tormenta ha cerrado el puerto", "Los colegios abren para los vecinos sin luz"]
    collect([tweet(n, text, lang="es") for n, text in enumerate(texts)])
    second = api("search")["results"][1]
    added = client.get("/search/why", {"id": second["id"]}).context["added"]
    assert {"tormenta", "colegios"} & set(added)
    assert not {"La", "el", "Los", "los", "para"} & set(added)
