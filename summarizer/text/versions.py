"""The versions of what the analysis takes from other packages."""

from binascii import crc32
from functools import cache
from importlib.metadata import version

PACKAGES = "pystemmer", "pyspellchecker", "stopwordsiso", "py3langid", "icu4py", "wordllama"
"""The stemmers, the dictionary, the stop words, the detector, the word breaks and the vectors."""


@cache
def fingerprint() -> str:
    """Eight characters that change when one of `PACKAGES` does, as packed tweets then may."""
    return f"{crc32(' '.join(map(version, PACKAGES)).encode()):08x}"
