"""Tell JSON from other text by how it begins."""

import re

ASSIGNMENT = r"window\.YTD\.(\w+)\.part\d+\s*=\s*"
OBJECT_LINE = re.compile(r'\{\s*"[^"]+"\s*:.*\}\s*$')
DOCUMENT = re.compile(
    ASSIGNMENT
    + r"""| \[ \s* (?: [\[{"\]] | \d+\s*, | \Z )  # a list, not "[breaking] ..."
          | \{ \s* (?: ["'}] | \Z )             # an object; a Python one is reported as invalid
          | "\{\\"                              # an object encoded twice""",
    re.VERBOSE,
)
PREAMBLE = re.compile(r"\A(?:(?://|# |```).*\n\s*)+")  # reported as bad lines, not read as tweets


def looks_like_json(head: str) -> bool:
    return bool(DOCUMENT.match(PREAMBLE.sub("", head))) or has_object_lines(head)


def has_object_lines(head: str) -> bool:
    return any(OBJECT_LINE.match(line) for line in head.split("\n", 20)[:20])
