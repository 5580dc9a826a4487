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
    r"|\d{1,3}(?:\.\d{1,3}){3} \S+ \S+ \["
)
CODE_LINE = re.compile(
    r"""^\s*(?:[\[\]{}()][\s\[\]{}(),;]*$|["'][\w$@.-]+["']\s*:|(?:var|let|const)\s+[\w$]+\s*=|//)"""
    r"""|[{\[]\s*u?["'][\w$@.-]+["']\s*:|(?:\)\s*\{|\w\)+;|=\s*[\[{])\s*$|^\s+\w+: .*,$"""
    r"|^\w+\(\w+=.*\)$|^\s*\{\s*\w+:\s.*\},?$"
)
ADDRESS = re.compile(r"\w+://\S+")
NODE = r"@?[\w.-]++"
WEIGHTS = r"(?:[\s,;|]++[\d.]++)*+(?:\s*+\{.*\})?"
EDGE = re.compile(rf"({NODE})(?:\s*+(?:[,;|]|--?>?)\s*+|\s++)({NODE}){WEIGHTS}", re.ASCII)
NO_WORD = re.compile(r"[@_\d]")


def refuse_other_content(lines: Sequence[str]) -> None:
    """Raise if most of a file's first lines are something else than what people post."""
    lines = [line[:500] for line in lines]

    def most(looks: Callable[[str], object]) -> bool:
        return kinds.mostly(looks, lines, 0.51)

    if lines and lines[0].lower().startswith(MARKUP):
        raise FormatError("It is a web page or a document, not a file of posts.")
    if most(kinds.is_bare_id):
        raise FormatError(IDS_ONLY)
    if most(CODE_LINE.search):
        raise FormatError("It is JavaScript or other code, or JSON in a form that cannot be read.")
    if most(LOG_LINE.match):
        raise FormatError(A_LOG)
    if most(ADDRESS.fullmatch):
        raise FormatError("It is a list of addresses, not a file of posts.")
    if len(lines) > 2 and most(lambda line: kinds.HANDLE.fullmatch(line.strip().lstrip("#"))):
        raise FormatError("It is a list of accounts or of keywords, not a file of posts.")
    if len(lines) > 2 and _are_edges(lines):
        raise FormatError("It is a list of links between accounts, not a file of posts.")


def _are_edges(lines: Sequence[str]) -> bool:
    """Pairs of names. Unlike two-word texts, they are no words, or turn up on both sides."""
    pairs = [match.groups() for line in lines if (match := EDGE.fullmatch(line.strip()))]
    if len(pairs) < 0.75 * len(lines):
        return False
    sources, targets = zip(*pairs, strict=True)
    no_words = all(kinds.mostly(NO_WORD.search, side, 0.5) for side in (sources, targets))
    return no_words or not set(sources).isdisjoint(targets)
