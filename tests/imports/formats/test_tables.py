"""Tables as people save and type them."""

import io
from dataclasses import asdict
from datetime import datetime

import openpyxl
import pytest

from tweetsearch.corpus.records import iso
from tweetsearch.imports.formats import (
    AmbiguousDates,
    FormatError,
    ReadOptions,
    Rejected,
    UnknownLayout,
    preview,
)

CLEAN = (
    "date,author,followers,text\n"
    "2024-03-01 09:15,ada,1204,Café on the quay isn’t open\n"
    "2024-03-25 18:00,bo,87,Señor Müller says the ferry is late\n"
)
VARIANTS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "header spelling": CLEAN.replace("date,author", " DATE ,Screen Name"),
    "title": "Tweets about the quay,,,\n\nsep=,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "header again": CLEAN + "date,author,followers,text\n",
    "at signs": CLEAN.replace("ada", "@ada"),
    "grouped count": CLEAN.replace("1204", '"1,204"'),
    "day first": CLEAN.replace("2024-03-01", "01/03/2024").replace("2024-03-25", "25/03/2024"),
    "month first": CLEAN.replace("2024-03-01", "3/1/24").replace("2024-03-25", "3/25/24"),
    "Windows": CLEAN.encode("cp1252"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
}


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_the_clean_files_records_and_ids(load, variant):
    assert load(VARIANTS[variant]) == load(CLEAN)
    assert [(each.author, each.followers) for each in load(CLEAN)] == [("ada", 1204), ("bo", 87)]


def test_a_workbook_gives_the_same_and_names_the_sheets_left_out(load):
    header, *rows = (line.split(",") for line in CLEAN.splitlines())
    typed = [[datetime.fromisoformat(a), b, int(c), d] for a, b, c, d in rows]
    items = load(workbook(Costs=[["item", "price"], ["tea", 2]], Tweets=[["Quay"], header, *typed]))
    assert items == load(CLEAN)
    assert "Left out Costs" in items.warnings


def test_a_guessed_encoding_is_named_and_can_be_overruled(load):
    assert "read as cp1252" in load(CLEAN.encode("cp1252")).warnings
    assert load("Żółć".encode("cp1250"), encoding="cp1250").texts == ["Żółć"]
    with pytest.raises(FormatError, match="no text encoding called klingon"):
        load(CLEAN, encoding="klingon")


def test_ids_in_numeric_cells_do_not_merge(load):
    items = load(
        workbook(A=[["id", "text"], *([1768388289059254543 + n, f"t{n}"] for n in (0, 1))])
    )
    assert items[0].id != items[1].id


def test_the_same_text_from_another_author_or_time_is_another_tweet(load):
    rows = ["ada,2024-03-01,Hi", "bo,2024-03-01,Hi", "ada,2024-03-02,Hi", "ADA,2024-03-01,Hi"]
    ids = [item.id for item in load("user,date,text\n" + "\n".join(rows))]
    assert len(set(ids)) == 3
    assert ids[0] == ids[3]


def test_a_rounded_id_is_recovered_from_the_address(load):
    items = load("id,text,url\n1.76839E+18,Hi,https://x.com/ada/status/1768388289059254543?s=2\n")
    assert (items[0].id, items.warnings) == ("1768388289059254543", "")


def test_one_id_ending_in_zeros_is_chance(load):
    ids = ["1768388289059254000", "1768388289059254543", "1768388289059254544"]
    assert [each.id for each in load("id,text\n" + "".join(f"{n},Hi\n" for n in ids))] == ids


def test_a_guess_can_be_turned_off(load):
    assert load("id,text\n1,High tide\n", mapping={"id": ""})[0].id.startswith("~")


def test_ambiguous_dates_are_asked_about(load):
    content = "date,text\n" + "2024-01-01,Hi\n" * 3000 + "01/02/2024,Hi\n"
    with pytest.raises(AmbiguousDates, match=r"01/02/2024.*line 3002"):
        load(content)
    assert load(content, day_first=True)[-1].created_at.month == 2
    assert load(content, day_first=False)[-1].created_at.month == 1


def test_a_date_far_down_settles_the_first(load):
    content = "date,text\n01/02/2024,Hi\n" + "2024-01-01,Hi\n" * 3000 + "13/02/2024,Hi\n"
    assert load(content)[0].created_at.month == 2
    with pytest.raises(AmbiguousDates):
        load(content + "02/13/2024,Hi\n")


def test_an_id_settles_the_order_and_the_zone(load):
    (post,) = load("id,date,text\n1192592562105782275,07/11/2019 16:59,Hi\n")
    assert iso(post.created_at) == "2019-11-07T23:59:58Z"


def test_date_time_and_zone_in_three_columns(load):
    (post,) = load("date,time,timezone,tweet\n2022-03-23,15:05:07,-0700,Hi\n")
    assert iso(post.created_at) == "2022-03-23T22:05:07Z"


