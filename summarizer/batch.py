"""Many packed tweets, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import SCRAMBLE, Bools, Hashes, Ints, ranges
from summarizer.chunks import TOKEN
from summarizer.packing import HEADER

_HEADER_CELLS = HEADER.itemsize // TOKEN.itemsize


@dataclass(frozen=True)
class Batch:
    """A header for each tweet, and where its tokens lie in a buffer that all of them share."""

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
        headers = np.ndarray(places, f"V{HEADER.itemsize}", buffer, strides=TOKEN.itemsize)
        return cls(
            headers[starts].view(HEADER), cells, starts + _HEADER_CELLS, sizes - _HEADER_CELLS
        )

    def __len__(self) -> int:
        return len(self.headers)

    def take(self, rows: Ints) -> Self:
        return type(self)(
            self.headers.take(rows), self.cells, self.offsets[rows], self.lengths[rows]
        )

    def flagged(self, flag: int) -> Bools:
        return (self.headers["flags"] & flag).astype(bool)

    @cached_property
    def tokens(self) -> NDArray[np.void]:
        """Every tweet's tokens, end to end."""
        return self.cells.take(ranges(self.offsets, self.lengths))

    @cached_property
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
        keys = self.token_keys()
        keys += ranges(np.zeros_like(self.lengths), self.lengths).view(np.uint64) << 32
        keys ^= keys >> 29
        keys *= SCRAMBLE
        keys ^= keys >> 32
        sums = np.zeros(len(keys) + 1, dtype=np.uint64)
        keys.cumsum(out=sums[1:])
        return sums

    def text_keys(self) -> Hashes:
        """A hash of each tweet's normalized text."""
        sums, ends = self.running_keys(), self.lengths.cumsum()
        return sums[ends] - sums[ends - self.lengths]
