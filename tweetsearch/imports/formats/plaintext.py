"""Plain text: a tweet a line."""

from collections.abc import Iterator

from tweetsearch.imports.formats.cleaning.posts import build
from tweetsearch.imports.formats.outcomes import BadRecord, FormatError, Item, reject
from tweetsearch.imports.formats.tables.checks import IDS_ONLY, is_bare_id
from tweetsearch.imports.formats.unpacking.sources import Source

MARKUP = ("<?xml", "<!doctype", "<html", "{\\rtf")


class PlainText:
    def __init__(self, source: Source) -> None:
        self.source = source
        if source.head[:10].lower().startswith(MARKUP):
            raise FormatError("It is a web page or a document, not a file of posts.")
        top = list(filter(str.strip, source.head.split("\n")))[:200]
        if sum(map(is_bare_id, top)) > len(top) / 2:
            raise FormatError(IDS_ONLY)
        sentences = sum(" " in line for line in top)
        self.may_be_a_note = not source.name.lower().endswith(".txt") or sentences <= len(top) / 2

    def __iter__(self) -> Iterator[Item]:
        findings = self.source.findings
        findings.formats["plain text"] = None
        for number, line in enumerate(self.source.lines(), 1):
            if text := line.replace("\0", "").lstrip("\ufeff").strip():
                try:
                    yield build(findings, text=text)
                except BadRecord as error:
                    yield reject(f"line {number}", error, line)
