"""Quoting and escaping are settled once for a file."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

QUOTED = [
    '"Never again, says the skipper',
    "The ferry is late",
    'The swell is 40"',
    '"All aboard"',
    'She said "slack water", and left',
]
ACCENTED = ["Marée haute à midi", "It’s blowing a gale 🌊", "Calm again"]


def rows(texts, form="{n},{text}\n", header="id,text\n"):
    return header + "".join(form.format(n=n, text=text) for n, text in enumerate(texts, 1))


@pytest.mark.parametrize("separator", ["\t", "|"])
@pytest.mark.parametrize("texts", [QUOTED, QUOTED[:3], QUOTED[2:4]])
def test_a_file_without_quoting(load, separator, texts):
    assert load(rows(texts, "{n}~{text}\n", "id~text\n").replace("~", separator)).texts == texts


def test_quoting_is_settled_from_the_whole_file(load):
    texts = ['"All aboard"', *["The ferry is late"] * 500, *QUOTED]
    assert load(rows(texts, "{n}\t{text}\n", "id\ttext\n")).texts == texts


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("quote", ['"', '\\"'], ids=["undoubled", "backslashed"])
def test_quotes_within_quotes(load, separator, quote):
    texts = [*QUOTED, "Wind; rain, then fog"]
    written = [text.replace('"', quote) for text in texts]
    content = rows(written, '"{n}"~"{text}"~en\n', "id~text~lang\n").replace("~", separator)
    assert [(post.id, post.text) for post in load(content)] == [
        (str(n), text) for n, text in enumerate(texts, 1)
    ]


@given(
    st.lists(st.text('ab ",;\n\\', max_size=12).map("x{}x".format), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_standard_quoting_reads_back(load, texts, separator, quoting):
    writer = csv.writer(buffer := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows([("id", "text"), *enumerate(texts, 1)])
    assert load(buffer.getvalue()).texts == texts


@pytest.mark.parametrize("separator", [",", "\t"])
def test_one_damaged_row_changes_no_other(load, separator):
    content = 'id~text\n1~"She said ""slack"""\n2~"cut "off\n3~"Quoted"\n'.replace("~", separator)
    first, _, last = load(content).texts
    assert (first, last) == ('She said "slack"', "Quoted")


ESCAPERS = {
    "bytes": lambda text: repr(text.encode()),
    "bytes without their quotes": lambda text: repr(text.encode())[2:-1],
    "JSON": lambda text: json.dumps(text)[1:-1],
    "Python": lambda text: text.encode("unicode_escape").decode(),
    "R": lambda text: (
        "".join(c if c.isascii() else f"<U+{ord(c):04X}>" for c in text[:20])
        + "".join(c if c.isascii() else f"<U+{ord(c):08X}>" for c in text[20:])
    ),
    "HTML entities": lambda text: text.encode("ascii", "xmlcharrefreplace").decode(),
    "HTML paragraphs": lambda text: f"<p><span>{text}</span></p>",
    "R on Windows": lambda text: text.replace("🌊", "<ed><U+00A0><U+00BC><ed><U+00BC><U+008A>"),
}


@pytest.mark.parametrize("escaper", ESCAPERS)
def test_escaped_characters(load, escaper):
    escaped = [ESCAPERS[escaper](text) for text in ACCENTED]
    assert load(rows(escaped)).texts == load("\n".join(escaped)).texts == ACCENTED


def test_escaped_line_breaks(load):
    escaped = [r"Tides:\n\nnoon\r\nmidnight", r"Saved in C:\new\notes é"]
    assert load(rows(escaped)).texts == ["Tides:\n\nnoon\nmidnight", escaped[1]]


@pytest.mark.parametrize(
    "texts",
    [
        ["b'day' is how she spells it", "b'x'", "Calm again"],
        [r"Write \u00e9 to get an accent", "Calm again"],
        [r"My app shows caf\u00e9 again", "Marée haute"],
        ["R prints caf<U+00E9> for it", "Marée haute"],
        ["R prints <U+0001F30A> for it", "A gale 🌊"],
        [r"End each line with \n and retry", r"Look in D:\notes\new", r"Oh well ¯\_(ツ)_/¯"],
        ["Write &#233; to get an accent", "<p> opens what you close with </p>", "Calm again"],
        [r"Vote yes\no below", "Two\nlines"],
        [r"Vote yes\no below", *["Calm again"] * 200],
    ],
)
def test_text_that_only_looks_like_an_escape_stays(load, texts):
    assert load(rows(texts, '{n},"{text}"\n')).texts == texts


def test_a_few_escaped_line_breaks_far_down(load):
    texts = [*["Calm again"] * 500, r"Ferry off\nUse the bridge"]
    assert load(rows(texts)).texts[-1] == "Ferry off\nUse the bridge"


def test_bytes_literals_in_json(load):
    assert load(tuple({"text": repr(text.encode())} for text in ACCENTED)).texts == ACCENTED


def test_html_is_decoded_once(load):
    assert load(rows(["<p>Fog &amp; rain</p><p>Write &amp;lt;</p>"])).texts == [
        "Fog & rain\nWrite &lt;"
    ]


def test_undoubled_quotes_in_a_text_of_several_lines(load):
    texts = ['She said "slack" twice', 'The "Tern", at noon\nthe "Auk" later\nno "Gull" today']
    assert load(rows(texts, '{n},"{text}",en\n', "id,text,lang\n")).texts == texts


def test_a_lone_quote_swallows_no_rows_with_ids(load):
    texts = ['"Never again', "The ferry is late", 'The swell is 40"']
    assert load(rows(texts, "176838828905925454{n},{text}\n")).texts == texts
