"""Array types, and operations on ragged arrays and hashes that need no Python loop."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint64]
Ints = NDArray[np.intp]
Matrix = NDArray[np.float32]

SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
"""Multiplying by this odd number spreads a value over the high bits, and loses nothing."""


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    positions: Ints = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to length 1, in place. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    matrix /= np.where(lengths > 0, lengths, 1)[:, None]
    return matrix


def scaled_to_unit(vectors: NDArray[Any]) -> Matrix:
    """A copy with `unit_rows`, from any finite scale, even one whose square is not finite."""
    largest = np.abs(vectors := vectors.astype(float)).max(axis=1, keepdims=True)
    return unit_rows((vectors / largest.clip(np.finfo(float).tiny)).astype(np.float32))


def as_vectors(values: ArrayLike, count: int, name: str) -> NDArray[Any]:
    """Check that a caller's values are `count` finite vectors. Messages call them `name`."""
    wanted = f"{name} must be an array of numbers with a row for each of the {count:,} tweets"
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{wanted}, and its rows must be of one length") from error
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{wanted}, not of {array.dtype} values")
    if (count or array.size) and (array.ndim != 2 or len(array) != count or not array.size):
        raise ValueError(f"{wanted}, but its shape is {array.shape}")
    if len(bad := np.nonzero(~np.isfinite(array))[0]):
        raise ValueError(f"{name} must be finite, but row {bad[0]} has a NaN or an infinity")
    return array


def run_starts(values: NDArray[Any]) -> Bools:
    """Where each run of equal values begins."""
    starts = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def find(wanted: Hashes, keys: Hashes) -> Ints:
    """The first position in `keys` of each wanted key, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = keys.argsort(kind="stable")
    found = order[keys[order].searchsorted(wanted).clip(max=len(keys) - 1)]
    return np.where(keys[found] == wanted, found, -1)


class Partition:
    """Rows grouped by equal keys."""

    def __init__(self, keys: Hashes) -> None:
        self._order = keys.argsort()
        is_first = run_starts(keys[self._order])
        self.keys: Hashes = keys[self._order[is_first]]
        """Each group's key."""
        self._bounds = np.append(np.flatnonzero(is_first), len(keys))
        self.labels: Ints = np.empty(len(keys), dtype=np.intp)
        """Each row's group, numbered from 0."""
        self.labels[self._order] = is_first.cumsum() - 1

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def sizes(self) -> Ints:
        """The size of each row's group."""
        return np.diff(self._bounds)[self.labels]

    def best_rows(self, *criteria: NDArray[Any]) -> Ints:
        """Each group's best row by the criteria in turn, highest first. Ties go to its first."""
        rows = self._order
        for criterion in *criteria, -np.arange(len(rows)):
            values, starts = criterion[rows], np.flatnonzero(run_starts(self.labels[rows]))
            rows = rows[values == np.maximum.reduceat(values, starts)[self.labels[rows]]]
        return rows

    def group_of(self, row: int) -> Ints:
        label = self.labels[row]
        return self._order[self._bounds[label] : self._bounds[label + 1]]
