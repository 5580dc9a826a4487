"""Many packed tweets, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import SCRAMBLE, Bools, Hashes, Ints, ranges
from summarizer.pile.packing import HEADER
from summarizer.text.analysis import TOKEN

_HEADER_CELLS = HEADER.itemsize // TOKEN.itemsize


@dataclass(frozen=True)
class Batch:
    """A header for each tweet, and where its tokens lie in a buffer that batches may share."""

    headers: NDArray[np.void]
    cells: NDArray[np.void]
    offsets: Ints
    lengths: Ints

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Self:
        sizes = np.fromiter(map(len, packed), dtype=np.intp, count=len(packed))
        if (sizes < HEADER.itemsize).any() or (sizes % TOKEN.itemsize).any():
            raise ValueError("these bytes were not made by this version of pack()")
        buffer = b"".join(packed)
        sizes //= TOKEN.itemsize
        starts = sizes.cumsum() - sizes
        cells = np.frombuffer(buffer, TOKEN)
        # A header is a whole number of cells, so one may be read at any cell.
        places = max(0, len(cells) - _HEADER_CELLS + 1)
        windows = np.ndarray(places, f"V{HEADER.itemsize}", buffer, strides=TOKEN.itemsize)
        headers = windows[starts].view(HEADER)
        return cls(headers, cells, starts + _HEADER_CELLS, sizes - _HEADER_CELLS)

    def __len__(self) -> int:
        return len(self.headers)

    def take(self, rows: Ints) -> Self:
        headers = self.headers.take(rows)
        return type(self)(headers, self.cells, self.offsets[rows], self.lengths[rows])

    def compact(self) -> Self:
        """The same tweets in a buffer of their own, so that a shared one can be freed."""
        return type(self)(self.headers, self.tokens, self.starts, self.lengths)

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
