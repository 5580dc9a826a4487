"""Plain text: a tweet a line."""

from collections.abc import Iterator

from tweetsearch.imports.formats.cleaning.posts import build
from tweetsearch.imports.formats.outcomes import BadRecord, FormatError, Item, reject
from tweetsearch.imports.formats.tables.checks import IDS_ONLY, is_bare_id
from tweetsearch.imports.formats.unpacking.sources import Source

MARKUP = ("<?xml", "<!doctype", "<html", "{\\rtf")


def read_plain_text(source: Source) -> Iterator[Item]:
    if source.head[:10].lower().startswith(MARKUP):
        raise FormatError("It is a web page or a document, not a file of posts.")
    top = list(filter(str.strip, source.head.split("\n")))[:200]
    if sum(map(is_bare_id, top)) > len(top) / 2:
        raise FormatError(IDS_ONLY)
    source.findings.formats["plain text"] = None
    for number, line in enumerate(source.lines(), 1):
        if text := line.replace("\0", "").lstrip("\ufeff").strip():
            try:
                yield build(source.findings, text=text)
            except BadRecord as error:
                yield reject(f"line {number}", error, line)
