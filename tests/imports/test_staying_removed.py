"""What was removed stays out, however its file is read. The tweets are fictional."""

import json
from html import unescape
from re import findall, sub

import pytest

from tests.imports.files import counts, lines, run, run_json, status, upload, write
from tests.samples import collect, run_jobs
from tweetsearch.corpus.models import Fingerprint, Removal, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.imports.models import Import

pytestmark = pytest.mark.django_db

TABLE = """who,text,date,town
ann,My spare key & purse are under the blue flowerpot,03/04/2024 10:00,Hidewell
bo,Fog over the bay again,05/04/2024 11:00,Kelmouth
"""
NAMED = ["--map", "author=who"]


def texts():
    return sorted(Tweet.objects.filter(listed=True).values_list("text", flat=True))


def remove_the_key():
    run("remove", f"--tweet={Tweet.objects.get(text__contains='key').external_id}")


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "posts.csv").write_text(TABLE)
    return path


@pytest.mark.parametrize(
    "flags", [["--month-first"], ["--day-first", *NAMED], ["--map", "created_at="]]
)
def test_a_tweet_stays_out_of_another_reading(table, flags):
    run("load", table, "--day-first")
    remove_the_key()
    assert run_json("load", table, "--replace", *flags) == counts(added=1, skipped=1)


def test_an_account_stays_out_of_a_reading_without_authors(table):
    run("load", table, "--day-first", *NAMED)
    run("remove", "--account", "ann")
    run("load", table, "--replace", "--day-first", "--map", "author=")
    assert texts() == ["Fog over the bay again"]


@pytest.mark.parametrize("waiting", ["before the removal", "after it"])
def test_a_waiting_upload_shows_nothing_of_it(staff_client, table, waiting):
    run("load", table, "--day-first")
    if waiting == "after it":
        remove_the_key()
    upload(staff_client, {"posts.csv": TABLE}, dry_run="on")
    run_jobs()
    if waiting != "after it":
        remove_the_key()
    address = Import.objects.first().get_absolute_url()
    pages = staff_client.get(address).text + staff_client.get(f"{address}/columns").text
    assert ("Fog over" in pages, "flowerpot" in pages, "Hidewell" in pages) == (True, False, False)


def test_a_question_about_dates_shows_no_removed_accounts_row(staff_client):
    run("remove", "--account", "ann")
    upload(staff_client, {"posts.csv": TABLE})
    run_jobs()
    page = staff_client.get(Import.objects.get().get_absolute_url(), follow=True).text
    assert ("Fog over" in page, "flowerpot" in page) == (True, False)


def test_a_later_rejected_line_of_a_removed_account_is_blank(table):
    run("remove", "--account", "ann")
    table.write_text(TABLE + "ann,Back at six, or so,06/04/2024,X\nbo,Rain, or not,06/04/2024,X\n")
    run("load", table, "--day-first")
    excerpts = Import.objects.get().rejections.values_list("excerpt", flat=True)
    assert [line[:2] for line in excerpts] == ["", "bo"]


def test_staff_remove_a_tweet_from_its_card(client, staff_client):
    collect([Record("5", "Gulls on the pier")], "First")
    collect([Record("5", "Fog over the bay")], "Second")
    (link,) = findall(r'href="([^"]+)">Remove', staff_client.get("/search?q=fog").text)
    asking = staff_client.get(unescape(link))
    assert "Fog over the bay" in asking.text
    staff_client.post(unescape(link), asking.context["form"].data)
    run_jobs()
    assert texts() == ["Gulls on the pier"]
    assert "not stored any more" in staff_client.get(unescape(link)).text
    staff_client.logout()
    assert "Remove" not in client.get("/search?q=gulls").text


