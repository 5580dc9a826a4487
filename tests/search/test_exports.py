import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import START, collect
from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats import read
from tweetsearch.spreadsheets import FORMULA_STARTS, as_text, from_text

RISKY = Record(
    "1200000000000000001", '=SUM(A1) "é"\n<b>*storm*</b> [x](y)', "a_b", created_at=START
)


@pytest.fixture
def fetch(client):
    def get(name, **parameters):
        response = client.get(f"/search/{name}", parameters)
        assert response.streaming
        assert response["Content-Disposition"].startswith("attachment")
        return response.getvalue().decode("utf-8-sig")

    return get


@pytest.mark.parametrize("name", ["summary.csv", "matches.csv"])
def test_in_a_spreadsheet_formulas_stay_text_and_ids_whole(db, fetch, name):
    collect([RISKY])
    (row,) = csv.DictReader(io.StringIO(fetch(name)))
    assert (row["id"], row["text"]) == ("ID_1200000000000000001", f"'{RISKY.text}")


def test_a_csv_export_loads_again(db, fetch):
    collect([RISKY])
    (record,) = read(io.BytesIO(fetch("matches.csv").encode()), "matches.csv")
    assert (record.id, record.text, record.created_at) == (RISKY.id, RISKY.text, START)


@given(st.text(alphabet="'= -a@\t"))
def test_guarding_a_cell_can_be_undone(cell):
    assert not as_text(cell).startswith(FORMULA_STARTS)
    assert from_text(as_text(cell)) == cell


def test_markdown_has_author_time_and_link(db, fetch):
    collect([RISKY])
    assert fetch("summary.md", q="storm").splitlines()[4:] == [
        r'> \=SUM(A1) "é" \<b\>\*storm\*\</b\> \[x\](y)',
        "",
        r"**@a\_b** · 2024-03-12 06:00 UTC · stands for 1 · <https://x.com/i/status/1200000000000000001>",
    ]


def test_json_is_the_apis_answer(coast, fetch, api):
    assert json.loads(fetch("summary.json", q="storm", size=3)) == api("search", q="storm", size=3)


def test_all_matches(coast, fetch):
    assert sorted(fetch("matches.txt", q="power").split()) == ["t13", "t14", "t2", "t4"]
    lines = fetch("matches.jsonl", q="power").splitlines()
    assert [json.loads(line)["id"] for line in lines] == fetch("matches.txt", q="power").split()


def test_a_groups_page_exports_that_group(coast, client, fetch, api):
    chosen = {"q": "storm", "size": 2, "group": "t1"}
    page = client.get("/search", chosen | {"view": "all"}).text
    assert "/search/matches.txt?q=storm&amp;size=2&amp;group=t1" in page
    expected = {tweet["id"] for tweet in api("matches", **chosen)["results"]}
    assert set(fetch("matches.txt", **chosen).split()) == expected


def test_a_query_cannot_break_the_file_name(coast, client):
    header = client.get("/search/summary.md", {"q": '"storm"\r\nSet-Cookie a/b'})[
        "Content-Disposition"
    ]
    assert header == 'attachment; filename="storm-set-cookie-ab-summary.md"'
