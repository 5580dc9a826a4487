import csv
import io
import json

import pytest
from django.core.management import CommandError

from tests.codebooks.flights import HTMX, flights, load_codes, matching, said, shares, sizes, soup
from tests.samples import collect, run_jobs
from tweetsearch.codebooks.models import Answer, Codebook


def exported(client, codebook):
    content = b"".join(client.get(f"/codebooks/{codebook.pk}/tweets.csv")).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


def as_file(rows):
    writer = csv.DictWriter(file := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def test_codes_work_in_any_query(topic, client):
    assert len(matching(client, "code.TOPIC:Bags OR code.topic:praise")) == 80
    assert len(matching(client, "-code.topic:bags col.airline:tern")) == 20
    assert sizes(client, q="col.airline:tern") == {"bags": 20, "delays": 14, "praise": 6}
    assert "It has: bags, delays" in client.get("/api/search?q=code.topic:x").json()["error"]


@pytest.mark.parametrize(
    ("address", "counts"),
    [
        ("/codebooks/facets?q=col.airline:tern", ".code-shares li"),
        ("/codebooks/compared?a=col.airline:tern&b=col.airline:skua", ".code-shares li"),
        ("/codebooks/{}/breakdown?q=col.airline:skua", ".by-theme td.number:has(a)"),
    ],
)
def test_every_count_opens_onto_its_tweets(topic, client, address, counts):
    places = soup(client.get(address.format(topic.pk), headers=HTMX)).select(counts)
    assert len(places) >= 3
    for place in places:
        count = (place.select_one(".count") or place).text.split()[0]
        opened = client.get(place.a["href"].replace("/search", "/api/search"))
        assert opened.json()["matches"] == int(count)


def test_a_card_says_whether_its_code_is_a_guess(topic, client):
    links = soup(client.get("/search?view=all&q=from:user0 OR from:user1")).select(".codes a")
    assert "Topic : bags (guess)" in said(client.get(links[0]["href"]))
    assert said(client.get(links[1]["href"], headers=HTMX)) == "Topic : bags"


def test_large_work_goes_to_a_worker(topic, staff_client, settings):
    settings.INLINE_MATCHES = 10
    load_codes(staff_client, topic, [("t1", "bags")])
    for address in topic.get_absolute_url(), "/search?q=code.topic:praise from:user119":
        load_codes(staff_client, topic, [("t1", "bags")])
        assert staff_client.get(address).status_code == 202
        run_jobs()
        assert staff_client.get(address).status_code == 200


def test_the_export_says_who_gave_each_code(topic, client):
    person, model, *_ = rows = exported(client, topic)
    assert len(rows) == 120
    assert [person[key] for key in ("id", "code", "confidence", "given_by")] == [
        "t0",
        "bags",
        "1.0",
        "person",
    ]
    assert (model["code"], model["given_by"]) == ("bags", "model")
    assert 1 / 3 < float(model["confidence"]) <= 1


def test_only_what_was_mended_in_an_export_becomes_a_persons_code(topic, staff_client):
    rows = exported(staff_client, topic)
    rows[1]["code"] = "Praise"
    load_codes(staff_client, topic, [("t0", "delays")])  # The file is stale by now.
    assert "Took 1 new code" in load_codes(staff_client, topic, as_file(rows))
    assert "Took 0 new codes" in load_codes(staff_client, topic, as_file(rows))
    assert "t1" in matching(staff_client, "code.topic:praise")
    assert "t0" in matching(staff_client, "code.topic:delays")


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (
            "id,code\nt1,praise\nt999,bags\nt2,food\n",
            "1 id not in Coast: t999. 1 unknown code: food.",
        ),
        ("id,code\n5.70E+17,bags\n", "A spreadsheet has rounded them"),
        ("id,code\nt1,praise\nt1,bags\n", "On line 3, t1 is “bags”, but earlier it is “praise”."),
        ("id,label\nt1,praise\n", "no column named code"),
        ("id,code\n,praise\n", "On line 2, the id is empty."),
        ("id,code,given_by\nt1,bags,model\n", "Keep the column exported_code"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(topic, staff_client, content, fault):
    assert fault in load_codes(staff_client, topic, content)
    assert Answer.objects.count() == 12


def test_the_command_makes_a_codebook_and_prints_what_the_api_does(coast, run, tmp_path, client):
    path = tmp_path / "codes.csv"
    rows = "".join(f"{each.extra['label']};ID_{each.id}\n" for each in flights()[::10])
    path.write_text(f"My codes\n\nCode;ID\n{rows}")
    printed = json.loads(run("codebook", "Topic", "--examples", path, "--json"))
    assert printed == shares(client)
    assert [code["size"] for code in printed["codes"]] == [60, 40, 20]
    assert "12 by a person and 108 by the classifier" in run("codebook", "topic")


def test_the_command_leaves_no_codebook_after_a_bad_file(coast, run, tmp_path):
    (path := tmp_path / "codes.csv").write_text("id,code\nt999,bags\n")
    with pytest.raises(CommandError, match="t999"):
        run("codebook", "Topic", "--examples", path)
    assert not Codebook.objects.exists()


def test_a_codebook_with_no_codes_or_no_tweets_still_opens(coast, run, staff_client):
    run("codebook", "Bare")
    path = "/codebooks/new?from=tone&collection=Coast&q=walrus"
    staff_client.post(path, {"name": "Tone"})
    assert [shares(staff_client, name)["uncoded"] for name in ("Bare", "Tone")] == [120, 0]
    for codebook in Codebook.objects.all():
        for address in "", "/teach", "/breakdown", "/codes", "/shares.md", "/codebook.json":
            assert staff_client.get(f"/codebooks/{codebook.pk}{address}").status_code == 200


@pytest.mark.parametrize("name", ["tweets.csv", "shares.csv", "shares.md", "shares.json"])
def test_a_download_names_only_the_codebook_s_collection(topic, staff_client, name):
    collect(["A walrus is asleep in the marina"], "Confidential")
    content = b"".join(staff_client.get(f"/codebooks/{topic.pk}/{name}")).decode()
    assert topic.collection.name in content
    assert "Confidential" not in content
