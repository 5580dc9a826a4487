"""The text of a post that its server keeps as HTML."""

import html
import re

from tweetsearch.imports.formats.outcomes import BadRecord

# Servers rewrite a status into a few plain tags, so no HTML parser is needed.
BLOCK_EDGES = re.compile(
    r"(?:</?(?:p|div|[ou]l|li|blockquote|pre|h[1-6r]|d[ltd]|table|t[rdh])\b[^<>]*+>\s*+)++", re.I
)
LINE_BREAK = re.compile(r"<br\s?/?>", re.IGNORECASE)
TAG = re.compile(r"<[^<>]*>")


def from_html(content: str) -> str:
    lines = LINE_BREAK.sub("\n", BLOCK_EDGES.sub("\n", content))
    try:
        return html.unescape(TAG.sub("", lines)).strip()
    except ValueError:  # an entity with thousands of digits
        raise BadRecord("the text is not valid HTML") from None
