"""Mastodon's statuses and archives."""

import json

from tweetsearch.imports.formats import Skipped

ADA = "https://m.example/users/ada"
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def status(content, **more):
    return {"uri": "u", "account": {"acct": "ada"}, "reblogs_count": 0, "content": content, **more}


def created(number, to, cc=()):
    audience = {"to": to, "cc": cc}
    note = {"id": f"{ADA}/statuses/{number}", "type": "Note", "attributedTo": ADA, **audience}
    note |= {"content": f"<p>Tide {number}</p>", "contentMap": {"en": ""}}
    return {"type": "Create", "actor": ADA, "object": note, **audience}


def test_mastodon_html_and_visibility(load):
    content = (
        '<p>Tides &amp; <a href="https://m.example/tags/sea" class="mention hashtag">#<span>sea'
        '</span></a></p><p><a href="https://k.example/t"><span>https://</span><span>k.example/t'
        "</span></a><br />&lt;b&gt;</p>"
    )
    status = {"uri": "u", "account": {"acct": "ada@m.example"}, "reblogs_count": 1}
    status |= {"content": content, "spoiler_text": "weather"}
    post, private = load([status, status | {"visibility": "direct"}])
    assert post.text == "weather\nTides & #sea\nhttps://k.example/t\n<b>"
    assert (post.author, post.links) == ("ada@m.example", ("https://k.example/t",))
    assert private == Skipped("private post")


def test_blocks_are_lines(load):
    content = "<h2>Pack</h2>oars<blockquote><p>rope</p></blockquote>"
    content += "<ul><li>tar</li><li>t<b>e</b>a</li></ul>"
    assert load(status(content)).texts == ["Pack\noars\nrope\ntar\ntea"]


def test_the_marker_of_a_quote_is_not_its_text(load):
    marker = '<p class="quote-inline">RE: <a href="https://m.example/@bo/1"><span>m</span></a></p>'
    quote = {"state": "accepted", "quoted_status": {"uri": "v"}}
    quoting, unknown = load(
        [status(marker + "<p>So true</p>", quote=each) for each in (quote, None)]
    )
    assert (quoting.text, quoting.quote_of, quoting.links) == ("So true", "v", ())
    assert unknown.text == "RE: m\nSo true"


def test_the_context_of_a_status(load):
    assert load({"ancestors": [status("High")], "descendants": [status("Low")]}).texts == [
        "High",
        "Low",
    ]
    assert load({"ancestors": [], "descendants": [status("Low")]}).texts == ["Low"]


def test_an_archive_gives_its_public_posts_and_counts_the_others(load, zipped):
    followers = [f"{ADA}/followers"]
    activities = [
        *(created(1, [PUBLIC]), created(2, followers, "as:Public")),
        *(created(3, followers), created(4, ["https://m.example/users/bo"])),
        {"type": "Announce", "actor": ADA, "to": [PUBLIC], "object": "https://m.example/9"},
    ]
    outbox = {
        "@context": ["a", {"b": "c"}],
        "type": "OrderedCollection",
        "orderedItems": activities,
    }
    files = {
        "outbox.json": json.dumps(outbox),
        "actor.json": "{}",
        "media_attachments/a.txt": "A b",
    }
    public, unlisted, *others = items = load(zipped(files))
    assert (public.text, public.author, public.lang) == ("Tide 1", "ada@m.example", "en")
    assert unlisted.id == f"{ADA}/statuses/2"
    assert others[:2] == [Skipped("private post")] * 2
    assert (len(others), items.warnings) == (3, "")


def test_an_activity_of_an_unknown_type_stays_private(load):
    assert load(created(1, [f"{ADA}/followers"]) | {"type": "Update"}) == [Skipped("private post")]


def test_a_status_with_few_of_its_fields(load):
    (post,) = load([{"id": "1", "account": {"acct": "ada"}, "content": "<h2>Tides</h2>noon"}])
    assert (post.author, post.text) == ("ada", "Tides\nnoon")
