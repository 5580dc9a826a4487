"""Go through the parts of a file, leaving out those that hold no posts."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace

from tweetsearch.imports.formats.limits import MAX_RECORD
from tweetsearch.imports.formats.options import ReadOptions
from tweetsearch.imports.formats.outcomes import (
    AmbiguousDates,
    Findings,
    FormatError,
    Item,
    PastLimit,
    Question,
    Rejected,
)
from tweetsearch.imports.formats.plaintext import PlainText
from tweetsearch.imports.formats.recognising import Part, content_of
from tweetsearch.imports.formats.tables.headers import Table
from tweetsearch.imports.formats.tables.reading import read_table
from tweetsearch.imports.formats.unpacking.folders import is_archive_part
from tweetsearch.imports.formats.unpacking.sources import Source

HELD_REJECTIONS = 1_000
NAMED_FILES = 10
NO_POSTS = "It holds no posts"
A_NOTE = "It seems to be a note beside files of posts. If it holds tweets, load it by itself."


@dataclass
class PartReader:
    options: ReadOptions
    findings: Findings
    is_doubtful: bool = False  # it met plain text that may well be a note about other files

    def items(self, part: Source | Table, name: str | None = None) -> Generator[Item, None, None]:
        """`name` is put before the place of each rejection."""
        for item in self._items(part):
            if name and isinstance(item, Rejected):
                item = replace(item, where=f"{name}, {item.where}")
            yield item

    def _items(self, part: Source | Table) -> Iterator[Item]:
        if isinstance(part, Table):
            yield from read_table(part, self.options, self.findings)
            return
        source = replace(part, findings=self.findings).decompressed()
        with content_of(source) as content:
            if isinstance(content, Mapping):
                for name in self.readable(content)[0]:
                    with content[name]() as inner:
                        yield from self.items(inner, name)
            elif isinstance(content, Table):
                yield from self._items(content)
            else:
                self.is_doubtful = isinstance(content, PlainText) and content.may_be_a_note
                yield from content
        if source.damage:
            yield Rejected("end of file", "the compressed data is cut off or damaged", "")

    def readable(self, parts: Mapping[str, Part]) -> tuple[list[str], dict[str, str]]:
        """The parts that hold posts, and what is wrong with each of the others.

        Each is tried first, so that a question about the last comes before a post of the first.
        """
        if len(parts) < 2:
            return list(parts), {}
        outcomes = {name: self._try(name, part) for name, part in parts.items()}
        self.findings.is_looked_through = True
        failures = {name: each for name, each in outcomes.items() if isinstance(each, FormatError)}
        if len(failures) == len(parts):
            name = max(failures, key=lambda name: isinstance(failures[name], Question))
            raise _named(name, failures[name])
        unread = {name: str(error) for name, error in failures.items()}
        if False in outcomes.values():
            unread |= {name: A_NOTE for name, doubtful in outcomes.items() if doubtful is True}
        self.findings.remarks |= dict.fromkeys(_left_out(unread))
        return [name for name in parts if name not in unread], unread

    def _try(self, name: str, part: Part) -> FormatError | bool:
        """Why it cannot be read, or else whether it is doubtful."""
        shared = Findings(deleted=self.findings.deleted, addresses=self.findings.addresses)
        trial = PartReader(self.options, shared)
        try:
            with part() as opened, closing(trial.items(opened)) as items:
                next(with_posts(items))
        except (AmbiguousDates, PastLimit) as error:
            raise _named(name, error) from None
        except FormatError as error:
            return error.with_traceback(None)
        self.findings.offered |= trial.findings.offered
        self.findings.preview = self.findings.preview or trial.findings.preview
        return trial.is_doubtful or (name.endswith(".json") and _is_lone_text(trial.findings))


def _is_lone_text(findings: Findings) -> bool:
    """One object of no known format, with a text but neither id nor author: an article, say."""
    is_lone = findings.preview is not None and len(findings.preview.rows) == 1
    return is_lone and findings.columns.keys().isdisjoint(("id", "author"))


def _named(name: str, error: FormatError) -> FormatError:
    error.args = (f"{name}: {error}",)
    return error


def _left_out(unread: dict[str, str]) -> Iterator[str]:
    # Every X archive has files for kinds of post that its owner never wrote.
    named = [
        f"Left out {name}: {why}"
        for name, why in unread.items()
        if not (is_archive_part(name) and why == f"{NO_POSTS}.")
    ]
    yield from named[:NAMED_FILES]
    if len(named) > NAMED_FILES:
        yield f"More files that were left out: {len(named) - NAMED_FILES:,}."


def with_posts(items: Iterator[Item]) -> Iterator[Item]:
    """The items, unless none is a post: such a file is refused, with the first reason."""
    reason, held, size = None, [], 0
    for item in items:
        held.append(item)
        if not isinstance(item, Rejected):
            yield from held
            yield from items
            return
        reason = reason or f"{item.reason} ({item.where})"
        if len(held) == HELD_REJECTIONS or (size := size + len(item.excerpt)) > 4 * MAX_RECORD:
            yield from held
            held, size = [], 0
    raise FormatError(f"{NO_POSTS}: {reason}." if reason else f"{NO_POSTS}.")
