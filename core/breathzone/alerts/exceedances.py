"""From minute means to the episodes in which a limit's window is exceeded. No I/O."""

import numpy as np

from breathzone.alerts.episodes import NO_DATA_MINUTES, Episode, open_stretches
from breathzone.exposure.figures import rolling_levels
from breathzone.kit.arrays import Doubles, Floats, Ints, Mask

# Against flapping, a window must fall to this share of its limit to clear.
CLEAR_SHARE = 0.95


def limit_episodes(
    means: Floats, limits: Doubles, starts: Ints, nows: Ints, was_open: Mask, length: int
) -> list[list[Episode]]:
    """As `high_episodes`, for windows of `length` minutes. A whole window must precede each start.

    Only a minute with a value opens or clears an episode. In a long gap one ends once its window is not exceeded.
    """
    columns = np.arange(starts.min() - 1, means.shape[1])
    levels, _ = rolling_levels(means[:, columns[0] + 1 - length :], length)
    earlier = np.arange(columns[0] - NO_DATA_MINUTES, means.shape[1])
    last_values = np.maximum.accumulate(earlier * np.isfinite(means[:, earlier[0] :]), axis=1)[:, NO_DATA_MINUTES:]
    has_value, is_silent = last_values == columns, columns - last_values > NO_DATA_MINUTES
    is_judged, is_over = (columns >= starts[:, None]) & (columns <= nows[:, None]), levels > limits[:, None]

    opens = is_judged & has_value & is_over
    opens[was_open, starts[was_open] - 1 - columns[0]] = True
    closes = is_judged & np.where(has_value, levels <= CLEAR_SHARE * limits[:, None], is_silent & ~is_over)
    firsts, lasts = open_stretches(opens.ravel(), closes.ravel(), np.tile(columns == columns[0], len(means)))

    found: list[list[Episode]] = [[] for _ in means]
    for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
        row, after = first // len(columns), last % len(columns) + 1
        opened, end = int(columns[first % len(columns)]), int(columns[0]) + after
        peak = round(float(np.fmax.reduce(means[row, opened + 1 - length : end], initial=0)), 3)
        if after == len(columns):
            found[row].append(Episode(opened, None, None, 1, peak))
        elif has_value[row, after]:
            found[row].append(Episode(opened, end, "cleared", 1, peak))
        else:
            outlasted_the_readings = is_silent[row, after - 1]
            closed = end if outlasted_the_readings else int(last_values[row, after])
            found[row].append(Episode(opened, closed, "no_data", 1, peak))
    return found
