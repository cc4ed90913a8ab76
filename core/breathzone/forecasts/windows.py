"""Cut a wearer's minutes into the histories that the model takes and the outcomes that it is judged on."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from breathzone.forecasts.shape import HISTORY_MINUTES, HORIZONS_MINUTES, MIN_CONSECUTIVE_MINUTES
from breathzone.kit.arrays import Floats, Ints
from breathzone.record.minutes.filling import MAX_HOLD_MINUTES, fills

# No window reaches across a gap this long, so longer gaps are shortened to it.
_LONGEST_GAP_MINUTES = HISTORY_MINUTES + MAX_HOLD_MINUTES


@dataclass(frozen=True)
class Series:
    """A wearer's observed minutes in order, unfilled: Unix minutes, their medians, and their `hold_minutes`."""

    minutes: Ints
    medians: Floats
    holds: Ints

    def __post_init__(self) -> None:
        if not len(self.minutes) == len(self.medians) == len(self.holds):
            raise ValueError("A series needs one median and one hold for each minute.")
        if (np.diff(self.minutes) <= 0).any():
            raise ValueError("A series' minutes must be in order, with none repeated.")

    def __len__(self) -> int:
        return len(self.minutes)

    def __getitem__(self, rows: slice) -> "Series":
        return Series(self.minutes[rows], self.medians[rows], self.holds[rows])

    def latest(self, span_minutes: int) -> "Series":
        """Return the newest part whose timeline is this long at most. A long gap counts for only a few hours."""
        ages = np.cumsum(np.minimum(np.diff(self.minutes[-span_minutes:]), _LONGEST_GAP_MINUTES)[::-1])
        return self[-1 - int(np.searchsorted(ages, span_minutes)) :]


@dataclass(frozen=True)
class Windows:
    histories: Floats  # [n, HISTORY_MINUTES], oldest first, NaN for gaps
    last_minutes: Ints  # [n], the Unix minute of each history's last value
    outcomes: Floats  # [n, horizons], NaN where that minute has no value

    def __len__(self) -> int:
        return len(self.last_minutes)


@dataclass(frozen=True)
class Timeline:
    """A series with a place for every minute, filled as the service fills it, and with long gaps shortened.

    `origins` are the places from which a forecast could have been made, and checked at one horizon at least.
    """

    minutes: Ints
    values: Floats
    origins: Ints

    @classmethod
    def of(cls, series: Series) -> "Timeline":
        if not len(series):
            return cls(series.minutes, np.full(HISTORY_MINUTES, np.nan, np.float32), np.empty(0, np.int64))
        steps = np.minimum(np.diff(series.minutes), _LONGEST_GAP_MINUTES)
        places = HISTORY_MINUTES + np.concatenate([[0], np.cumsum(steps)])
        rows = np.full(places[-1] + _LONGEST_GAP_MINUTES, -1)
        rows[places] = np.arange(len(series))
        observed = rows >= 0
        rows = np.maximum.accumulate(rows).clip(0)
        holds = np.minimum(series.holds, MAX_HOLD_MINUTES)[rows]
        filled = observed.copy()
        filled[fills(observed[None], holds[None]).targets] = True
        filled[places[-1] + 1 :] = False  # These minutes may not have happened yet.
        values = np.where(filled, series.medians[rows], np.nan).astype(np.float32)

        # A bridged minute is filled only once a later reading arrives, so no forecast can start from it.
        origins = np.flatnonzero(observed | (filled & (holds > 0)))
        unbroken = sliding_window_view(filled, MIN_CONSECUTIVE_MINUTES)[origins - MIN_CONSECUTIVE_MINUTES + 1].all(1)
        checkable = filled[origins[:, None] + HORIZONS_MINUTES].any(1)
        minutes = series.minutes[rows] + np.arange(len(rows)) - places[rows]
        return cls(minutes, values, origins[unbroken & checkable])

    def windows(self, origins: Ints) -> Windows:
        histories = sliding_window_view(self.values, HISTORY_MINUTES)[origins - HISTORY_MINUTES + 1]
        return Windows(histories, self.minutes[origins], self.values[origins[:, None] + HORIZONS_MINUTES])

    def origins_after(self, minute: int) -> Ints:
        return self.origins[self.minutes[self.origins] > minute]

    def origins_settled_by(self, minute: int) -> Ints:
        """Return the origins whose outcomes all lie at or before this minute."""
        return self.origins[self.minutes[self.origins] + max(HORIZONS_MINUTES) <= minute]


def spread_evenly(origins: Ints, at_most: int) -> Ints:
    if len(origins) <= at_most:
        return origins
    return origins[np.arange(at_most) * (len(origins) - 1) // max(at_most - 1, 1)]


def windows_since(series: Series, since_minute: int, at_most: int = 5000) -> Windows:
    """Return the forecasts that could have been made from this minute on, evenly thinned to `at_most`."""
    first = np.searchsorted(series.minutes, since_minute - _LONGEST_GAP_MINUTES)
    timeline = Timeline.of(series[int(first) :])
    return timeline.windows(spread_evenly(timeline.origins_after(since_minute - 1), at_most))
