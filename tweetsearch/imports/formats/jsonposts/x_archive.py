"""X account archives, whose posts get their author and their long texts from other files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count

from summarizer.snowflakes import id_milliseconds, time_in_id
from tweetsearch.corpus.records import MAX_TEXT_LENGTH, Record
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.jsonposts import twitter
from tweetsearch.imports.formats.jsonposts.parsing import Value, json_values
from tweetsearch.imports.formats.jsonposts.shapes import Json, dig, first, objects
from tweetsearch.imports.formats.limits import MAX_NOTES, MB
from tweetsearch.imports.formats.outcomes import (
    PRIVATE,
    BadRecord,
    Caveat,
    FormatError,
    Item,
    PastLimit,
    Rejected,
    read_each,
)
from tweetsearch.imports.formats.unpacking.sources import Source

NAME = "X archive"
PART = re.compile(r"window\.YTD\.(\w+)\.part\d")
# When posts could be sent to a Circle. Their copies in tweets.js bear no mark.
CIRCLES = (datetime(2022, 5, 1, tzinfo=UTC), datetime(2023, 11, 1, tzinfo=UTC))
MENTIONS = re.compile(r"\A(?:@\w+\s+)+")
OPENING_LENGTH = 25
NOTE_DELAY_MS = 1_000
VERSIONS = "edit_info.initial.editTweetIds edit_info.edit.editControlInitial.editTweetIds"

# By how the text opens: the time at which it was written, the whole text, and its links.
Notes = dict[str, list[tuple[int, str, tuple[str, ...]]]]


def part_name(head: str) -> str | None:
    """What a file of an archive says it holds, such as "tweets" or "direct_messages"."""
    match = PART.match(head)
    return match[1] if match else None


def read_archive_part(source: Source) -> Iterator[Item]:
    if (name := part_name(source.head)) not in ("tweet", "tweets", "community_tweet"):
        raise FormatError(
            f"It is the “{name}” part of an X archive, which is never loaded. "
            "Load the whole archive, or its tweets.js."
        )
    source.findings.formats[NAME] = None
    user, notes, circle = _owner(source), _notes(source), _circle(source)
    is_alone = user["screen_name"] is None and not circle and name != "community_tweet"

    def read(value: object) -> Record | None:
        if _id(value) in circle:
            return None
        record = _post(dig(value, "tweet") or value, user, notes, source)
        if is_alone and record.created_at and CIRCLES[0] < record.created_at < CIRCLES[1]:
            source.findings.caveats[Caveat.MAYBE_CIRCLE] += 1
        return record

    yield from read_each(json_values(source), read)
    if re.match(r"window\.YTD\.tweets?\.part0", source.head):  # once for the whole archive
        yield from [PRIVATE] * len(circle)


def _id(item: object) -> str:
    return values.spelled_id(first(item, "tweet.id_str tweet.id id_str id"))


def _circle(source: Source) -> set[str]:
    """The ids of the posts that only the owner's Circle could see."""
    ids = set()
    for entry in _entries(source, "twitter-circle-tweet"):
        if isinstance(entry, Rejected):
            raise FormatError(
                "Its twitter-circle-tweet.js is damaged, so its private posts cannot be told apart."
            )
        ids.add(_id(entry[1]))
    return ids - {""}


def _post(post: object, user: Json, notes: Notes, source: Source) -> Record:
    if type(post) is not dict:
        raise BadRecord("not a post")
    record = twitter.read_v1(post | {"user": user}, source.findings)
    _complete_from_note(record, notes)
    quoted = (match["id"] for link in record.links if (match := values.STATUS_URL.match(link)))
    record.quote_of = record.quote_of or next(quoted, None)
    twitter.note_edits(record, first(post, VERSIONS), source.findings)
    return record


def _entries(source: Source, stem: str) -> Iterator[Value | Rejected]:
    """Of another file of the archive, which may come in parts."""
    for number in count():
        with source.beside(f"{stem}-part{number}.js" if number else f"{stem}.js") as part:
            if part is None:
                return
            yield from json_values(part)


def _owner(source: Source) -> Json:
    for entry in _entries(source, "account"):
        if not isinstance(entry, Rejected):
            return {
                "screen_name": first(entry[1], "account.username username"),
                "name": first(entry[1], "account.accountDisplayName accountDisplayName"),
            }
    with source.beside("manifest.js") as manifest:
        named = manifest and re.search(r'"userName"\s*:\s*"(\w+)"', manifest.head)
    return {"screen_name": named[1] if named else None}


def _notes(source: Source) -> Notes:
    notes: Notes = defaultdict(list)
    size = 0
    for entry in _entries(source, "note-tweet"):
        if isinstance(entry, Rejected):
            source.findings.remarks["note-tweet.js is damaged: long posts may be cut."] = None
            continue
        if (size := size + len(entry[2])) > MAX_NOTES:
            raise PastLimit(f"Its note-tweet.js is larger than {MAX_NOTES // MB} MB.")
        note = dig(entry[1], "noteTweet")
        note_id, text = values.spelled_id(dig(note, "noteTweetId")), dig(note, "core.text")
        if type(text) is str and time_in_id(note_id):
            links = values.links(
                [url.get("expandedUrl") for url in objects(dig(note, "core.urls"))]
            )
            text = values.clean(text)
            notes[_opening(text)].append((id_milliseconds(note_id), text, links))
    return notes


def _opening(text: str) -> str:
    return MENTIONS.sub("", text)[:OPENING_LENGTH]


def _complete_from_note(record: Record, notes: Notes) -> None:
    """A note does not name its post, but it opens alike and was written a moment earlier."""
    candidates = notes.get(_opening(record.text))
    if not candidates or not time_in_id(record.id):
        return
    posted = id_milliseconds(record.id)
    written, text, links = min(candidates, key=lambda note: abs(posted - note[0]))
    whole = record.text.removesuffix(MENTIONS.sub("", record.text)) + MENTIONS.sub("", text)
    if abs(posted - written) <= NOTE_DELAY_MS and len(whole) <= MAX_TEXT_LENGTH:
        record.text = whole
        record.links = values.links([*links, *record.links])
