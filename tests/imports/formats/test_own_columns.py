"""Columns that are kept, and those that are left out."""

import pytest

from tweetsearch.imports.formats import FormatError, UnknownLayout

TABLE = (
    "Handle,Tweet,Route Name,Mood\n"
    "ada,The ferry is late,North Isle,cross\n"
    "bo,So is the bus,,cross\n"
    "cy,All on time here,NA,glad\n"
)


def test_nothing_is_kept_unasked(load):
    items = load(TABLE)
    assert [post.extra for post in items] == [{}, {}, {}]
    assert items.columns == {"text": "Tweet", "author": "Handle"}
    assert items.left_out == {"Route Name": ["North Isle", "NA"], "Mood": ["cross", "glad"]}


@pytest.mark.parametrize("name", ["Route Name", "route_name", " ROUTE  NAME"])
def test_a_kept_column_is_keyed_as_the_header_spells_it(load, name):
    items = load(TABLE, keep=(name,))
    assert [post.extra for post in items] == [
        {"Route Name": "North Isle"},
        {},
        {"Route Name": "NA"},
    ]
    assert (items.kept, list(items.left_out)) == (["Route Name"], ["Mood"])


def test_a_name_that_the_file_lacks(load):
    with pytest.raises(UnknownLayout, match=r"“pier”.*Handle, Tweet, Route Name, Mood"):
        load(TABLE, keep=("pier",))
    with pytest.raises(UnknownLayout, match=r"“pier”.*It has none"):
        load("High tide", keep=("pier",))


def test_keys_of_json_records(load, v1):
    added = {"Mood": "cross", "sure": True, "by": {"model": 2}}
    for post in ({"text": "Late"}, {"text": "Late", "retweet_of": None}, v1(1, "Late")):
        items = load((post | added,), keep=("mood", "by.model"))
        assert items[0].extra == {"Mood": "cross", "by.model": "2"}
        assert items.left_out == {"sure": ["true"]}


def test_private_rows_give_no_samples(load):
    items = load("text,visibility,topic\nHi,public,tides\nPsst,direct,secret\n")
    assert items.left_out == {"topic": ["tides"]}


@pytest.mark.parametrize("keep", [(), ("route name",)])
def test_our_exports_bring_their_kept_values(load, keep):
    table = "id,author_name,text,retweet_of,reply_to,url,theme,col.Route Name\n"
    table += "1,,Late,,,,ferry,'=North\n"
    line = {"id": "1", "text": "Late", "retweet_of": None, "extra": {"Route Name": "=North"}}
    for content in (table, (line,)):
        items = load(content, keep=keep)
        assert (items[0].extra, items.kept) == ({"Route Name": "=North"}, ["Route Name"])


def test_limits(load):
    items = load(f"text,note\nHi,{'a' * 1001}\n", keep=("note",))
    assert items[0].extra == {"note": "a" * 1000}
    assert "cut to 1,000 characters: 1" in items.warnings
    names = tuple(f"c{n}" for n in range(21))
    with pytest.raises(FormatError, match="at most 20"):
        load(f"text,{','.join(names)}\nHi\n", keep=names)
    with pytest.raises(FormatError, match="1 to 100 characters"):
        load(({"text": "Hi", "extra": {"n" * 101: "a"}},))
