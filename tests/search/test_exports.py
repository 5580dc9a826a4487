import csv
import io
import json
from dataclasses import replace
from posixpath import normpath

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import START, collect
from tweetsearch import __version__
from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats import read
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping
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
    quoted, credit = fetch("summary.md", q="storm").split("\n\n")[4:6]
    assert quoted == r'> \=SUM(A1) "é" \<b\>\*storm\*\</b\> \[x\](y)'
    assert credit.startswith(r"@a\_b · 2024-03-12 06:00 UTC · stands for 1 · ")
    assert credit.endswith(f" · <{RISKY.url}>")


def test_json_has_the_apis_answers(coast, fetch, api):
    saved, answer = json.loads(fetch("summary.json", size=3)), api("search", size=3)
    assert (saved["matches"], saved["remainder"]) == (answer["matches"], answer["remainder"])
    for mine, theirs in zip(saved["results"], answer["results"], strict=True):
        assert mine.items() >= theirs.items()
    assert saved["themes"] == api("themes")["themes"]


@pytest.mark.parametrize("name", ["summary.md", "summary.csv", "summary.json", "themes.csv"])
def test_a_summary_has_its_themes_and_says_what_made_it(town, fetch, api, name):
    saved = fetch(name, q="storm -walrus", method="lexrank", damping=0.625)
    assert any(theme["label"] in saved for theme in api("themes", q="storm -walrus")["themes"])
    for fact in (__version__, "storm -walrus", "Town", "lexrank", "0.625"):
        assert fact in saved


@pytest.mark.parametrize(
    "name",
    "summary.md summary.csv summary.json themes.csv story.md story.csv story.json "
    "matches.csv matches.jsonl ../compare.md ../compare.csv ../compare.json".split(),
)
def test_an_export_made_inside_a_theme_says_so(town, client, api, name):
    theme = api("themes", q="storm")["themes"][0]
    chosen = {"q": "storm", "a": "storm", "b": "storm", "theme": theme["id"], "method": "lexrank"}
    saved = client.get(normpath(f"/search/{name}"), chosen).getvalue().decode("utf-8-sig")
    if name.endswith("md"):
        assert f"| within | {theme['label']}" in saved
        assert "| collections | Town |\n| method | lexrank |" in saved
        assert "compare" in name or saved.splitlines()[0].endswith(f"within {theme['label']}")
        return
    if name.endswith("csv"):
        *_, origin = csv.DictReader(io.StringIO(saved))
    else:
        origin = json.loads(saved.splitlines()[-1] if name.endswith("jsonl") else saved)
    assert origin["within"].startswith(theme["label"])
    assert "storm" in origin["query"]
    assert "Town" in origin["collections"]
    assert (origin["method"], origin["version"]) == ("lexrank", __version__)


def test_each_match_has_its_theme(town, fetch, api):
    rows = list(csv.DictReader(io.StringIO(fetch("matches.csv"))))
    lines = [json.loads(line) for line in fetch("matches.jsonl").splitlines()]
    assert [row["theme"] for row in rows] == [line["theme"] or "" for line in lines]
    for theme in api("themes")["themes"]:
        labelled = [row["id"] for row in rows if row["theme"] == theme["label"]]
        assert labelled == fetch("matches.txt", theme=theme["id"]).split()


@pytest.mark.parametrize("name", ["summary.csv", "summary.json", "matches.csv", "matches.jsonl"])
def test_kept_columns_load_again(db, fetch, name):
    extra = {"Home port": "=Tolland", "text": "North, Isle"}
    collect([replace(RISKY, extra=extra)])
    (record,) = read(io.BytesIO(fetch(name).encode()), name)
    assert (record.text, record.extra) == (RISKY.text, extra)


def test_a_line_break_in_an_id_adds_no_line(db, fetch):
    collect([Record("one\ntwo\u2028three", "The pier is shut")])
    assert len(fetch("matches.txt").splitlines()) == 1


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


def test_an_export_has_all_that_a_page_would(town, coast):
    collect([replace(RISKY, likes=3, reply_to="5", reply_to_author="ann", quote_of="6")])
    stored = Tweet.objects.all()
    assert list(exporting.record_batches(stored)) == [{each.pk: each.record() for each in stored}]
    assert list(exporting.records(stored)) == [each.record() for each in stored.order_by("pk")]


def test_a_tweet_stored_during_an_export_has_no_theme():
    groups = Grouping(np.array([2, 5, 9]), np.array([1, 0, REMAINDER], np.int16), "ab")
    assert groups.labels_of([1, 2, 3, 5, 9, 10]) == [None, "b", None, "a", None, None]
