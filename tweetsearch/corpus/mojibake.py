"""Repair text that a program read in the wrong encoding, such as `cafÃ©`."""

import re

import ftfy

# A garbled letter is two or more of a code page's characters, of which the second may have become
# a space or a question mark, or it is a control. ftfy takes ten times as long to see none.
SIGN = re.compile(r"[\x80-\u25ff](?:[^\0-\x7f]|(?<=[\xc0-\u04ff])[ ?]|(?<=[\x80-\x9f]))")


def repair(text: str) -> str:
    return ftfy.fix_encoding(text) if not text.isascii() and SIGN.search(text) else text
