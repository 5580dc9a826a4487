"""Parquet files, with and without the optional library."""

import io
import sys

import pyarrow
import pytest
from pyarrow import parquet

from tweetsearch.imports.formats import FormatError


def saved(**columns):
    parquet.write_table(pyarrow.table(columns), buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.fixture
def content():
    return saved(
        id=[1768388289059254543, 1768388289059254544],
        text=["Fish &amp; chips", "Low tide"],
        user=[{"screen_name": "ada", "followers_count": 7}, None],
        date=pyarrow.array([1710451597_000_000_001, None], pyarrow.timestamp("ns", "+02:00")),
        retweets=[4.0, float("nan")],
    )


def test_it_loads_like_the_same_csv(load, zipped, content):
    table = (
        "id,text,screen_name,followers,date,retweets\n"
        "1768388289059254543,Fish &amp; chips,ada,7,2024-03-14 21:26:37,4\n"
        "1768388289059254544,Low tide,,,,\n"
    )
    assert load(content) == load(zipped({"a.parquet": content})) == load(table)


def test_nanoseconds_at_any_depth_are_read(load):
    nanoseconds = pyarrow.timestamp("ns", "+02:00")
    moment = 1710451597_000_000_001
    content = saved(
        text=["High tide"],
        took=pyarrow.array([1_500_000_001], pyarrow.duration("ns")),
        clock=pyarrow.array([1], pyarrow.time64("ns")),
        post=pyarrow.array([{"created_at": moment}], pyarrow.struct({"created_at": nanoseconds})),
        edits=pyarrow.array([[moment]], pyarrow.list_(nanoseconds)),
        seen=pyarrow.array([[("a", moment)]], pyarrow.map_(pyarrow.string(), nanoseconds)),
    )
    (post,) = load(content, keep=("took", "edits"))
    assert str(post.created_at) == "2024-03-14 21:26:37+00:00"
    assert post.extra == {"took": "0:00:01.500000", "edits": '["2024-03-14 21:26:37"]'}


def test_a_small_file_that_would_fill_the_memory_is_refused(load):
    repeated = pyarrow.DictionaryArray.from_arrays([0] * 1000, ["a " * 7_500_000])
    parquet.write_table(pyarrow.table({"text": repeated}), file := io.BytesIO(), compression="zstd")
    assert file.tell() < 3000
    with pytest.raises(FormatError, match="over 300 MB of memory"):
        load(file.getvalue())


def test_without_the_library_the_message_has_the_command(load, content, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(FormatError, match=r"pip install pyarrow"):
        load(content)


def test_a_cut_file_and_a_bomb_are_refused(load, content):
    with pytest.raises(FormatError, match="cut off or damaged"):
        load(content[:-20])
    repeated = pyarrow.DictionaryArray.from_arrays([0] * 300, ["a " * 40_000]).cast("string")
    with pytest.raises(FormatError, match="500 times its size"):
        load(saved(text=repeated))
