"""What words mean, as static vectors: WordLlama's table, which has a row for each piece of a word.

A text's vector is the sum of its pieces' rows, so a packed tweet needs only the rows' numbers.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from summarizer.arrays import Ints, Matrix
from summarizer.text.caching import TokenCache
from summarizer.text.words import parts, plain_case

PIECE = np.dtype("<u2")
LINE_END = 0
"""The number of the piece for unknown text, which no word needs: any byte has a piece."""
LONGEST_WORD = 40
CACHE_SIZE = 300_000

_LINE_END = np.array([LINE_END], PIECE).tobytes()
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")


def pieces(tokens: list[str]) -> NDArray[np.uint16]:
    """The pieces of some tokens, end to end. Links, names and emoji have none."""
    return np.frombuffer(_CACHE.joined(tokens, CACHE_SIZE), PIECE)


def embed(pieces: NDArray[np.uint16], lengths: Ints, basis: Matrix | None = None) -> Matrix:
    """A vector for each run of pieces: their sum, which is zero for an empty run.

    With a `basis`, it is that sum times the basis, and as much cheaper as it is shorter.
    """
    table = _table() if basis is None else _projected_table(basis.astype(np.float32).tobytes())
    bounds = np.append(0, lengths.cumsum())
    shape = len(lengths), len(table)
    sums: Matrix = csr_array((np.ones(len(pieces), np.float32), pieces, bounds), shape) @ table
    return sums


def embed_words(words: Iterable[str]) -> Matrix:
    """A vector for each word."""
    found = pieces([token for word in words for token in (word, "\n")])
    lengths = np.diff(np.flatnonzero(found == LINE_END), prepend=-1) - 1
    return embed(found[found != LINE_END], lengths)


def _pieces_of(tokens: list[str]) -> list[bytes]:
    """No piece spans two words, so the tokenizer can read all at once, a line each."""
    spelt = list(map(_spelt, tokens))
    lines = "".join([f" {word}\n" if word else "\n" for word in spelt])
    # The tokenizer puts a space before the first line.
    encoding = _tokenizer().encode("\n" + lines, add_special_tokens=False)
    numbers = np.array(encoding.ids, PIECE)
    ends = PIECE.itemsize * np.flatnonzero(numbers == _tokenizer().token_to_id("<0x0A>"))
    found = numbers.tobytes()
    return [
        _LINE_END if token == "\n" else found[start + PIECE.itemsize : end]
        for token, (start, end) in zip(tokens, pairwise(ends.tolist()), strict=True)
    ]


def _spelt(token: str) -> str:
    """A token as the tokenizer should read it."""
    if token.isascii() and token.isalnum():
        return token[:LONGEST_WORD].lower()
    kind, _ = parts(token)[0]
    if kind not in ("word", "hashtag"):
        return ""
    return plain_case(_CAPITAL.sub(" ", token) if kind == "hashtag" else token)[:LONGEST_WORD]


_CACHE = TokenCache(_pieces_of)


@cache
def _tokenizer() -> Any:
    """From tokenizers 1.0 on, it must be compiled. transformers needs the line before that."""
    tokenizer = Tokenizer.from_file(_packaged("tokenizers/l2_supercat_tokenizer_config.json"))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


@cache
def _table() -> Matrix:
    weights = load_file(_packaged("weights/l2_supercat_256.safetensors"))
    return weights["embedding.weight"].astype(np.float32)


@lru_cache(maxsize=1)
def _projected_table(basis: bytes) -> Matrix:
    """A large pile is embedded in blocks, which all have one basis."""
    return _table() @ np.frombuffer(basis, np.float32).reshape(_table().shape[1], -1)


def _packaged(name: str) -> str:
    """The files are read directly, since WordLlama's own loader fails with tokenizers 1.0."""
    return str(distribution("wordllama").locate_file(f"wordllama/{name}"))
