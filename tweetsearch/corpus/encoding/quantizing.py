"""Store a vector in four bits for each dimension. Its cosine with the original is about 0.994.

Some models put much of a vector's length into a few dimensions. The discrete cosine transform
spreads it over all of them, so that one scale fits. It is a rotation, which changes no cosine, so
it is never undone.
"""

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Matrix

STEP = 0.335
"""In standard deviations: the best step for 16 even levels of a normal variable (Max, 1960)."""

_LEVELS = np.arange(16, dtype=np.float32) - 7.5
_PAIRS = np.stack([_LEVELS.repeat(16), np.tile(_LEVELS, 16)], axis=1)


def quantized(vectors: Matrix) -> NDArray[np.uint8]:
    """Of vectors of length 1."""
    from scipy.fft import dct  # It is slow to import, and only workers need it.

    width = vectors.shape[1] + vectors.shape[1] % 2
    deviations = dct(vectors, n=width, norm="ortho") * np.sqrt(width)
    levels = np.floor(deviations / STEP + 8).clip(0, 15).astype(np.uint8)
    codes: NDArray[np.uint8] = levels[:, ::2] << 4 | levels[:, 1::2]
    return codes


def restored(codes: NDArray[np.uint8]) -> Matrix:
    """Vectors in the rotated directions, at no particular length."""
    return _PAIRS.take(codes, axis=0).reshape(len(codes), 2 * codes.shape[1])
