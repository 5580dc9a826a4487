"""Plain text, a tweet a line: the last resort."""

import re
from collections.abc import Iterator

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning.escapes import Escapes, decoded, repaired
from tweetsearch.imports.formats.cleaning.posts import as_repaired, build
from tweetsearch.imports.formats.jsonposts.syntax import LOGGED_POST
from tweetsearch.imports.formats.nonposts import refuse_other_content
from tweetsearch.imports.formats.outcomes import Findings, FormatError, Item, read_each
from tweetsearch.imports.formats.unpacking.sources import Source

NOT_PROSE = re.compile(r"\.(?:m?js|json|jsonl|ndjson|log|py|r|sh|sql|ya?ml|edges|edgelist)$", re.I)
NOTE_NAME = re.compile(
    r"(?<![a-z])(?:notes?|read_?me|about|info|description|quer(?:y|ies)|keywords?|terms|citation"
    r"|change(?:s|log)|codebook|instructions|metadata|requirements|todo)(?![a-z])[^/]*$"
)


class PlainText:
    def __init__(self, source: Source) -> None:
        self.source = source
        top = list(filter(str.strip, source.head.split("\n")))[:200]
        refuse_other_content(top)
        if ending := NOT_PROSE.search(source.name):
            raise FormatError(
                f"It is named as a {ending[0]} file, but holds no posts as JSON or as a table. "
                "If each line is a tweet, rename it to end in .txt."
            )
        sentences = sum(" " in line for line in top)
        name = source.name.lower()
        self.may_be_a_note = (
            not name.endswith(".txt") or bool(NOTE_NAME.search(name)) or sentences <= len(top) / 2
        )

    def __iter__(self) -> Iterator[Item]:
        findings = self.source.findings
        findings.formats["plain text"] = None
        escapes = Escapes()
        for where, text, _ in self._lines():
            if "{" in text and LOGGED_POST.match(text):
                raise FormatError(
                    f"It has posts as JSON ({where}) after other text. Delete that text."
                )
            escapes.add(text)
        decoders = escapes.decoders()

        def read(text: str) -> Record:
            mended = repaired(text, findings, has_tags=escapes.have_inline_tags)
            record = build(findings, text=decoded(mended, decoders) or None)
            if mended != text:
                as_repaired(record, build(Findings(), text=decoded(text, decoders)))
            return record

        yield from read_each(self._lines(), read)

    def _lines(self) -> Iterator[tuple[str, str, str]]:
        for number, line in enumerate(self.source.lines(), 1):
            if text := line.replace("\0", "").lstrip("\ufeff").strip():
                yield f"line {number}", text, text
