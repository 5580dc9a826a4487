"""Many packed tweets, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import SCRAMBLE, Bools, Hashes, Ints, Matrix, ranges
from summarizer.pile.packing import FOOTER, HEADER, Flag
from summarizer.text.analysis import TOKEN
from summarizer.text.meaning import PIECE, embed

_FOREIGN = "these bytes were not made by pack()"
_HEADER_CELLS = HEADER.itemsize // TOKEN.itemsize
_PIECES_IN_A_CELL = TOKEN.itemsize // PIECE.itemsize


@dataclass(frozen=True)
class Batch:
    """A header for each tweet, and where its tokens and pieces lie in shared buffers."""

    headers: NDArray[np.void]
    cells: NDArray[np.void]
    offsets: Ints
    lengths: Ints
    pieces: NDArray[np.uint16]
    piece_offsets: Ints
    piece_counts: Ints

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Self:
        sizes = np.fromiter(map(len, packed), dtype=np.intp, count=len(packed))
        if (sizes < HEADER.itemsize).any() or (sizes % TOKEN.itemsize).any():
            raise ValueError(_FOREIGN)
        buffer = b"".join(packed)
        sizes //= TOKEN.itemsize
        starts = sizes.cumsum() - sizes
        cells = np.frombuffer(buffer, TOKEN)
        # A header is a whole number of cells, so one may be read at any cell.
        places = max(0, len(cells) - _HEADER_CELLS + 1)
        windows = np.ndarray(places, f"V{HEADER.itemsize}", buffer, strides=TOKEN.itemsize)
        headers = windows[starts].view(HEADER)
        has_footer = (headers["flags"] & Flag.FOOTER) > 0
        counts = (cells.view(FOOTER)["pieces"][starts + sizes - 1] * has_footer).astype(np.intp)
        offsets = starts + _HEADER_CELLS
        lengths = sizes - _HEADER_CELLS - has_footer + (-counts // _PIECES_IN_A_CELL)
        if (lengths < 0).any():
            raise ValueError(_FOREIGN)
        pieces = np.frombuffer(buffer, PIECE), (offsets + lengths) * _PIECES_IN_A_CELL, counts
        return cls(headers, cells, offsets, lengths, *pieces)

    def __len__(self) -> int:
        return len(self.headers)

    def take(self, rows: Ints) -> Self:
        tokens = self.cells, self.offsets[rows], self.lengths[rows]
        pieces = self.pieces, self.piece_offsets[rows], self.piece_counts[rows]
        return type(self)(self.headers.take(rows), *tokens, *pieces)

    def compact(self) -> Self:
        """The same tweets in a buffer of their own, so that a shared one can be freed."""
        counts = self.piece_counts
        pieces = self.pieces[ranges(self.piece_offsets, counts)], counts.cumsum() - counts, counts
        return type(self)(self.headers, self.tokens, self.starts, self.lengths, *pieces)

    def embeddings(self) -> Matrix:
        """The sum of each tweet's word vectors. It is zero for a tweet packed by version 1."""
        return embed(self.pieces[ranges(self.piece_offsets, self.piece_counts)], self.piece_counts)

    def flagged(self, flag: int) -> Bools:
        return (self.headers["flags"] & flag).astype(bool)

    @cached_property
    def tokens(self) -> NDArray[np.void]:
        """Every tweet's tokens, end to end."""
        if np.array_equal(self.offsets, self.starts):
            return self.cells[: self.lengths.sum()]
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