@pytest.mark.parametrize(
    "link",
    [
        "http://localhost:8000/search/similar?q=fog&id=5&collection=Second",
        "/search/why?q=fog&id=5&text_hash=" + Record("", "Fog over the bay").text_hash,
        "https://tweets.example/search?q=&collection=second&group=5#top",
    ],
)
def test_remove_knows_the_sites_own_links(link):
    collect([Record("5", "Gulls on the pier")], "First")
    collect([Record("5", "Fog over the bay")], "Second")
    assert run_json("remove", "--tweet", link) == {"removed": 1}
    assert texts() == ["Gulls on the pier"]


def toot(number, acct, server="m.example", **fields):
    name = acct.partition("@")[0]
    return {
        "id": str(number),
        "uri": f"https://{server}/ap/users/{len(name)}/statuses/{number + 5 * ('@' in acct)}",
        "content": f"<p>Post {number} by {name} of {server}</p>",
        "reblogs_count": 0,
        "account": {"acct": acct},
    } | fields


TOOTS = [
    toot(104, "cy", in_reply_to_id="102"),
    toot(103, "cy", reblog=toot(101, "ann")),
    toot(102, "ann@far.example", "far.example", in_reply_to_id="101"),
    toot(101, "ann"),
    toot(100, "ann", "other.example", in_reply_to_id="99"),
    status(1, user={"screen_name": "ann"}),
]


@pytest.fixture
def toots(tmp_path):
    (path := tmp_path / "toots.jsonl").write_text(lines(TOOTS))
    run("load", path)
    return path


def found(query):
    return run_json("search", query)["matches"]


@pytest.mark.parametrize("account", ["ann@m.example", "@Ann@M.example", "https://m.example/@ann"])
def test_a_mastodon_account_goes_without_its_namesakes(toots, account):
    assert (found("from:ann"), found("from:ann@m.example")) == (4, 1)
    assert run_json("remove", "--account", account) == {"removed": 2}
    assert run_json("load", toots, "--collection", "Later") == counts(added=4, skipped=2)


def test_a_bare_handle_does_not_remove_an_account_on_a_named_server(toots):
    run("remove", "--account", "ann")
    assert texts() == ["Post 102 by ann of far.example", "Post 104 by cy of m.example"]


def test_a_mastodon_post_is_removed_by_the_address_of_its_page(toots):
    assert run_json("remove", "--tweet", "https://m.example/@ann/101") == {"removed": 2}


def test_mastodon_replies_find_their_parents(toots):
    parents = dict(Tweet.objects.exclude(reply_to="").values_list("external_id", "reply_to"))
    assert parents == {
        TOOTS[0]["uri"]: TOOTS[2]["uri"],
        TOOTS[2]["uri"]: TOOTS[3]["uri"],
        TOOTS[4]["uri"]: "99",
    }
    for parent in (TOOTS[3]["uri"], "101", "https://other.example/users/bo/statuses/99"):
        assert found(f"in_reply_to_tweet_id:{parent}") == 1


def event(second, operation, key, text=None):
    commit = {"operation": operation, "collection": "app.bsky.feed.post", "rkey": key}
    if text:
        commit["record"] = {"text": text, "createdAt": "2024-09-09T19:46:02Z"}
    moment = (1_725_911_162 + second) * 10**6
    return {"did": "did:plc:ann", "time_us": moment, "kind": "commit", "commit": commit}


EVENTS = [
    event(1, "create", "a", "Deleted"),
    event(2, "create", "b", "With a slip of the pen"),
    event(3, "create", "c", "Stays"),
    event(4, "delete", "a"),
    event(5, "delete", "b"),
    event(6, "create", "b", "Edited"),
]


@pytest.mark.parametrize("spell", [lines, json.dumps])
def test_a_post_that_jetstream_deletes_is_not_loaded(tmp_path, spell):
    (path := tmp_path / "events.json").write_text(spell(EVENTS))
    assert run_json("load", path) == counts(added=2, skipped=2)
    assert texts() == ["Edited", "Stays"]


