"""How long a wearer's limits can go unchecked. No I/O.

The minutes that will leave each window are known. So only the dose still to come decides whether it is exceeded.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE
from breathzone.alerts.exceedances import CLEAR_SHARE
from breathzone.kit.arrays import Doubles, Floats, Ints

# The newest minutes may still change, so no check rests on them.
UNSETTLED_MINUTES = 5
_ROUNDING_PM25 = 0.001


class WatchedLimit(NamedTuple):
    """One limit of one row, and whether it has an open episode."""

    row: int
    minutes: int
    pm25: float
    is_open: bool


def waits_and_headrooms(means: Floats, limits: Sequence[WatchedLimit], longest_minutes: Ints) -> tuple[Ints, Doubles]:
    """Return each row's wait and headroom. `means` end at the moment of the check.

    No episode opens or clears less than `wait` minutes later, as long as the unsettled minutes and those that follow
    sum to no more than the headroom.
    """
    rows, lengths, pm25, is_open = (np.array(column)[:, None] for column in zip(*limits, strict=True))
    ahead = np.arange(longest_minutes.max())
    # Counted backwards from the last settled minute.
    settled = means[:, -UNSETTLED_MINUTES - 1 :: -1]
    valued = np.isfinite(settled)
    kept = lengths - UNSETTLED_MINUTES - ahead  # [limits, ahead], the settled minutes that are still in the window
    last = np.maximum(kept - 1, 0)
    dose = np.where(valued, settled, 0).cumsum(axis=1, dtype=np.float64)[rows, last] * (kept > 0)
    fewest = valued.cumsum(axis=1, dtype=np.int32)[rows, last] * (kept > 0)
    most = fewest + lengths - np.maximum(kept, 0)

    # An exceeded window's dose is above the limit × its minutes with a value, or with low coverage × all its minutes.
    covered = MIN_COVERAGE * lengths
    to_exceed = (pm25 - _ROUNDING_PM25) * np.where(most < covered, lengths, np.maximum(fewest, covered)) - dose
    may_clear = dose <= (CLEAR_SHARE * pm25 + _ROUNDING_PM25) * np.where(fewest < covered, lengths, most)
    headrooms = np.full((len(means), len(ahead)), np.inf)
    np.minimum.at(headrooms, rows[:, 0], np.where(is_open, np.where(may_clear, -1, np.inf), to_exceed))
    headrooms = np.minimum.accumulate(headrooms, axis=1)

    # Waiting longer leaves less headroom. Stop at half.
    usable = (headrooms >= np.maximum(headrooms[:, :1] / 2, 0)) & (ahead < longest_minutes[:, None])
    waits = usable.sum(axis=1)
    return waits, headrooms[np.arange(len(means)), np.maximum(waits - 1, 0)]
