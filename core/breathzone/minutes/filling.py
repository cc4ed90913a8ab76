"""Which minutes without a reading repeat the last minute that had one."""

import numpy as np
from numpy.typing import NDArray

from breathzone.kit.arrays import Ints, Mask

MAX_BRIDGED_MINUTES = 10
MAX_HOLD_MINUTES = 60


def hold_minutes(interval_s: int | None) -> int:
    """Return how many minutes a reading stands for, its own included, or 0 if the interval is not known."""
    return -(-(interval_s or 0) // 60)


def source_minutes(observed: Mask, holds: NDArray[np.integer] | int = 0) -> Ints:
    """Return, for each minute on the last axis, the index of the minute whose value it takes, or -1 for a gap.

    `holds` is each observed minute's `hold_minutes`.
    """
    length = observed.shape[-1]
    index = np.arange(length)
    previous = np.maximum.accumulate(np.where(observed, index, -1), axis=-1)
    never = length + MAX_BRIDGED_MINUTES
    following = np.minimum.accumulate(np.where(observed, index, never)[..., ::-1], axis=-1)[..., ::-1]
    hold = np.take_along_axis(np.broadcast_to(holds, observed.shape), previous, axis=-1)
    carried = np.where(hold > 0, index - previous < hold, following - previous <= MAX_BRIDGED_MINUTES)
    return np.where(carried, previous, -1)
