"""Names for the NumPy array types that the maths passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Records = NDArray[np.void]


def run_starts(*keys: Ints) -> Ints:
    """Return the index at which each run of equal keys begins."""
    changed = np.zeros(len(keys[0]), np.bool_)
    changed[:1] = True
    for key in keys:
        changed[1:] |= key[1:] != key[:-1]
    return changed.nonzero()[0]


def run_lengths(starts: Ints, total: int) -> Ints:
    return np.concatenate((starts[1:], [total]))[: len(starts)] - starts
