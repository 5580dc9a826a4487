"""Build a record, settle its id, and join a retweet to its original."""

import re

from summarizer.text.retweets import split_prefix, with_prefix
from tweetsearch.corpus.ids import made_up_id
from tweetsearch.corpus.records import MAX_ID_LENGTH, MAX_TEXT_LENGTH, Record
from tweetsearch.imports.formats.cleaning import times, values
from tweetsearch.imports.formats.outcomes import BadRecord, Caveat, Findings

NOTICE = re.compile(
    r"account is temporarily unavailable because it violates"
    r"|(?:Tweet|Post) from @\w+ has been withheld in|account has been withheld in"
)
NOTHING = values.NOT_LANGUAGES | {"0", "0.0", "-1", "[]", "{}", "false"}
SHOWN_LENGTH = 40
TOO_LONG = f"the text is longer than {MAX_TEXT_LENGTH:,} characters"


def build(  # noqa: C901
    findings: Findings,
    id: object = None,
    text: object = None,
    author: object = None,
    author_name: object = None,
    created_at: object = None,
    followers: object = None,
    retweets: object = None,
    likes: object = None,
    lang: object = None,
    reply_to: object = None,
    reply_to_author: object = None,
    quote_of: object = None,
    links: object = None,
    *,
    escaped: bool = True,
    day_first: bool | None = None,
    dated_by_id: bool = True,
) -> Record:
    """A record from whatever a file holds. `escaped` says that the text has HTML entities.

    `dated_by_id` is false if the file shows that the id is not X's.
    """
    record = Record(
        "",
        _text(text, escaped, findings),
        values.handle(author),
        values.name(author_name),
        times.moment(created_at, day_first),
        values.count(followers),
        values.count(retweets),
        values.count(likes),
        values.language(lang),
        values.reference(reply_to) if reply_to else None,
        values.handle(reply_to_author) if reply_to_author else None,
        values.reference(quote_of) if quote_of else None,
        values.links(links) if links else (),
    )
    if type(id) is str and id.isdecimal() and len(id) <= MAX_ID_LENGTH:
        record.id = id
    else:
        record.id = _id(id, record, findings)
    # Spelled out, since a loop here slows every reader by a tenth.
    if author and record.author is None:
        not_understood("author", author, findings)
    if created_at and record.created_at is None:
        not_understood("created_at", created_at, findings)
    if followers and record.followers is None:
        not_understood("followers", followers, findings)
    if retweets and record.retweets is None:
        not_understood("retweets", retweets, findings)
    if likes and record.likes is None:
        not_understood("likes", likes, findings)
    if lang and record.lang is None:
        not_understood("lang", lang, findings)
    if reply_to and record.reply_to is None:
        not_understood("reply_to", reply_to, findings)
    if quote_of and record.quote_of is None:
        not_understood("quote_of", quote_of, findings)
    if type(links) is str and not record.links:  # entities may have none
        not_understood("links", links, findings)
    if record.created_at is None and dated_by_id:
        record.created_at = times.x_time(record.id)
    return record


def not_understood(name: str, value: object, findings: Findings) -> None:
    """Count a field's value that became nothing, unless that is what it says."""
    shown = " ".join(values.clean(str(value)[:SHOWN_LENGTH]).split())
    if shown not in values.MISSING and shown.lower() not in NOTHING:
        findings.not_understood[name] += 1
        findings.examples.setdefault(name, shown)


def as_repaired(record: Record, unrepaired: Record) -> Record:
    """Keep a post known to collections that stored or removed it before its text was repaired."""
    record.id = unrepaired.id
    for post, former in ((record, unrepaired), (record.original, unrepaired.original)):
        if post and former and post.text != former.text:
            post.former_text = former.text
    return record


def _text(text: object, escaped: bool, findings: Findings) -> str:
    if type(text) is not str:
        raise BadRecord("no text")
    if len(text) > MAX_TEXT_LENGTH:
        raise BadRecord(TOO_LONG)
    if ("Learn more" in text or "withheld" in text) and NOTICE.search(text):
        findings.caveats[Caveat.NOTICE] += 1
    if "\ufffd" in text:
        findings.caveats[Caveat.BAD_BYTES] += 1
    return values.unescape(values.clean(text)) if escaped else values.clean(text)


def _id(value: object, record: Record, findings: Findings) -> str:
    spelled = values.spelled_id(value)
    if len(spelled) > MAX_ID_LENGTH:
        raise BadRecord(f"the id is longer than {MAX_ID_LENGTH} characters")
    if values.is_rounded(spelled):
        findings.caveats[Caveat.ROUNDED_ID] += 1
        rough = repr(float(spelled.replace(",", ".")))
        return made_up_id(record.text, record.author, record.created_at, rough)
    return spelled or made_up_id(
        record.text, record.author or record.author_name, record.created_at
    )


def attach(record: Record, original: Record) -> Record:
    """Make `record` a retweet of `original`, to which its counts belong."""
    if original.id == record.id:
        return record
    if original.author is None:
        original.author = values.handle(split_prefix(record.text)[0])
    # A retweet carries the original's count or a 0 that means nothing.
    if record.retweets and record.retweets > (original.retweets or 0):
        original.retweets = record.retweets
    if record.likes and record.likes > (original.likes or 0):
        original.likes = record.likes
    record.retweets = record.likes = None
    record.text = _prefixed(original.author, original.text)
    record.links = original.links = original.links or record.links
    record.original = original
    return record


def attach_stub(
    record: Record, original_id: str | None, author: str | None = None, *, dated_by_id: bool = True
) -> Record:
    """Make `record` a retweet of a post that the file knows only through it."""
    named, text = split_prefix(record.text)
    author = values.handle(named) or author
    if original_id is None:
        record.text = _prefixed(author, text)
        return record
    created_at = times.x_time(original_id) if dated_by_id else None
    stub = Record(original_id, text, author, created_at=created_at, lang=record.lang)
    return attach(record, stub)


def _prefixed(author: str | None, text: str) -> str:
    text = with_prefix(author, text) if author else text
    if len(text) > MAX_TEXT_LENGTH:
        raise BadRecord(TOO_LONG)
    return text
