"""When the air counts as high, and as clear again. No I/O."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from breathzone.kit.arrays import Doubles, Floats, Ints, Mask
from breathzone.kit.times import END_MINUTE

# Each level: a multiple of the threshold, and how many values in a row must be above it.
RISES = ((1, 3), (3, 2), (10, 2))
# Air that keeps dipping reaches a level too, with this many minutes above it among the last few.
SCATTERED_MINUTES, AMONG_MINUTES = 5, 10
# Each way to clear: a multiple of the threshold, how many values in a row must not be above it, and over how long.
FALLS = ((0.8, 10, 10), (1, 3, 30))

FORECAST_MARGIN = 1.1
# A forecast looks this far ahead, stands this long, and keeps quiet this long after any high episode.
FORECAST_MINUTES = 30


class Spells(NamedTuple):
    """At most one high episode for each row, in columns of the means. `closed` is `END_MINUTE` while it lasts."""

    rows: Ints
    opened: Ints
    closed: Ints
    levels: Ints
    peaks: Doubles


def high_spells(means: Floats, thresholds: Doubles, is_open: Mask, since: Ints) -> Iterator[Spells]:
    """Yield each row's first episode, then each row's second, and so on.

    `since` is the column where a row's open episode began, or else where its last one ended. An open episode is its
    row's first. Nothing is remembered between calls, so the result does not depend on how the minutes arrived.
    """
    # Rounded as answers are, so that a minute shown as 35 is never above 35.
    values = means.astype(np.float64).round(3)
    columns = np.arange(values.shape[1])
    rows = np.arange(len(values))
    while len(rows):
        own, threshold = values[rows], thresholds[rows, None]
        own[columns < since[:, None]] = np.nan
        above = _runs(own > threshold, own <= threshold)
        levels = np.zeros(own.shape, np.int8)
        for level, (multiple, needed) in enumerate(RISES, 1):
            run = above if multiple == 1 else _runs(own > multiple * threshold, own <= multiple * threshold)
            levels[(run.counts >= needed) | _is_frequent(run.counts > 0)] = level
        opened = np.where(is_open, since, _opening(levels > 0, above))
        found = opened < END_MINUTE
        rows, own, threshold, levels, opened = rows[found], own[found], threshold[found], levels[found], opened[found]

        closed = _clearing(np.where(columns > opened[:, None], own, np.nan), threshold)
        during = (columns >= opened[:, None]) & (columns < closed[:, None])
        peaks = np.fmax.reduce(np.where(during, own, np.nan), axis=1)
        yield Spells(rows, opened, closed, (levels * during).max(axis=1).astype(np.int64), peaks)
        ended = closed < END_MINUTE
        rows, since, is_open = rows[ended], closed[ended], np.zeros(ended.sum(), np.bool_)


def true_starts(means: Floats, thresholds: Doubles, opened: Ints) -> Ints:
    """Move each opening back over the high minutes that lead up to it, which may have arrived later."""
    values = means.astype(np.float64).round(3)
    above = _runs(values > thresholds[:, None], values <= thresholds[:, None])
    at_opening = np.arange(len(values)), opened.clip(0, values.shape[1] - 1)
    return np.where(above.counts[at_opening] > 0, np.minimum(above.starts[at_opening], opened), opened)


def forecast_opens(forecasts: Doubles, latest: Floats, thresholds: Doubles, quiet_minutes: Ints) -> Mask:
    """Air that is high already is left to the rule on measured minutes."""
    return (forecasts > FORECAST_MARGIN * thresholds) & (latest <= thresholds) & (quiet_minutes >= FORECAST_MINUTES)


def forecast_closes(forecasts: Doubles, latest: Floats, thresholds: Doubles, open_minutes: Ints) -> Mask:
    return (forecasts <= thresholds) & (latest <= thresholds) & (open_minutes >= FORECAST_MINUTES)


class _Runs(NamedTuple):
    counts: Ints
    starts: Ints


def _runs(holds: Mask, breaks: Mask) -> _Runs:
    """For each column that holds, count its run so far and find the run's start. A gap neither holds nor breaks."""
    total = holds.cumsum(axis=1, dtype=np.int16)
    counts = (total - np.maximum.accumulate(total * breaks, axis=1)) * holds
    return _Runs(counts, np.maximum.accumulate((counts == 1) * np.arange(holds.shape[1], dtype=np.int16), axis=1))


def _is_frequent(holds: Mask) -> Mask:
    total = holds.cumsum(axis=1, dtype=np.int16)
    total[:, AMONG_MINUTES:] -= total[:, :-AMONG_MINUTES].copy()
    return holds & (total >= SCATTERED_MINUTES)


def _opening(confirmed: Mask, above: _Runs) -> Ints:
    """An episode begins with the first high run among the few minutes up to the one that confirms it."""
    is_near = np.arange(confirmed.shape[1]) > confirmed.argmax(axis=1)[:, None] - AMONG_MINUTES
    return _first_start((above.counts > 0) & is_near & confirmed.any(axis=1, keepdims=True), above.starts)


def _first_start(confirmed: Mask, starts: Ints) -> Ints:
    """Return the start of each row's first confirmed run, or `END_MINUTE`."""
    firsts = starts[np.arange(len(starts)), confirmed.argmax(axis=1)].astype(np.int64)
    return np.where(confirmed.any(axis=1), firsts, END_MINUTE)


def _clearing(values: Doubles, thresholds: Doubles) -> Ints:
    cleared = np.zeros(values.shape, np.bool_)
    starts = np.zeros(values.shape, np.int64)
    for multiple, needed, minutes in FALLS:
        run = _runs(values <= multiple * thresholds, values > multiple * thresholds)
        confirmed = (run.counts >= needed) & (np.arange(values.shape[1]) - run.starts + 1 >= minutes)
        cleared |= confirmed
        starts = np.where(confirmed, run.starts, starts)
    return _first_start(cleared, starts)
