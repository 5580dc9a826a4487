"""Many packed tweets, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import SCRAMBLE, Bools, Hashes, Ints, Matrix, ranges
from summarizer.pile.packing import FOOTER, HEADER, Flag
from summarizer.text import ACCOUNT, LINK
from summarizer.text.analysis import TOKEN, stem_key
from summarizer.text.languages import ENGLISH
from summarizer.text.meaning import PIECE, embed

_FOREIGN = "these bytes were not made by pack()"
_HEADER_CELLS = HEADER.itemsize // TOKEN.itemsize
_FOOTER_CELLS = FOOTER.itemsize // TOKEN.itemsize
_PIECES_IN_A_CELL = TOKEN.itemsize // PIECE.itemsize


class Words(NamedTuple):
    """Many tweets' words in order, end to end. Links and names are left out."""

    stems: NDArray[np.uint32]
    rows: NDArray[np.uint32]
    is_stop: Bools
    """Whether it is a stop word or an emoji, and so no content word."""


@dataclass(frozen=True)
class Batch:
    """A header and a footer for each tweet, and where the rest of it lies in a shared buffer."""

    headers: NDArray[np.void]
    cells: NDArray[np.void]
    offsets: Ints
    lengths: Ints
    footers: NDArray[np.void]
    """All zeros for a tweet that was packed without one."""

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Self:
        sizes = np.fromiter(map(len, packed), dtype=np.intp, count=len(packed))
        if (sizes < HEADER.itemsize).any() or (sizes % TOKEN.itemsize).any():
            raise ValueError(_FOREIGN)
        buffer = b"".join(packed)
        sizes //= TOKEN.itemsize
        ends = sizes.cumsum()
        headers = _records(buffer, HEADER, ends - sizes)
        has_footer = (headers["flags"] & Flag.FOOTER) > 0
        footers = _records(buffer, FOOTER, ends - _FOOTER_CELLS)
        footers[~has_footer] = np.zeros(1, FOOTER)
        lengths = sizes - _HEADER_CELLS - _FOOTER_CELLS * has_footer - _further_cells(footers)
        if (lengths < 0).any():
            raise ValueError(_FOREIGN)
        offsets = ends - sizes + _HEADER_CELLS
        return cls(headers, np.frombuffer(buffer, TOKEN), offsets, lengths, footers)

    def __len__(self) -> int:
        return len(self.headers)

    def take(self, rows: Ints) -> Self:
        places = self.offsets[rows], self.lengths[rows]
        return type(self)(self.headers.take(rows), self.cells, *places, self.footers.take(rows))

    def words(self) -> Words:
        """As each tweet's own language has them."""
        own = self.footers["own_tokens"].astype(np.intp)
        lengths = np.where(own, own, self.lengths)
        tokens = self.cells.take(ranges(self.offsets + self.lengths * (own > 0), lengths))
        stems, rows = tokens["stem"], np.repeat(np.arange(len(self), dtype=np.uint32), lengths)
        is_word = (stems != stem_key(LINK)) & (stems != stem_key(ACCOUNT))
        return Words(stems[is_word], rows[is_word], tokens["form"][is_word] == 0)

    def embeddings(self, basis: Matrix | None = None) -> Matrix:
        """The sum of each tweet's word vectors. It is zero for a tweet packed by version 1."""
        starts = (self.offsets + self.lengths + self.footers["own_tokens"]) * _PIECES_IN_A_CELL
        counts = self.footers["pieces"].astype(np.intp)
        return embed(self.cells.view(PIECE)[ranges(starts, counts)], counts, basis)

    @property
    def checksums(self) -> NDArray[np.uint32]:
        """Of each exact text after any "RT @name:", to break ties by. They are 0 for version 1."""
        return self.footers["checksum"]

    @cached_property
    def is_foreign(self) -> Bools:
        """Which tweets are in a language that the English word lists cannot judge."""
        languages = self.footers["language"]
        is_foreign: Bools = (languages != b"") & (languages != ENGLISH.encode())
        return is_foreign

    def flagged(self, flag: int) -> Bools:
        return (self.headers["flags"] & flag).astype(bool)

    @cached_property
    def tokens(self) -> NDArray[np.void]:
        """Every tweet's tokens, end to end."""
        return self.cells.take(ranges(self.offsets, self.lengths))

    @cached_property
    def starts(self) -> Ints:
        """Where each tweet begins in `tokens`."""
        return self.lengths.cumsum() - self.lengths

    @property
    def rows(self) -> NDArray[np.uint32]:
        """The tweet that each of `tokens` belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.uint32), self.lengths)

    def token_keys(self) -> Hashes:
        """A hash of each of `tokens`."""
        keys = self.tokens["stem"].astype(np.uint64)
        keys <<= 16
        keys |= self.tokens["form"]
        keys *= SCRAMBLE
        return keys

    def running_keys(self) -> Hashes:
        """Running sums: entry j less entry i is a hash of tokens i to j, if a tweet starts at i."""
        sums = np.zeros(len(self.tokens) + 1, dtype=np.uint64)
        keys = sums[1:]
        keys += ranges(np.zeros_like(self.lengths), self.lengths).view(np.uint64)
        keys += self.token_keys()
        keys *= SCRAMBLE
        keys ^= keys >> 32  # Without this step, the sum would not depend on the tokens' order.
        keys *= SCRAMBLE
        keys.cumsum(out=keys)
        return sums

    def text_keys(self) -> Hashes:
        """A hash of each tweet's normalized text."""
        sums = self.running_keys()
        keys: Hashes = sums[self.starts + self.lengths] - sums[self.starts]
        return keys


def _records(buffer: bytes, dtype: np.dtype[np.void], cells: Ints) -> NDArray[np.void]:
    """The record that starts at each of some cells."""
    places = max(0, (len(buffer) - dtype.itemsize) // TOKEN.itemsize + 1)
    windows = np.ndarray(places, f"V{dtype.itemsize}", buffer, strides=TOKEN.itemsize)
    return windows[cells].view(dtype)


def _further_cells(footers: NDArray[np.void]) -> Ints:
    """How many cells lie between each tweet's tokens and its footer."""
    pieces = footers["pieces"].astype(np.intp)
    cells: Ints = footers["own_tokens"] + (pieces + _PIECES_IN_A_CELL - 1) // _PIECES_IN_A_CELL
    return cells
