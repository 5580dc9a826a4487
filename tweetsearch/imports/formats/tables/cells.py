"""Values that a tool spreads over several cells of a row, or packs into one."""

import json
import re
from contextlib import suppress
from typing import Any

from tweetsearch.imports.formats.cleaning import times
from tweetsearch.imports.formats.jsonposts.printed import from_python
from tweetsearch.imports.formats.jsonposts.shapes import dig, objects
from tweetsearch.imports.formats.outcomes import BadRecord

KINDS = {
    "retweet": "retweet_of",
    "retweeted": "retweet_of",
    "quote": "quote_of",
    "quoted": "quote_of",
    "replied_to": "reply_to",
}
OFFSET = re.compile(r"[+-]\d\d:?\d\d")

Cells = dict[str, Any]  # a row's values, by their field


def twarc_text(cell: str, early: bool) -> str:
    literal = _json(cell) if early else None
    return literal if isinstance(literal, str) else cell.replace("\\n", "\n")


def join_time(cells: Cells) -> None:
    if "clock" in cells and ":" not in cells.get("created_at", ":") and ":" in cells["clock"]:
        cells["created_at"] += f" {cells['clock']}"
        if (zone := cells.get("zone", "")) in times.ZONE_HOURS or OFFSET.fullmatch(zone):
            cells["created_at"] += f" {zone}"


def unpack_links(cells: Cells) -> None:
    if cells.get("links", "").startswith(("[{", "{")):
        entities = _object(cells["links"])
        cells["links"] = dig(entities, "urls") or entities


def unpack_references(cells: Cells) -> None:
    """Tools that give the kind of a reference in one place and its id in another."""
    if "references" in cells:
        for each in objects(_object(cells["references"])):
            cells.setdefault(KINDS.get(str(each.get("type")), "other"), each.get("id"))
    if "kind" in cells:
        cells.setdefault(KINDS.get(cells["kind"], "other"), cells.get("kind_id"))
        if cells["kind"] != "retweet":
            cells.pop("original_author", None)
    if "original_text" in cells:
        cells["text"] = cells["original_text"]


def _object(cell: str) -> Any:
    """In JSON, or in Python's syntax as pandas saves it."""
    with suppress(BadRecord):
        return _json(cell) or from_python(cell)
    return None


def _json(cell: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    return None
