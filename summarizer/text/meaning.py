"""What words mean, as static vectors: WordLlama's table, which has a row for each piece of a word.

A text's vector is the sum of its pieces' rows, so a packed tweet needs only the rows' numbers.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.metadata import distribution

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import CompiledTokenizer, Tokenizer

from summarizer.arrays import Ints, Matrix
from summarizer.text.words import parts, plain_case

PIECE = np.dtype("<u2")
LINE_END = 0
"""The number of the piece for unknown text, which no word needs: any byte has a piece."""
LONGEST_WORD = 40

_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")


def pieces(tokens: Iterable[str]) -> NDArray[np.uint16]:
    """The pieces of some tokens, end to end. Links, names and emoji have none."""
    return np.frombuffer(b"".join(map(_pieces_of, tokens)), PIECE)


def embed(pieces: NDArray[np.uint16], lengths: Ints) -> Matrix:
    """A vector for each run of pieces: their sum, which is zero for an empty run."""
    bounds = np.append(0, lengths.cumsum())
    shape = len(lengths), len(_table())
    sums: Matrix = csr_array((np.ones(len(pieces), np.float32), pieces, bounds), shape) @ _table()
    return sums


def embed_words(words: Iterable[str]) -> Matrix:
    """A vector for each word."""
    found = [_pieces_of(word) for word in words]
    lengths = np.fromiter(map(len, found), np.intp, len(found)) // PIECE.itemsize
    return embed(np.frombuffer(b"".join(found), PIECE), lengths)


@lru_cache(maxsize=2**18)
def _pieces_of(token: str) -> bytes:
    kind, _ = parts(token)[0]
    if kind == "line_end":
        return np.array([LINE_END], PIECE).tobytes()
    if kind not in ("word", "hashtag"):
        return b""
    word = _CAPITAL.sub(" ", token) if kind == "hashtag" else token
    spelt = plain_case(word)[:LONGEST_WORD]
    return np.array(_tokenizer().encode(spelt, add_special_tokens=False).ids, PIECE).tobytes()


@cache
def _tokenizer() -> CompiledTokenizer:
    return Tokenizer.from_file(_packaged("tokenizers/l2_supercat_tokenizer_config.json")).compile()


@cache
def _table() -> Matrix:
    weights = load_file(_packaged("weights/l2_supercat_256.safetensors"))
    return weights["embedding.weight"].astype(np.float32)


def _packaged(name: str) -> str:
    """The files are read directly, since WordLlama's own loader fails with tokenizers 1.0."""
    return str(distribution("wordllama").locate_file(f"wordllama/{name}"))
