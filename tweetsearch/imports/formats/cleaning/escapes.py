"""Escapes that a program left in its texts. Only a whole file tells them from mere lookalikes."""

import ast
import html
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tweetsearch.corpus import mojibake
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.markup import from_html
from tweetsearch.imports.formats.outcomes import Caveat, Findings

# b'caf\xc3\xa9', with no escape that Python would warn of.
LITERAL = re.compile(r"""[bu](['"])(?:(?!\1)[^\\\n]|\\[\\'"nrtxuU])*+\1""")
# R writes <U+00E9> for a character, and a run such as <ed><U+00A0><U+00BD> for UTF-8's bytes.
R_ESCAPE = re.compile(
    r"(?P<bytes>(?:<[c-f][0-9a-f]>(?:<(?:[89ab][0-9a-f]|U\+00[89AB][0-9A-F])>)+)+)"
    r"|<U\+(?P<point>[0-9A-F]{4}|000[0-9A-F]{5})>"
)
R_LATIN = re.compile(r"<U\+00[C-F][0-9A-F]>")
ENTITY = re.compile(r"&#(?:\d{2,6}|x[0-9a-fA-F]{2,5});")
INLINE_TAG = re.compile(r"""<(?:a|span|img) [^<>]{0,2000}=["'][^<>]{0,2000}>|<br ?/?>""")
EMOJI = re.compile("[\u2600-\u27bf\U00010000-\U0010ffff]")

PATH = r"\b[A-Za-z]:\\\S*|(?<!\S)\\\\\w+\\\S*"
CODE_POINT = r"\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}"
BYTE = r"\\x[0-9a-fA-F]{2}"
CHARACTER = re.compile(f"{CODE_POINT}|{BYTE}")
IN_A_WORD = re.compile(rf"[^\W\d](?:{CODE_POINT}|{BYTE})|(?:{CODE_POINT}|{BYTE})[\w\\]")
LINE_BREAK = re.compile(r"""\\n[^\s"'`).,?]|[^\s"'`(]\\n(?:\s|$)""")
SURE_BREAK = re.compile(r"""[^\s"'`(]\\n(?:\\n|[A-Z#@]|http)""")
NO_ESCAPE = re.compile(r"\\(?![nrtuUx])[A-Za-z]")
BACKSLASHED = re.compile(
    rf"""{PATH}|(?P<bytes>(?:{BYTE})+)|(?P<points>(?:{CODE_POINT})+)|\\r\\n|\\[nrt\\'"/]"""
)
BREAKS = {r"\n": "\n", r"\r": "\n", r"\r\n": "\n"}
SHORT_ESCAPES = BREAKS | {r"\t": "\t"} | {f"\\{mark}": mark for mark in "\\'\"/"}

Decoder = Callable[[str], str]


class Escapes:
    """Weighs each kind of escape against the signs that the file writes such characters plainly."""

    def __init__(self) -> None:
        self.texts = 0
        self.seen: Counter[str] = Counter()

    def add(self, text: str) -> None:
        self.texts += 1
        seen = self.seen
        if "\n" in text:
            seen["real break"] += 1
        if not text.isascii():
            seen["beyond ASCII"] += 1
            seen["emoji"] += bool(EMOJI.search(text))
        if text.endswith(("'", '"')):
            seen["literal"] += bool(LITERAL.fullmatch(text))
        seen["HTML"] += text.startswith("<p>") and text.endswith("</p>")
        if "<" in text:
            seen["inline tag"] += bool(INLINE_TAG.search(text))
        if "&#" in text:
            seen["entity"] += len(ENTITY.findall(text))
        if "<" in text and R_ESCAPE.search(text):
            seen["R"] += 1
            seen["R, Latin"] += bool(R_LATIN.search(text))
        if "\\" in text:
            text = re.sub(PATH, "", text)
            # An escape that stands alone may be the subject of the text.
            seen["character"] += bool(CHARACTER.search(text)) + bool(IN_A_WORD.search(text))
            seen["break"] += bool(LINE_BREAK.search(text))
            seen["sure break"] += bool(SURE_BREAK.search(text))
            seen["no escape"] += bool(NO_ESCAPE.search(text))

    def decoders(self) -> list[Decoder]:
        """What to put each text through, in order."""
        seen = self.seen
        found: list[Decoder] = []
        if seen["literal"] > self.texts / 2:
            return [_from_literal]
        chance = 0 if seen["sure break"] else self.texts / 100
        if seen["character"] > 1 + 10 * seen["beyond ASCII"]:
            found.append(partial(BACKSLASHED.sub, _any_escape))
        elif seen["break"] > max(10 * seen["real break"], seen["no escape"], chance):
            found.append(partial(BACKSLASHED.sub, lambda match: BREAKS.get(match[0], match[0])))
        # R escapes only what the computer's code page lacks.
        if seen["R"] > seen["emoji"] + min(seen["R, Latin"], seen["beyond ASCII"]):
            found.append(partial(R_ESCAPE.sub, _r_escape))
        if self.are_paragraphs:
            found.append(_from_paragraphs)
        elif seen["entity"] > 1 + 10 * seen["beyond ASCII"]:
            found.append(partial(ENTITY.sub, lambda match: html.unescape(match[0])))
        return found

    @property
    def are_paragraphs(self) -> bool:
        return self.seen["HTML"] > self.texts / 2

    @property
    def have_inline_tags(self) -> bool:
        """HTML with no paragraphs, in which only a text with a link or a line break has tags."""
        return not self.are_paragraphs and self.seen["inline tag"] > max(1, self.texts / 10)


def repaired(text: str, findings: Findings, *, has_tags: bool = False) -> str:
    """The text without tags, and as it was before a program read it in the wrong encoding."""
    if (mended := mojibake.repair(text)) != text:
        findings.caveats[Caveat.GARBLED] += 1
        text = mended
    return _without_tags(text) if has_tags and INLINE_TAG.search(text) else text


def decoded(text: str, decoders: list[Decoder]) -> str:
    for decode in decoders:
        text = decode(text)
    return text


def _from_literal(text: str) -> str:
    if LITERAL.fullmatch(text):
        with suppress(SyntaxError, ValueError):
            value = ast.literal_eval(text)
            return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return text


def _from_paragraphs(text: str) -> str:
    return _without_tags(text) if "</" in text else text


def _without_tags(text: str) -> str:
    """With Twitter's entities, which every table's text is relieved of later."""
    return from_html(text).replace("&", "&amp;")


def _any_escape(match: re.Match[str]) -> str:
    if match["bytes"]:
        with suppress(UnicodeError):
            return bytes.fromhex(match[0].replace("\\x", "")).decode()
    if match["bytes"] or match["points"]:
        return values.clean(match[0].encode().decode("unicode_escape"))
    return SHORT_ESCAPES.get(match[0], match[0])


def _r_escape(match: re.Match[str]) -> str:
    if match["point"]:
        return chr(int(match["point"], 16))
    with suppress(UnicodeError):
        return bytes.fromhex(re.sub(r"U\+00|[<>]", "", match[0])).decode(errors="surrogatepass")
    return match[0]