@pytest.mark.parametrize("step", [1, -1])
def test_the_files_of_one_import_tell_of_each_others_posts(tmp_path, step):
    pages = [[EVENTS[0]], [EVENTS[3]], [TOOTS[0]], [TOOTS[2]]][::step]
    for number, page in enumerate(pages):
        write(tmp_path / "pages" / f"{number}.jsonl", page)
    assert run_json("load", tmp_path / "pages") == counts(added=2, skipped=1)
    assert Tweet.objects.get(external_id=TOOTS[0]["uri"]).reply_to == TOOTS[2]["uri"]


def test_a_tweet_that_twitters_stream_deletes_is_not_loaded(tmp_path):
    first, second = (status(number, timestamp_ms="1503000000000") for number in (1, 2))
    retweet = status(3, retweeted_status=first)
    notice = {"delete": {"status": {"id_str": first["id_str"]}}}
    (path := tmp_path / "stream.jsonl").write_text(lines([first, second, retweet, notice]))
    assert run_json("load", path) == counts(added=1, skipped=2)


def as_the_release_removed():
    Fingerprint.objects.all().delete()
    Removal.objects.update(is_early=True)


@pytest.mark.parametrize("early", [True, False])
@pytest.mark.parametrize("what", ["tweet", "account"])
@pytest.mark.parametrize("mapping", [["author="], ["author=town"], ["author=town", "created_at="]])
def test_the_unused_cells_of_its_row_give_it_away(table, early, what, mapping):
    # A short text that someone else wrote too is the hardest to know again.
    table.write_text(sub("My spare.*pot|Fog.*again", "Lost my key", TABLE))
    run("load", table, "--day-first", *NAMED)
    key = Tweet.objects.get(author__handle="ann").external_id
    run("remove", f"--{what}={key if what == 'tweet' else 'ann'}")
    if early:
        as_the_release_removed()
    flags = [f"--map={each}" for each in mapping]
    again = run_json("load", table, "--replace", "--day-first", "--keep=town", *flags)
    assert again == counts(added=1, skipped=1)
    assert Tweet.objects.get().extra == {"town": "Kelmouth"}


def test_an_early_removal_holds_when_author_and_date_are_both_left_out(table):
    run("load", table, "--day-first", *NAMED)
    remove_the_key()
    as_the_release_removed()
    run("load", table, "--replace", "--map", "author=", "--map", "created_at=")
    assert texts() == ["Fog over the bay again"]


@pytest.mark.parametrize("first", [5, 900_000_000_000_000_005])
def test_an_early_removal_holds_when_the_id_column_is_left_out(table, first):
    table.write_text(f"id,text\n{first},Lost my key\n{first + 1},Fog")
    run("load", table)
    remove_the_key()
    as_the_release_removed()
    assert run_json("load", table, "--replace", "--map", "id=") == counts(added=1, skipped=1)


def test_an_early_removal_holds_when_a_date_and_its_clock_are_left_out(table):
    table.write_text("date,time,text\n2024-04-03,10:15,Lost my key\n2024-04-04,11:15,Fog")
    run("load", table)
    remove_the_key()
    as_the_release_removed()
    run("load", table, "--replace", "--map", "created_at=")
    assert texts() == ["Fog"]


@pytest.mark.parametrize(
    ("text", "wrong", "right"), [("Ключ там", "cp1252", "cp1251"), ("鍵は下", "mac-roman", "cp932")]
)
def test_a_tweet_removed_in_the_wrong_code_page_stays_out(table, text, wrong, right):
    table.write_text(f"text\n{text}\nFog", right)
    run("load", table, "--encoding", wrong)
    run("remove", f"--tweet={Tweet.objects.exclude(text='Fog').get().external_id}")
    run("load", table, "--replace", "--encoding", right)
    assert texts() == ["Fog"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_mastodon_reply_finds_its_parent_on_either_side(tmp_path, step):
    run("load", write(tmp_path / "toots.jsonl", TOOTS[2:4][::step]))
    assert Tweet.objects.get(external_id=TOOTS[2]["uri"]).reply_to == TOOTS[3]["uri"]
