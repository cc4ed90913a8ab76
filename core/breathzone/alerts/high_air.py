"""From minute means to episodes of high air. No I/O."""

import numpy as np

from breathzone.alerts.episodes import NO_DATA_MINUTES, Episode, open_stretches
from breathzone.kit.arrays import Doubles, Floats, Ints, Mask
from breathzone.kit.times import END_MINUTE

# Each level: a multiple of the threshold, and how many values in a row must be above it.
RISES = ((1, 3), (3, 2), (10, 2))
# Air that keeps dipping reaches a level too, with this many minutes above it among the last few.
SCATTERED_MINUTES, AMONG_MINUTES = 5, 10
# Each way to clear: a multiple of the threshold, how many values in a row must not be above it, and over how long.
FALLS = ((0.8, 10, 10), (1, 3, 30))

_JUST_ABOVE_PM25 = 0.01


def high_episodes(means: Floats, thresholds: Doubles, starts: Ints, nows: Ints, was_open: Mask) -> list[list[Episode]]:
    """Return the episodes of each row from its column in `starts` on, as they stand at its column in `nows`.

    Times are columns. Where an episode `was_open` before the start, the row's first opens in the column before it.
    """
    means = np.where(np.arange(means.shape[1]) >= starts[:, None], means, np.nan)
    means[was_open, starts[was_open] - 1] = thresholds[was_open] + _JUST_ABOVE_PM25
    # Gaps count neither way, so only the minutes with a value are kept, one row after another.
    rows, columns = np.nonzero(np.isfinite(means))
    keys = rows * END_MINUTE + columns
    # Rounded as answers are, so that a minute shown as 35 is never above 35.
    values, own_thresholds = means[rows, columns].astype(np.float64).round(3), thresholds[rows]
    is_first = np.diff(keys, prepend=-END_MINUTE) > NO_DATA_MINUTES

    recent_starts = np.searchsorted(keys, keys - AMONG_MINUTES + 1)
    levels = _levels(values, own_thresholds, is_first, recent_starts)
    levels[columns < starts[rows]] = 1
    clean_starts = _clean_starts(values, own_thresholds, is_first, keys)
    confirmed, lasts = open_stretches(levels > 0, clean_starts >= 0, is_first)

    # An episode begins with the first high run among the few minutes up to the one that confirms it.
    is_high = values > own_thresholds
    highs = np.flatnonzero(is_high)
    firsts = _run_starts(is_high, is_first)[highs[np.searchsorted(highs, recent_starts[confirmed])]]

    found: list[list[Episode]] = [[] for _ in means]
    for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
        row, during, after = rows[first], slice(first, last + 1), (last + 1) % len(keys)
        episode = Episode(int(columns[first]), None, None, int(levels[during].max()), float(values[during].max()))
        if not is_first[after]:
            episode = episode._replace(closed=int(columns[clean_starts[after]]), outcome="cleared")
        elif (after and rows[after] == row) or nows[row] - columns[last] > NO_DATA_MINUTES:
            episode = episode._replace(closed=int(columns[last]), outcome="no_data")
        found[row].append(episode)
    return found


def _run_starts(holds: Mask, is_first: Mask) -> Ints:
    """Return, for each index that holds, where its run began."""
    return np.maximum.accumulate(np.arange(len(holds)) * (is_first | ~np.roll(holds, 1)))


def _levels(values: Doubles, thresholds: Doubles, is_first: Mask, recent_starts: Ints) -> Ints:
    """Return the level that each value confirms, or 0."""
    levels, ends = np.zeros(len(values), np.int64), np.arange(len(values)) + 1
    for level, (multiple, needed) in enumerate(RISES, 1):
        is_above = values > multiple * thresholds
        so_far = np.concatenate([[0], is_above.cumsum()])
        is_frequent = so_far[1:] - so_far[recent_starts] >= SCATTERED_MINUTES
        levels[is_above & (is_frequent | (ends - _run_starts(is_above, is_first) >= needed))] = level
    return levels


def _clean_starts(values: Doubles, thresholds: Doubles, is_first: Mask, keys: Ints) -> Ints:
    """Return, for each value that confirms cleaner air, the index where that began, and elsewhere -1."""
    clean_starts, ends = np.full(len(values), -1), np.arange(len(values)) + 1
    for multiple, needed, minutes in FALLS:
        is_below = values <= multiple * thresholds
        starts = _run_starts(is_below, is_first)
        is_confirmed = is_below & (ends - starts >= needed) & (keys + 1 - keys[starts] >= minutes)
        clean_starts = np.where(is_confirmed, starts, clean_starts)
    return clean_starts
