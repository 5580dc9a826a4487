import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.codebooks.flights import flights, load_codes, matching, said, shares, sizes, soup, start
from tests.samples import collect, load, tweet
from tweetsearch.codebooks.models import Codebook

ALL = {"bags": 60, "delays": 40, "praise": 20}


def theme_fields(client):
    page = soup(client.get("/codebooks/new?collection=Coast"))
    return {field["name"]: field["value"] for field in page.select(".theme-code input")}


def test_themes_are_renamed_merged_and_dropped_with_their_counts(coast, staff_client):
    themes = staff_client.get("/api/themes").json()
    first, second, *dropped = (theme["size"] for theme in themes["themes"])
    *keys, remainder = theme_fields(staff_client)
    names = dict.fromkeys(keys, "") | {keys[0]: "Trouble", keys[1]: "trouble", remainder: "other"}
    start(staff_client, "themes", **names)
    assert sizes(staff_client) == {
        "Trouble": first + second,
        "other": sum(dropped) + themes["remainder"],
    }


def test_a_stale_page_of_themes_starts_nothing(coast, staff_client):
    fields = theme_fields(staff_client)
    load(flights(500))
    response = staff_client.post("/codebooks/new?collection=Coast", fields | {"name": "Topic"})
    assert "their themes with them" in said(response)
    assert not Codebook.objects.exists()


def test_a_few_words_find_the_tweets_that_lack_them_too(coast, staff_client):
    start(staff_client, codes="bags: bag, baggage claim\ndelays: late OR gate\npraise: thanks")
    assert sizes(staff_client) == ALL
    assert "guess" in shares(staff_client)["basis"]


def test_with_no_examples_every_tweet_is_uncoded(untaught, client):
    found = shares(client)
    assert (found["matches"], found["uncoded"]) == (120, 120)
    assert len(matching(client, "-code.topic:*")) == 120


def test_peoples_labels_in_a_column_win_and_teach(db, staff_client):
    wrong = tweet(900, "lost bag and missing suitcase", extra={"label": "praise"})
    collect([*flights(), wrong, tweet(901, "stuck at the gate for hours")])
    start(staff_client, "column", column="label", given_by="people")
    assert sizes(staff_client) == {"bags": 60, "delays": 41, "praise": 21}


@pytest.mark.parametrize(("given_by", "word"), [("people", "People coded"), ("model", "guess")])
def test_only_a_models_column_is_a_guess(coast, staff_client, given_by, word):
    start(staff_client, "column", column="label", given_by=given_by)
    assert sizes(staff_client) == ALL
    assert word in shares(staff_client)["basis"]


def test_a_columns_new_value_is_pointed_out_until_it_is_a_code(coast, staff_client):
    codebook = start(staff_client, "column", column="label", given_by="people")
    load([tweet(901, "a cold sandwich", extra={"label": "Food"})])
    assert "“ Food ”, which is no code" in said(staff_client.get(codebook.get_absolute_url()))
    staff_client.post(f"/codebooks/{codebook.pk}/codes", {"do": "add", "name": "food"})
    assert "which is no code" not in said(staff_client.get(codebook.get_absolute_url()))
    assert sizes(staff_client) == ALL | {"food": 1}


def test_an_empty_cell_can_be_a_code(coast, staff_client):
    load([tweet(901, "stuck at the gate for hours")])
    start(staff_client, "column", column="label", given_by="people", if_empty="none")
    assert matching(staff_client, "code.topic:none") == {"t901"}


def test_tone_starts_from_examples_that_it_calls_fictional(db, staff_client):
    collect(["I hate this awful useless service", "Thank you, a wonderful and lovely day"])
    codebook = start(staff_client, "tone", name="Tone")
    assert matching(staff_client, "code.tone:negative") == {"t1"}
    assert matching(staff_client, "code.tone:positive") == {"t2"}
    assert "fictional examples" in said(staff_client.get(codebook.get_absolute_url()))


def test_an_exported_codebook_codes_another_collection(topic, staff_client):
    exported = b"".join(staff_client.get(f"/codebooks/{topic.pk}/codebook.json"))
    assert [len(code["examples"]) for code in json.loads(exported)["codes"]] == [6, 4, 2]
    collect(flights(500, (5, 6, 7)), "Inland")
    file = SimpleUploadedFile("topic.json", exported)
    start(staff_client, "file", collection="Inland", name="", file=file)
    assert sizes(staff_client, collection="Inland") == {"bags": 5, "delays": 6, "praise": 7}
    assert len(matching(staff_client, "code.topic:praise")) == 27
    assert "Give a collection" in staff_client.get("/api/codebook?name=topic").json()["error"]


@pytest.mark.parametrize(
    ("way", "fields", "fault"),
    [
        ("words", {"name": "TOPIC"}, "named “Topic” already"),
        ("words", {"name": "()"}, "will not do as a name"),
        ("words", {"codes": "a b\nA_B"}, "named “a b” already"),
        ("words", {"codes": "alone"}, "at least two codes"),
        ("words", {"codes": "a: since:never\nb"}, "write a date"),
        ("words", {"codes": "a: code.topic:bags\nb"}, "cannot ask for codes"),
        ("words", {"codes": "\n".join(map(str, range(31)))}, "at most 30 codes"),
        ("file", {"file": SimpleUploadedFile("a.json", b'{"name": "a"}')}, "codes: Field required"),
    ],
)
def test_a_bad_start_names_its_fault(untaught, staff_client, way, fields, fault):
    fields = {"name": "New", "codes": "a\nb"} | fields
    assert fault in said(staff_client.post(f"/codebooks/new?from={way}&collection=Coast", fields))
    assert Codebook.objects.count() == 1


def test_a_double_click_starts_one(coast, staff_client):
    assert start(staff_client, once="a") == start(staff_client, once="a")


def test_a_codebook_over_anothers_code_follows_it(topic, staff_client):
    start(staff_client, name="Kind", q="code.topic:bags", codes="lost: lost\nother")
    assert shares(staff_client, "Kind")["matches"] == 60
    load_codes(staff_client, topic, [("t1", "praise")])
    bags = matching(staff_client, "code.topic:bags")
    assert matching(staff_client, "code.kind:*") == bags
    assert "t1" not in bags

    fields = {"do": "save", "code": topic.codes[0].pk, "name": "lost things"}
    staff_client.post(f"/codebooks/{topic.pk}/codes", fields)
    assert shares(staff_client, "Kind")["matches"] == len(bags)
    refusal = staff_client.post(f"/codebooks/{topic.pk}/delete", follow=True)
    assert "Delete that one first" in said(refusal)


def test_a_search_of_several_collections_asks_which(coast, staff_client):
    collect([tweet(1, "a walrus"), tweet(2, flights()[0].text)], "Inland")
    assert staff_client.get("/codebooks/new?q=walrus").url.endswith("collection=Inland")
    choices = soup(staff_client.get(f"/codebooks/new?q={flights()[0].text}")).select(".chips a")
    assert [each.text for each in choices] == ["Coast", "Inland"]