def test_an_unknown_layout_is_previewed_and_mapped(load):
    content = "My export\nWho;Body;Likes\nada;The ferry is late;3\n"
    with pytest.raises(UnknownLayout, match="Who, Body, Likes") as raised:
        load(content, "a.csv")
    shown = preview(io.BytesIO(content.encode()), "a.csv")
    assert raised.value.rows == shown.rows == [["ada", "The ferry is late", "3"]]
    assert shown.mapping == {"text": "Body", "likes": "Likes"}
    (post,) = load(content, **asdict(ReadOptions({"text": "body", "author": "1"})))
    assert (post.text, post.author, post.likes) == ("The ferry is late", "ada", 3)


def test_a_table_without_a_header_loses_no_row(load):
    content = "2,ada,The ferry is late,What a day this is\n3,bo,So is the bus,I shall walk there\n"
    with pytest.raises(UnknownLayout, match="column 3"):
        load(content)
    assert load(content, mapping={"text": "3"}).texts == ["The ferry is late", "So is the bus"]


def test_only_tables_have_a_preview(zipped):
    assert preview(io.BytesIO(b'{"text": "Hi"}'), "a") is None
    assert preview(io.BytesIO(b"High tide\nLow tide\n"), "a") is None
    assert preview(io.BytesIO(zipped({"a.csv": CLEAN})), "a").columns[0] == "date"


@pytest.mark.parametrize(
    ("content", "mapping", "cause"),
    [
        (CLEAN, {"text": "Body"}, "no column “Body”"),
        (CLEAN, {"body": "text"}, "no field “body”"),
        ("tweet_id\n1768388289059254543\n", {}, "tweet ids but no text"),
        ("tweet_id,label\n1768388289059254543,rumour\n", {}, "tweet ids but no text"),
        ("1768388289059254543\n1768388289059254544\n", {}, "tweet ids but no text"),
        ("start,end,day_count\n2024-03-01,2024-03-02,5\n2024-03-02,2024-03-03,7\n", {}, "counts"),
        ("sender_id,recipient_id,text\n1,2,secret\n", {}, "direct messages"),
        ("id,text\n", {}, "no posts"),
        ("", {}, "It is empty"),
        ("<!DOCTYPE html>\n<p>Not found</p>", {}, "web page"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "image/png"),
    ],
)
def test_a_refusal_names_the_cause(load, content, mapping, cause):
    with pytest.raises(FormatError, match=cause):
        load(content, mapping=mapping)


def test_a_bad_row_costs_only_itself(load):
    items = load('id,text\n1,"never closed\n2,"two\nlines"\n3,one, too many\n4,\n5,"Hi" she said\n')
    assert items.texts == ["two\nlines", '"Hi" she said']
    assert [each.where for each in items if isinstance(each, Rejected)] == [
        *("line 2", "line 5", "line 6")
    ]


def test_a_rejected_row_is_kept_whole_with_its_quotes(load):
    row = f'2,"Late, {"very " * 200}\nlate",too many'
    assert load(f"id,text\n1,Hi\n{row}\n3,Ho\n")[1].excerpt == row


def test_one_column_needs_no_quotes(load):
    items = load('Text\nLate, again, by 1,000 years\n"Quoted, too"\n')
    assert items.texts == ["Late, again, by 1,000 years", "Quoted, too"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Hello, world", "Good morning, all", "Late, again"],
        ['"Never closed', "text", "likes, retweets", "[1] R&D; more"],
        ["[breaking] ferry late", "{sigh}"],
    ],
)
def test_plain_text_is_a_tweet_a_line(load, lines):
    items = load("\n\n".join(lines))
    assert (items.texts, items.format) == (lines, "plain text")


@pytest.mark.parametrize(
    "content",
    [
        "id,parsed_created_at,text,tweet_type,retweet_or_quote_id,retweet_or_quote_screen_name,"
        "retweet_count\n2,,High tide,retweet,1,ada,4",
        "status_id,screen_name,text,retweet_status_id,retweet_screen_name,retweet_count\n"
        "x2,bo,High tide,x1,ada,4",
        "id,text,retweet_of,retweets\n2,RT @ada: High tide,1,4",
        "id,text,sourcetweet_type,sourcetweet_id,retweets\n2,RT @ada: High tide,retweeted,1,4",
        "id,text,referenced_tweets,retweets\n"
        "2,RT @ada: High tide,\"[{'type': 'retweeted', 'id': '1'}]\",4",
    ],
)
def test_a_retweet_row_credits_its_original(load, content):
    (post,) = load(content)
    assert (post.text, post.retweets) == ("RT @ada: High tide", None)
    assert (post.original.id, post.original.text, post.original.retweets) == ("1", "High tide", 4)


def test_a_retweet_without_the_originals_id_keeps_the_count(load):
    (post,) = load("id,thread_id,body,retweeted_user,retweet_count\n2,2,High tide,ada,4\n")
    assert (post.text, post.retweets, post.original) == ("RT @ada: High tide", 4, None)


def test_each_tools_way_with_text(load):
    assert load("from_user_name,text\nada,R&amp;D\n").texts == ["R&amp;D"]
    assert load("author.username,text\nada,R&amp;D\\nlab\n").texts == ["R&D\nlab"]
