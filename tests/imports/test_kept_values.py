"""Choosing columns to keep, and what happens when a later file has other values."""

import json
from html import unescape
from re import findall

import pytest

from tests.imports.files import run, run_json, upload
from tests.samples import run_jobs
from tweetsearch.corpus.models import Tweet
from tweetsearch.imports.models import Import

pytestmark = pytest.mark.django_db

QUESTION = "Thinking of your last crossing,\n" + "how would you rate it " * 8


def table(*moods):
    return "id,text,mood\n" + "".join(f"t{n},Post {n},{mood}\n" for n, mood in enumerate(moods))


def moods():
    return "".join(json.loads(line)["extra"]["mood"] for line in run("export").splitlines())


@pytest.fixture
def load(tmp_path):
    def load(values, *flags):
        (path := tmp_path / f"{values}.csv").write_text(table(*values))
        return run("load", path, "--collection", "Moods", "--keep", "mood", *flags)

    return load


def ticks(client, address):
    boxes = findall(r'name="keep" value="([^"]*)"( checked)?', client.get(address).text)
    return {unescape(name): bool(checked) for name, checked in boxes}


def checked(client, text):
    address = upload(client, {"survey.csv": text}, dry_run="on").url
    run_jobs()
    return address


@pytest.mark.parametrize("headers", [["note", "note"], [QUESTION, f"{QUESTION}now"], ["", "::"]])
@pytest.mark.parametrize("place", [0, 1])
def test_a_tick_keeps_the_column_that_it_shows(staff_client, headers, place):
    rows = 'text,"{}","{}"\nThe ferry is late again,v0,v1\nThe pier is shut today,v0,v1\n'
    address = checked(staff_client, rows.format(*headers))
    name = list(ticks(staff_client, address))[place]
    staff_client.post(f"{address}/proceed", {"keep": name})
    run_jobs()
    assert [tweet.extra for tweet in Tweet.objects.all()] == [{name: f"v{place}"}] * 2


def test_load_keeps_a_column_by_its_whole_long_name(tmp_path):
    (path := tmp_path / "survey.csv").write_text(f'text,"{QUESTION}"\nThe ferry is late,3\n')
    run("load", path, "--keep", QUESTION)
    assert list(Tweet.objects.get().extra.values()) == ["3"]


def test_changing_the_columns_keeps_the_ticks(staff_client):
    address = checked(staff_client, "text,who,mood,deck\nThe ferry is late,ann,low,2\n")
    columns = staff_client.post(f"{address}/ticks", {"keep": "mood"}).url
    staff_client.post(columns, {"text": "1", "author": "2"})
    run_jobs()
    assert ticks(staff_client, address) == {"mood": True, "deck": False}


def test_the_columns_that_the_collection_keeps_are_ticked(staff_client, load):
    load("a")
    address = upload(staff_client, {"b.csv": table("b")}, collection="Moods", dry_run="on").url
    run_jobs()
    assert ticks(staff_client, address) == {"mood": True}


def test_other_values_are_counted_and_taken_only_if_asked(load):
    load("amz")
    assert "2 in mood" in load("zma", "--dry-run")
    assert ("2 in mood" in load("zma"), moods()) == (True, "amz")
    assert "--take-values" in load("zma")
    assert ("Other values" in load("zma", "--take-values"), moods()) == (False, "zma")
    assert run_json("search", "col.mood:z")["results"][0]["id"] == "t0"
    assert ("2 in mood" in load("amz"), moods()) == (True, "zma")
    load("amz", "--take-values")
    assert moods() == "amz"


@pytest.mark.parametrize(
    ("undone", "left"), [([0], "b"), ([1], "a"), ([1, 0], "c"), ([3, 1], "a"), ([1, 0, 2], "a")]
)
def test_an_undo_brings_back_the_values_of_the_other_imports(load, undone, left):
    load("a")
    load("b", "--take-values")
    load("c")
    load("ax")
    imports = list(Import.objects.order_by("pk"))
    for place in undone:
        run("undo", imports[place].pk)
    assert moods()[0] == left


def test_the_receipt_offers_to_take_them(staff_client, load):
    load("amz")
    load("zma")
    address = Import.objects.first().get_absolute_url()
    assert "2 in <code>mood</code>" in staff_client.get(address).text
    for _ in range(2):
        staff_client.post(f"{address}/take-values")
        run_jobs()
    assert (moods(), "other values" in staff_client.get(address).text) == ("zma", False)


def test_a_collection_whose_only_import_is_undone_leaves_the_home_page(client, load):
    load("a")
    assert "Moods" in client.get("/").text
    run("undo", Import.objects.get().pk)
    assert "Moods" not in client.get("/").text
