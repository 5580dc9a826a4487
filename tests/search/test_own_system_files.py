import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tweetsearch.search.ownsystems.files import RankedList, read_system
from tweetsearch.search.ownsystems.topiclines import TopicFileError

LISTS = [{"topic": "storm", "ids": ["7", "2"]}, {"topic": "café", "texts": ["It’s shut."]}]
CLEAN = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in LISTS)


def read(content):
    return read_system(io.BytesIO(content.encode() if isinstance(content, str) else content))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        json.dumps(LISTS, indent=2),
        CLEAN.replace('["7", "2"]', "[7, 2.0]").replace('"topic"', '"Query"'),
        CLEAN.replace('"ids"', '"texts": ["a", "b"], "ids"'),
        CLEAN.replace('"texts"', '"ids": null, "texts"'),
    ],
    ids=range(6),
)
def test_files_as_people_save_them(content):
    expected = {"storm": RankedList(ids=["7", "2"]), "café": RankedList(texts=["It’s shut."])}
    assert read(content).lists == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"ids": ["1"]}, "“topic” is missing"),
        ({"topic": "a"}, "it needs “ids” or “texts”"),
        ({"topic": "storm", "ids": []}, "an earlier line has the topic “storm”"),
        ({"topic": "a", "texts": "One text"}, "“texts” must be a list"),
        ({"topic": "a", "texts": ["b", " "]}, "text 2 is empty"),
        ({"topic": "a", "ids": [1, "1"]}, "“ids” repeats “1”"),
        ({"topic": "a", "ids": [7.9e17]}, "id 1 must be a whole number or text"),
    ],
)
def test_a_fault_gets_its_line_and_cause(line, cause):
    with pytest.raises(TopicFileError, match=f"^line 3: {cause}"):
        read(CLEAN + json.dumps(line))


def test_a_topic_is_found_loosely_only_where_that_is_clear():
    system = read(CLEAN + '{"topic": "Storm", "ids": ["9"]}')
    found = [system.list_for(name) for name in ("Storm", "STORM", " CAFE\u0301")]
    assert found == [RankedList(ids=["9"]), None, RankedList(texts=["It’s shut."])]


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3)
values = scalars | st.lists(scalars, max_size=2)


@given(st.dictionaries(st.sampled_from(["topic", "ids", "texts"]), values))
def test_any_line_is_refused_or_gives_text(line):
    try:
        (ranked,) = read(json.dumps(line)).lists.values()
    except TopicFileError:
        return
    assert all(isinstance(item, str) and item for item in ranked.ids + ranked.texts)
