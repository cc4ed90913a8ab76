"""What the rules for high air and for limits have in common. No I/O."""

from typing import NamedTuple

import numpy as np

from breathzone.alerts.schemas import Outcome
from breathzone.kit.arrays import Ints, Mask
from breathzone.kit.times import DAY_MINUTES

# Episodes that ended longer ago than this are neither recorded nor corrected.
RECORD_MINUTES = 7 * DAY_MINUTES
# After this many minutes without a value, nothing is known of the air.
NO_DATA_MINUTES = 60
# Every opening and closing is confirmed within this long, so a changed minute cannot alter an earlier one.
CONFIRMED_WITHIN_MINUTES = 135


class Episode(NamedTuple):
    """`closed` and `outcome` are None while it lasts."""

    opened: int
    closed: int | None
    outcome: Outcome | None
    level: int
    peak: float


def open_stretches(opens: Mask, closes: Mask, is_first: Mask) -> tuple[Ints, Ints]:
    """Return the first and the last index of each stretch in which the latest thing to happen was an opening.

    The masks hold several sequences end to end, and `is_first` marks where each begins.
    """
    latest = np.maximum.accumulate(np.arange(len(opens)) * (opens | closes | is_first))
    is_open = opens[latest]
    goes_on = is_open & np.roll(is_open, 1) & ~is_first
    return np.flatnonzero(is_open & ~goes_on), np.flatnonzero(is_open & ~np.roll(goes_on, -1))
