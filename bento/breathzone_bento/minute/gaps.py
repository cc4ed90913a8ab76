"""Make histories with gaps into unbroken ones, which is all that the network can read."""

from dataclasses import replace

import numpy as np

from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import HISTORY_MINUTES, MEANS_MINUTES
from breathzone.kit.arrays import Floats, Ints, Mask

# The air before a gap was another place's if its mean is this far above every minute since.
_ELSEWHERE_FACTOR = 2
_ELSEWHERE_MARGIN_UGM3 = 5
# A shorter gap may be a mere dropout, long after smoke has cleared. So the minute before it must be that high too.
_LONG_GAP_MINUTES = 15


def without_smoke_left_behind(histories: Histories) -> Histories:
    """Drop the minutes before a gap if the sensor came back on in far cleaner air, as at the end of a shift."""
    gaps = np.isnan(histories.medians)
    rows = np.flatnonzero(gaps.any(axis=1))
    medians, gaps = histories.medians[rows], gaps[rows]
    mean_before = np.nancumsum(medians, axis=1) / np.cumsum(~gaps, axis=1).clip(1)
    highest_since = np.fmax.accumulate(medians[:, ::-1], axis=1)[:, ::-1]
    smoky = _ELSEWHERE_FACTOR * highest_since + _ELSEWHERE_MARGIN_UGM3
    places = np.arange(HISTORY_MINUTES)
    minutes_off = places - np.maximum.accumulate(places * ~gaps, axis=1)
    ended_in_smoke = np.roll(medians, 1, axis=1) > smoky
    left = gaps & (mean_before > smoky) & (ended_in_smoke | (minutes_off >= _LONG_GAP_MINUTES))
    if not left.any():
        return histories
    dropped = np.zeros(histories.medians.shape, np.bool_)
    dropped[rows] = np.logical_or.accumulate(left[:, ::-1], axis=1)[:, ::-1]
    return replace(
        histories,
        medians=np.where(dropped, np.nan, histories.medians),
        means=np.where(dropped[:, -MEANS_MINUTES:], np.nan, histories.means),
    )


def close_gaps(medians: Floats, gaps: Mask) -> None:
    """Slide the known minutes together, in place, and mirror them into the past, which keeps their level and noise."""
    rows = np.flatnonzero(gaps.any(axis=1))
    known = ~gaps[rows]
    counts = known.sum(axis=1)
    medians[rows] = medians[rows][known][(np.cumsum(counts) - 1)[:, None] - _MIRRORED_AGES[counts]]


def _mirrored_ages() -> Ints:
    """Return, for each count of known minutes, how far back among them each place of a history looks."""
    period = 2 * np.arange(HISTORY_MINUTES + 1).clip(1)[:, None]
    ages: Ints = np.arange(HISTORY_MINUTES)[::-1] % period
    mirrored: Ints = np.minimum(ages, period - 1 - ages)
    return mirrored


_MIRRORED_AGES = _mirrored_ages()
