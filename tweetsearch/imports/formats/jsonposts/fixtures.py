"""Django fixtures of the corpus, as `dumpdata corpus` writes them."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.jsonposts.exports import as_written
from tweetsearch.imports.formats.jsonposts.parsing import json_values
from tweetsearch.imports.formats.jsonposts.shapes import Json, dig
from tweetsearch.imports.formats.outcomes import Findings, Item, Rejected, read_each
from tweetsearch.imports.formats.unpacking.sources import Source

ACCOUNT, TWEET = "corpus.account", "corpus.tweet"


def is_fixture(first: list[Any]) -> bool:
    return any(dig(item, "model") and type(dig(item, "fields")) is dict for item in first)


def read_fixture(source: Source) -> Iterator[Item]:
    source.findings.formats["Django fixture"] = None
    # Rows refer to each other in any order. An index in a temporary file keeps memory flat.
    with closing(sqlite3.connect("", check_same_thread=False)) as index:
        index.execute("CREATE TABLE rows (key PRIMARY KEY, json)")
        index.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?)", _referable(source))
        yield from read_each(json_values(source), partial(_listed_tweet, index, source.findings))


def _fields(row: object, model: str) -> Json:
    fields = dig(row, "fields")
    return fields if dig(row, "model") == model and type(fields) is dict else {}


def _key(model: str, pk: object) -> str:
    return ascii((model, pk if isinstance(pk, int | str) else ""))


def _referable(source: Source) -> Iterator[tuple[str, str]]:
    for entry in json_values(source):
        if not isinstance(entry, Rejected) and dig(entry[1], "pk") is not None:
            for model in (ACCOUNT, TWEET):
                fields = _fields(entry[1], model)
                if plain := {k: v for k, v in fields.items() if not isinstance(v, dict | list)}:
                    yield _key(model, entry[1]["pk"]), json.dumps(plain)


def _look_up(index: sqlite3.Connection, model: str, pk: object) -> Json:
    row = index.execute("SELECT json FROM rows WHERE key = ?", [_key(model, pk)]).fetchone()
    return json.loads(row[0]) if row else {}


def _listed_tweet(index: sqlite3.Connection, findings: Findings, row: object) -> Record | None:
    if not ((fields := _fields(row, TWEET)) and fields.get("listed", True)):
        return None
    record = _record(fields, index, findings)
    if original := _look_up(index, TWEET, fields.get("original")):
        record.original = _record(original, index, findings)
    return record


def _record(fields: Json, index: sqlite3.Connection, findings: Findings) -> Record:
    account = _look_up(index, ACCOUNT, fields.get("author"))
    links = fields.get("links")
    renamed = {
        "id": fields.get("external_id"),
        "author": account.get("handle"),
        "author_name": account.get("name"),
        "links": links.split("\n") if type(links) is str else None,
    }
    return as_written(fields | renamed, findings)
