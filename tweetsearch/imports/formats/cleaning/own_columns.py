"""A file's own columns: the values of those that are kept, and samples of the others."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from tweetsearch.corpus.records import (
    MAX_COLUMN_NAME_LENGTH,
    MAX_COLUMN_VALUE_LENGTH,
    MAX_KEPT_COLUMNS,
    column_key,
)
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.limits import MAX_COLUMNS
from tweetsearch.imports.formats.outcomes import (
    BadRecord,
    Caveat,
    Findings,
    FormatError,
    UnknownLayout,
)

SAMPLED_POSTS = 200
SAMPLES = 3
SAMPLE_LENGTH = 60
PUNCTUATION = re.compile(r"[\W_]+")


def key(column: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return PUNCTUATION.sub("", column[:200].casefold())


def position(name: str, columns: Sequence[str]) -> int | None:
    """Of the column with that name or, failing that, with one that is spelled much alike."""
    if name in columns:
        return columns.index(name)
    keys = [key(each) for each in columns]
    return keys.index(key(name)) if key(name) and key(name) in keys else None


def distinct_names(columns: Sequence[str]) -> list[str]:
    """The names under which columns are offered and kept: short enough, and each used once."""
    names: dict[str, str] = {}
    copies: Counter[str] = Counter()
    for number, column in enumerate(columns, 1):
        whole = " ".join(values.clean(column).split())
        name = first = _shortened(whole if column_key(whole) else f"Column {number}")
        while column_key(name) in names:
            copies[first] += 1
            name = _shortened(first, f" ({copies[first] + 1})")
        names[column_key(name)] = name
    return list(names.values())


def _shortened(name: str, ending: str = "") -> str:
    room = MAX_COLUMN_NAME_LENGTH - len(ending)
    return (name if len(name) <= room else f"{name[: room - 1].rstrip()}…") + ending


def check_offered(keep: Iterable[str], columns: list[str]) -> None:
    for name in keep:
        if position(name, columns) is None:
            listed = f"Its columns are: {', '.join(columns[:100])}." if columns else "It has none."
            raise UnknownLayout(f"It has no column “{name}” to keep. {listed}", columns, [])


def kept_values(cells: Iterable[tuple[str, str]], findings: Findings) -> dict[str, str]:
    """`Record.extra`, from pairs of a column's name and its cell."""
    extra = {}
    for name, cell in cells:
        if value := values.clean(cell).strip():
            if len(value) > MAX_COLUMN_VALUE_LENGTH:
                findings.caveats[Caveat.LONG_VALUE] += 1
            extra[values.clean(name)] = value[:MAX_COLUMN_VALUE_LENGTH]
    if cause := _past_limits(extra):
        raise BadRecord(cause)
    if len(findings.kept) < MAX_COLUMNS:
        findings.kept |= dict.fromkeys(extra)
    return extra


def _past_limits(names: Collection[str]) -> str | None:
    if len(names) > MAX_KEPT_COLUMNS:
        return f"at most {MAX_KEPT_COLUMNS} columns can be kept"
    if not all(0 < len(name) <= MAX_COLUMN_NAME_LENGTH for name in names):
        return f"a kept column's name has 1 to {MAX_COLUMN_NAME_LENGTH} characters"
    return None


class OwnColumns:
    """`unused` are the positions of the columns that no field takes."""

    def __init__(
        self,
        columns: Sequence[str],
        unused: Iterable[int],
        keep: Iterable[str],
        findings: Findings,
        exported: Mapping[str, int] | None = None,
    ) -> None:
        names = distinct_names(columns)
        places = (position(name, [*names, *columns]) for name in keep)
        chosen = (at % len(names) for at in places if at is not None)
        self.kept = {names[at]: at for at in chosen} | dict(exported or {})
        if cause := _past_limits(self.kept):
            raise FormatError(f"Its columns cannot be kept: {cause}.")
        self.left_out = {names[at]: at for at in unused if at not in self.kept.values()}
        self.to_sample = SAMPLED_POSTS
        self.findings = findings
        findings.offered |= dict.fromkeys([*columns, *names, *self.kept])
        findings.kept |= dict.fromkeys(self.kept)

    @property
    def wants_rows(self) -> bool:
        return bool(self.kept or (self.to_sample and self.left_out))

    def take(self, row: Sequence[str]) -> dict[str, str]:
        """The kept values of a post's row."""
        if self.to_sample:
            self.to_sample -= 1
            self._sample(row)
        return kept_values(((name, row[at]) for name, at in self.kept.items()), self.findings)

    def _sample(self, row: Sequence[str]) -> None:
        for name, at in self.left_out.items():
            samples = self.findings.left_out.setdefault(name, [])
            if len(samples) < SAMPLES:
                value = " ".join(values.clean(row[at][:SAMPLE_LENGTH]).split())
                if value and value not in samples:
                    samples.append(value)
