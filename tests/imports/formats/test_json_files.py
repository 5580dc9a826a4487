"""However JSON is laid out or damaged, its whole records are read."""

import json
import pprint

import pandas
import pytest

from tweetsearch.imports.formats import Rejected
from tweetsearch.imports.formats.jsonposts import parsing

LAYOUTS = {
    "lines": lambda posts: "\n".join(map(json.dumps, posts)),
    "lines with CR": lambda posts: "\r".join(map(json.dumps, posts)),
    "encoded twice": lambda posts: "\n".join(json.dumps(json.dumps(post)) for post in posts),
    "glued": lambda posts: "".join(map(json.dumps, posts)),
    "pretty objects": lambda posts: "\n".join(json.dumps(post, indent=2) for post in posts),
    "array": json.dumps,
    "pretty array": lambda posts: json.dumps(posts, indent=4),
    "array of lines": lambda posts: "[\n" + ",\n".join(map(json.dumps, posts)) + "\n]",
    "two arrays": lambda posts: json.dumps(posts[:2]) + "\n" + json.dumps(posts[2:]),
    "search": lambda posts: json.dumps({"statuses": posts, "search_metadata": {"count": 1}}),
    "premium": lambda posts: json.dumps({"next": "a", "results": posts}),
    "pages": lambda posts: "\n".join(json.dumps({"statuses": [post]}) for post in posts),
}


@pytest.fixture
def posts(v1):
    return [v1(n, f'Tide {n} is "high" ]}}, {{') for n in range(1, 41)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("window", [7, 1013, parsing.WINDOW])
def test_every_layout_gives_the_same(load, posts, layout, window, monkeypatch):
    monkeypatch.setattr(parsing, "WINDOW", window)
    items = load(LAYOUTS[layout](posts))
    assert [item.text for item in items] == [post["text"] for post in posts]


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"encoded twice", "glued", "premium"}))
@pytest.mark.parametrize("broken", [1, 20])
def test_a_damaged_record_costs_only_itself(load, posts, layout, broken):
    items = load(LAYOUTS[layout](posts).replace(f'"id_str": "{broken}"', '"id_str": oops'))
    assert items.texts == [post["text"] for post in posts if post["id_str"] != str(broken)]
    assert isinstance(items[broken - 1], Rejected)


def test_a_rejection_says_where_and_what(load, posts):
    lines = [json.dumps(posts[0]), "", '{"id_str": "2", "text": "cut', json.dumps(posts[2])]
    rejected = load("\n".join(lines))[1]
    assert (rejected.where, rejected.excerpt) == ("line 3", lines[2])
    assert "cut off" in rejected.reason


@pytest.mark.parametrize("layout", ["lines", "array", "pretty array", "array of lines"])
def test_a_rejected_record_is_kept_whole(load, posts, layout):
    posts[1]["text"] = "long " * 1000
    rejected = load(LAYOUTS[layout](posts).replace('"id_str": "2"', '"id_str": oops'))[1]
    assert json.loads(rejected.excerpt.replace("oops", '"2"').rstrip(",")) == posts[1]


@pytest.mark.parametrize("cut", [1, 30])
def test_a_cut_array_gives_what_it_has_and_says_so(load, posts, cut):
    items = load(json.dumps(posts)[:-cut])
    assert len(items.texts) == (40 if cut == 1 else 39)
    assert "cut off" in items[-1].reason


@pytest.mark.parametrize("preamble", ["// exported today\n", "```json\n"])
def test_json_under_a_comment_is_not_plain_text(load, posts, preamble):
    items = load(preamble + json.dumps(posts, indent=2))
    assert items.texts == [post["text"] for post in posts]


def test_what_strict_parsers_refuse(load):
    items = load('{"text": "half \\ud83c", "followers": NaN}\n{"text": "a\ttab"}\n')
    assert items.texts == ["half \ufffd", "a\ttab"]


def test_unknown_objects_are_a_table(load):
    lines = ({"Body": "High tide", "who": {"nick": "ada"}, "Date": "25/03/2024"},)
    (post,) = load(lines, mapping={"text": "Body", "author": "who.nick"})
    assert (post.text, post.author, post.created_at.day) == ("High tide", "ada", 25)


PRINTED = {
    "JavaScript": lambda posts: f"var tides =\n {json.dumps(posts, indent=2)};",
    "old archive": lambda posts: f"Grailbird.data.tweets_2024_03 = \n {json.dumps(posts)}",
    "log": lambda posts: "".join(f"[09:15:02,114] got: {json.dumps(p)}\n" for p in posts),
    "ids in front": lambda posts: "".join(f"{p['id_str']}\t{json.dumps(p)}\n" for p in posts),
    "print": lambda posts: "\n".join(map(str, posts)),
    "printed list": str,
    "printed bytes": lambda posts: "\n".join(str(json.dumps(p).encode() + b"\r\n") for p in posts),
    "logged print": lambda posts: "\n".join(f"INFO:root:{post}" for post in posts),
    "pprint": lambda posts: "\n".join(map(pprint.pformat, posts)),
    "keyed by id": lambda posts: json.dumps({post["id_str"]: post for post in posts}),
}


@pytest.mark.parametrize("layout", PRINTED)
def test_posts_as_programs_print_them(load, posts, layout):
    assert load(PRINTED[layout](posts)) == load(posts)


def test_printed_python_is_never_run(load, posts):
    kept, rejected = load(f"{posts[0]}\n{{'text': print('run')}}\n")
    assert (kept.id, rejected.where) == ("1", "line 2")


def test_the_tail_of_a_cut_line_is_not_a_post(load, v1):
    tail = f'ide", "retweeted_status": {json.dumps(v1(2, "Low tide"))}}}'
    assert load(f"{json.dumps(v1(1, 'High tide'))}\n{tail}\n").texts == ["High tide"]


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "records", "list"])
@pytest.mark.parametrize("size", [1, 2])
def test_the_layouts_of_pandas(load, orient, size):
    columns = {
        "tweet_id": [1768388289059254543, 2**60],
        "user": ["ada", "bo"],
        "text": ["Hi", "Ho"],
    }
    frame = pandas.DataFrame(columns, index=[7, 3])[:size]
    content = frame.to_dict("list") if orient == "list" else frame.to_json(orient=orient)
    assert load(content) == load(frame.to_csv(index=False))


def test_rows_without_names(load):
    items = load([[1768388289059254543, "The tide is high now"], [2**60, "The tide is low now"]])
    assert (items[0].id, items[0].text) == ("1768388289059254543", "The tide is high now")


def test_a_list_of_strings(load):
    assert load(["High tide", "Low tide"]).texts == ["High tide", "Low tide"]
