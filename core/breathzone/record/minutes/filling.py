"""Which minutes without a reading repeat the last minute that had one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from breathzone.kit.arrays import Ints, Mask
from breathzone.record.readings.screening import MAX_INTERVAL_S

MAX_BRIDGED_MINUTES = 10
MAX_HOLD_MINUTES = 60


def hold_minutes(intervals_s: Ints) -> Ints:
    """Return how many minutes a reading stands for, its own included, or 0 if the interval is not known."""
    # Past an hour, it marks a repeat and counts in minutes: see `blocks`.
    return np.where(intervals_s > MAX_INTERVAL_S, intervals_s - MAX_INTERVAL_S, -(-intervals_s // 60))


class Fills(NamedTuple):
    """In row `rows[i]`, the minute `targets[i]` repeats the minute `sources[i]`."""

    rows: Ints
    targets: Ints
    sources: Ints


def fills(observed: Mask, holds: NDArray[np.integer]) -> Fills:
    """Find the gaps to fill in [rows, minutes], given each observed minute's `hold_minutes`.

    It works gap by gap, since most rows have few.
    """
    length = observed.shape[1]
    padded = np.zeros((len(observed), length + 2), np.bool_)
    padded[:, 1:-1] = observed
    edge_rows, edges = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), length + 1)
    # Edges come in pairs: where a run of observed minutes starts, and where it has ended.
    rows, lasts = edge_rows[1::2], edges[1::2] - 1
    following = np.full(len(rows), length)
    following[:-1] = np.where(rows[1:] == rows[:-1], edges[2::2], length)
    gaps, hold = following - lasts - 1, holds[rows, lasts].astype(np.int64)
    is_bridged = (following < length) & (gaps < MAX_BRIDGED_MINUTES)
    counts = np.where(hold > 0, np.minimum(hold - 1, gaps), gaps * is_bridged)
    sources = lasts.repeat(counts)
    steps = np.arange(1, len(sources) + 1) - (counts.cumsum() - counts).repeat(counts)
    return Fills(rows.repeat(counts), sources + steps, sources)
