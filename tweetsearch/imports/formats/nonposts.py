"""Name what a file holds when that is not posts, so that it is never stored as their texts."""

import re
from collections.abc import Callable, Sequence

from tweetsearch.imports.formats.cleaning import kinds
from tweetsearch.imports.formats.outcomes import FormatError

IDS_ONLY = (
    "It holds tweet ids but no text. The tweets have to be fetched (“hydrated”) with a tool "
    "such as twarc before they can be loaded."
)
A_LOG = "It is a program's log, not a file of posts."
MARKUP = ("<?xml", "<!doctype", "<html", "{\\rtf")
LOG_LEVEL = re.compile(r"TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|FATAL")
LOG_LINE = re.compile(
    rf"(?:\W?\d[\d/.:,TZ +-]{{7,}}\W*(?:[\w.]+\W+){{0,2}}|\W?)(?:{LOG_LEVEL.pattern})\b"
    r"|\d{1,3}(?:\.\d{1,3}){3} \S+ \S+ \[|\w{3} +\d+ [\d:]{8} \S+ \S+: "
)
CODE_LINE = re.compile(
    r"""^\s*(?:[\[\]{}()][\s\[\]{}(),;]*$|["'][\w$@.-]+["']\s*:|(?:var|let|const)\s+[\w$]+\s*=|//)"""
    r"""|[{\[]\s*u?["'][\w$@.-]+["']\s*:|(?:\)\s*\{|\w\)+;|=\s*[\[{])\s*$|^\s+\w+: .*,$"""
    r"|^[\w.]+[({]\w+=(?:.*[)}]$|.*, \w+=)|^\s*\{\s*\w+:\s.*\},?$"
)
# An id, or a time to the second, and then the rest of a record.
STAMPED = re.compile(r"\W?(?:\d{15,19}|\d[\d/.-]{7,9}[T ]\d\d:\d\d:\d\d)\S*\s")
NUMBERS = re.compile(r"(?:[\d.-]++[\s,;|]++){2,}\w*\s*")
ADDRESS = re.compile(r"\w+://\S+")
NAMED_ACCOUNT = re.compile(r"(?:[^@\s]+ ){1,3}\(@\w+\)\s*")
NODE = r"@?[\w.-]++"
WEIGHTS = r"(?:[\s,;|]++[\d.]++)*+(?:\s*+\{.*\})?"
EDGE = re.compile(rf"({NODE})(?:\s*+(?:[,;|]|--?>?)\s*+|\s++)({NODE}){WEIGHTS}", re.ASCII)
NO_WORD = re.compile(r"[@_\d]")
OTHER_LINES: list[tuple[Callable[[str], object], str]] = [
    (kinds.is_bare_id, IDS_ONLY),
    (CODE_LINE.search, "It is JavaScript or other code, or JSON in a form that cannot be read."),
    (LOG_LINE.match, A_LOG),
    (NUMBERS.fullmatch, "It holds rows of numbers, not posts."),
    (
        STAMPED.match,
        "Its lines begin with an id or a time, as in a log. If they are tweets, save them as "
        "CSV or JSON, or put tabs between their fields.",
    ),
    (ADDRESS.fullmatch, "It is a list of addresses, not a file of posts."),
]


def refuse_other_content(lines: Sequence[str]) -> None:
    """Raise if most of a file's first lines are something else than what people post."""
    lines = [line[:500] for line in lines]
    if lines and lines[0].lower().startswith(MARKUP):
        raise FormatError("It is a web page or a document, not a file of posts.")
    for looks, cause in OTHER_LINES:
        if kinds.mostly(looks, lines, 0.51):
            raise FormatError(cause)
    if len(lines) > 2 and kinds.mostly(_is_account_or_keyword, lines, 0.51):
        raise FormatError("It is a list of accounts or of keywords, not a file of posts.")
    if len(lines) > 2 and _are_edges(lines):
        raise FormatError("It is a list of links between accounts, not a file of posts.")


def _is_account_or_keyword(line: str) -> bool:
    return bool(kinds.HANDLE.fullmatch(line.strip().lstrip("#")) or NAMED_ACCOUNT.fullmatch(line))


def _are_edges(lines: Sequence[str]) -> bool:
    """Pairs of names. Unlike two-word texts, they are no words, or turn up on both sides."""
    pairs = [match.groups() for line in lines if (match := EDGE.fullmatch(line.strip()))]
    if len(pairs) < 0.75 * len(lines):
        return False
    sources, targets = zip(*pairs, strict=True)
    no_words = all(kinds.mostly(NO_WORD.search, side, 0.5) for side in (sources, targets))
    return no_words or not set(sources).isdisjoint(targets)
