"""Find the rises above a wearer's own background in their minute means. No I/O."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from breathzone.kit.arrays import Doubles, Floats
from breathzone.kit.times import HOUR_MINUTES

BACKGROUND_HOURS = 6  # On each side.
BACKGROUND_QUANTILE = 0.2
# A peak rises by at least this and by as much as the background, and adds at least this sum over its minutes.
MIN_RISE_UGM3 = 10
MIN_EXCESS_UGM3_MINUTES = 100
# The air counts as raised above this and this share of the background, and a peak ends below this share of its height.
_RAISED_UGM3 = 2
_RAISED_SHARE = 0.3
_TAIL_SHARE = 0.05
# It starts where the climb to this share of its height began, and not with a low shoulder hours before.
_ONSET_SHARE = 0.2
# Dips and gaps up to this long do not end a peak, and tops this close are one.
_MAX_BREAK_MINUTES = 10
_MIN_APART_MINUTES = 30
# A half-life is fitted between these shares of the height, where the source is off and the noise is small.
_DECAY_SHARES = 0.8, 0.15
_MIN_DECAY_MINUTES = 8
_MIN_DECAY_R2 = 0.9


class Rise(NamedTuple):
    """`start`, `end` and `top` are indices. `excess` is each minute's level above the background, 0 in a gap."""

    start: int
    end: int
    top: int
    background: float
    excess: Doubles
    half_life_minutes: float | None


def find_rises(means: Floats) -> list[Rise]:
    """Take whole hours of minutes, with NaN for gaps."""
    if not np.isfinite(means).any():
        return []
    background = background_of(means)
    excess = means - background
    needed = np.maximum(MIN_RISE_UGM3, background)
    raised = np.flatnonzero(excess > np.maximum(_RAISED_UGM3, _RAISED_SHARE * background))
    rises = []
    for run in np.split(raised, np.flatnonzero(np.diff(raised) > _MAX_BREAK_MINUTES + 1) + 1):
        if not (excess[run] >= needed[run]).any():
            continue
        for first, stop in pairwise([*_valleys(run.tolist(), excess[run].tolist(), float(needed[run[0]])), len(run)]):
            own = run[first:stop]
            top = int(own[means[own].argmax()])
            start = int(own[(excess[own] >= _ONSET_SHARE * excess[top]).argmax()])
            while start > own[0] and excess[start - 1] < excess[start]:
                start -= 1
            end = int(own[excess[own] >= _TAIL_SHARE * excess[top]][-1]) + 1
            above = np.fmax(excess[start:end], 0)
            if excess[top] >= needed[top] and above.sum() >= MIN_EXCESS_UGM3_MINUTES:
                rises.append(Rise(start, end, top, float(background[top]), above, half_life(excess[top:end])))
    return rises


def background_of(means: Floats) -> Doubles:
    """Return for each minute a low quantile of the hours around it, which follows the weather and not a meal."""
    reach = BACKGROUND_HOURS * HOUR_MINUTES
    windows = np.sort(sliding_window_view(np.pad(means, reach, constant_values=np.nan), 2 * reach)[::HOUR_MINUTES])
    counts = np.isfinite(windows).sum(axis=1)
    hours = np.flatnonzero(counts)
    lows = windows[hours, (counts[hours] * BACKGROUND_QUANTILE).astype(np.int64)]
    background: Doubles = np.interp(np.arange(len(means)), hours * HOUR_MINUTES, lows)
    return background


def half_life(falling: Doubles) -> float | None:
    """Fit an exponential to the excess from a peak's top on. Return None unless it halves, and does so smoothly."""
    highest_after = np.fmax.accumulate(falling[::-1])[::-1] / falling[0]
    minutes = np.flatnonzero((highest_after <= _DECAY_SHARES[0]) & (highest_after >= _DECAY_SHARES[1]) & (falling > 0))
    if len(minutes) < _MIN_DECAY_MINUTES or not np.ptp(logs := np.log2(falling[minutes])):
        return None
    (minutes_variance, covariance), (_, logs_variance) = np.cov(minutes, logs).tolist()
    halvings_a_minute = -covariance / minutes_variance
    is_smooth = covariance**2 >= _MIN_DECAY_R2 * minutes_variance * logs_variance
    # A slow device's held minutes are steps, and two of those fit any curve.
    is_seen = halvings_a_minute * np.ptp(minutes) >= 1 and len(np.unique(logs)) > 3
    return round(1 / halvings_a_minute, 1) if is_smooth and is_seen else None


def _valleys(minutes: list[int], excesses: list[float], needed: float) -> Iterator[int]:
    """Yield where each peak of a raised run begins: the air fell to half of one top, and then doubled again."""
    yield 0
    top, top_minute, low, low_place = 0.0, 0, math.inf, 0
    for place, (minute, excess) in enumerate(zip(minutes, excesses, strict=True)):
        is_new_rise = low <= top / 2 and excess >= low + max(low, needed)
        if is_new_rise and minute - top_minute >= _MIN_APART_MINUTES:
            yield low_place + 1
            top = 0
        if excess > top or is_new_rise:
            top, top_minute, low = max(top, excess), minute, math.inf
        elif excess <= low:
            low, low_place = excess, place
