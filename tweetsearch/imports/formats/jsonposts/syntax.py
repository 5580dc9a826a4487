"""Tell JSON from other text by how it begins."""

import re

# JavaScript that only gives a name to JSON, as Twitter's archives do.
ASSIGNMENT = r"(?:(?:var|let|const)\s+[\w$]+|[\w$]+(?:\.[\w$]+)+)\s*=\s*(?=\[)"
OBJECT_LINE = re.compile(r'\{\s*"[^"]+"\s*:.*\}\s*$')
# A logger's prefix or an id, and then a post.
LOGGED_POST = re.compile(
    r"""(?:[^{\t]{0,200}\t){0,2}[^{\t"]{0,200}\{(?=.*["'](?:created_?[aA]t|data)["'])"""
    r"""(?=.*["'](?:full_text|text|content)\\?["']\s*:)\s*u?["']\w.*\}\W{0,6}[rn\\']{0,5}$"""
)
PYTHON = re.compile(r"\[?\s*\{\s*u?'")
DOCUMENT = re.compile(
    ASSIGNMENT
    + r"""| \[ \s* (?: [\[{"\]] | \d+\s*, | \Z )  # a list, not "[breaking] ..."
          | \{ \s* (?: u?["'] | \} | \Z )         # an object, perhaps as Python prints it
          | "\{\\"                              # an object encoded twice""",
    re.VERBOSE,
)
PREAMBLE = re.compile(r"\A(?:(?://|# |```).*\n\s*)+")  # reported as bad lines, not read as tweets


def looks_like_json(head: str) -> bool:
    return bool(DOCUMENT.match(PREAMBLE.sub("", head))) or has_object_lines(head)


def has_object_lines(head: str) -> bool:
    lines = head.split("\n", 20)[:20]
    return any(OBJECT_LINE.match(line) for line in lines) or (
        not DOCUMENT.match(PREAMBLE.sub("", head)) and any(map(LOGGED_POST.match, lines))
    )
