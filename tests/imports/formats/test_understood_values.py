"""What a file gives is understood, repaired or counted on the receipt."""

import pytest

from tweetsearch.corpus.records import iso
from tweetsearch.imports.formats import Rejected
from tweetsearch.spreadsheets import as_text, from_text

X_ID, X_TIME = "1768388289059254543", "2024-03-14T21:26:37Z"


@pytest.mark.parametrize(
    ("column", "good", "bad"),
    [
        ("Likes", "12", "3,4 mil"),
        ("Followers", "1.2K", "lots"),
        ("Retweets", "0", "-4"),
        ("Language", "und", "Klingonisch"),
        ("Date", "2024-03-14", "vor 2 Tagen"),
        ("in_reply_to_status_id", "0", "1.76839E+18"),
        ("retweeted_status_id", "NA", "1.76839E+18"),
        ("urls", "[]", "k.example"),
    ],
)
def test_values_that_are_not_understood_are_counted_and_one_is_shown(load, column, good, bad):
    items = load(f"text;{column}\nHigh tide;{good}\nLow tide;{bad}\nFog;{bad}\nRain;\n")
    assert f"Values of “{column}” that were not understood: 2, such as “{bad}”." in items.warnings


def test_so_are_those_in_json(load, v1):
    items = load(v1(1, "High tide", favorite_count="many"))
    assert "“Likes” that were not understood: 1, such as “many”" in items.warnings


def test_languages_may_be_named(load):
    items = load("text,lang\na,German\nb,portuguese (Brazil)\nc,ＥＮ.\nd,pt-BR\n")
    assert ([post.lang for post in items], items.warnings) == (["de", "pt", "en", "pt"], "")


@pytest.mark.parametrize(
    ("day", "moment"),
    [("Thu, Mar 14, 2024", X_TIME), ("2024-03-15", X_TIME), ("2024-03-20", "2024-03-20T00:00:00Z")],
)
def test_the_id_gives_the_time_on_a_stated_day(load, day, moment):
    assert iso(load(f'id,date,text\n{X_ID},"{day}",High tide')[0].created_at) == moment


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "latin-1"])
@pytest.mark.parametrize("header", ["text\n", ""], ids=["table", "plain text"])
def test_garbled_text_is_repaired(load, encoding, header):
    text = "The café isn’t open 🎉 déjà vu"
    garbled = text.encode().decode(encoding)
    items = load(f"\ufeff{header}{garbled}\nSÃO PAULO é aqui\n")
    assert items.texts == [text, "SÃO PAULO é aqui"]
    assert [post.former_text for post in items] == [garbled, None]
    assert "were repaired: 1" in items.warnings


@pytest.mark.parametrize("markup", ["<p></p>", "<p><br></p>", "<p>&nbsp;</p>"])
def test_markup_with_no_text_is_an_empty_cell(load, markup):
    post, blank = load(f"id,content\n1,<p>High tide</p>\n2,{markup}\n")
    assert (post.text, type(blank), blank.reason) == ("High tide", Rejected, "no text")


@pytest.mark.parametrize("start", ["BMX races", "GIF of the tide", "ID3 tags", "MZ was here"])
def test_text_may_begin_like_an_image(load, start):
    assert len(load(f"{start} by the quay on Saturday\nThe ferry is late again\n").texts) == 2


def test_a_negative_number_is_exported_as_a_number():
    assert [as_text(cell) for cell in ("-1", "-0.25", "-1e-05")] == ["-1", "-0.25", "-1e-05"]
    assert [as_text(cell) for cell in ("-1+A1", "-", "'-1")] == ["'-1+A1", "'-", "''-1"]
    assert [from_text(cell) for cell in ("-1", "'-1", "''-1")] == ["-1", "-1", "'-1"]
