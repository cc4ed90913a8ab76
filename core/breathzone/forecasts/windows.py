"""Cut a wearer's minutes into the histories that the model takes and the outcomes that it is judged on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from breathzone.forecasts.outcomes import hour_means_of, peaks_of
from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import (
    HISTORY_MINUTES,
    HORIZONS_MINUTES,
    HOUR_AHEAD_MINUTES,
    MEANS_MINUTES,
    MIN_CONSECUTIVE_MINUTES,
)
from breathzone.kit.arrays import Floats, Ints, Mask
from breathzone.record.minutes.filling import MAX_HOLD_MINUTES, fills

# No window reaches across a gap this long, so longer gaps are shortened to it.
_LONGEST_GAP_MINUTES = HISTORY_MINUTES + MAX_HOLD_MINUTES


@dataclass(frozen=True)
class Series:
    """A wearer's observed minutes in order, unfilled: Unix minutes, medians, means and `hold_minutes`."""

    minutes: Ints
    medians: Floats
    means: Floats
    holds: Ints

    def __post_init__(self) -> None:
        if not len(self.minutes) == len(self.medians) == len(self.means) == len(self.holds):
            raise ValueError("A series needs one median, one mean and one hold for each minute.")
        if (np.diff(self.minutes) <= 0).any():
            raise ValueError("A series' minutes must be in order, with none repeated.")

    def __len__(self) -> int:
        return len(self.minutes)

    def __getitem__(self, rows: slice | Mask) -> "Series":
        return Series(self.minutes[rows], self.medians[rows], self.means[rows], self.holds[rows])

    def latest(self, span_minutes: int) -> "Series":
        """Return the newest part whose timeline is this long at most. A long gap counts for only a few hours."""
        ages = np.cumsum(np.minimum(np.diff(self.minutes[-span_minutes:]), _LONGEST_GAP_MINUTES)[::-1])
        return self[-1 - int(np.searchsorted(ages, span_minutes)) :]


@dataclass(frozen=True)
class Windows:
    """Histories, and what happened after each: NaN where that was not measured."""

    histories: Histories
    outcomes: Floats  # [n, horizons], minute medians
    hour_means: Floats  # [n]
    peaks: Floats  # [n]

    @classmethod
    def cut(cls, medians: Floats, means: Floats, origins: Ints, last_minutes: Ints) -> "Windows":
        """Take the windows around these places, from arrays that have a place for every minute."""
        histories = Histories(
            sliding_window_view(medians, HISTORY_MINUTES)[origins - HISTORY_MINUTES + 1],
            sliding_window_view(means, MEANS_MINUTES)[origins - MEANS_MINUTES + 1],
            last_minutes,
        )
        following = sliding_window_view(means, HOUR_AHEAD_MINUTES)[origins + 1]
        return cls(
            histories, medians[origins[:, None] + HORIZONS_MINUTES], hour_means_of(following), peaks_of(following)
        )

    @classmethod
    def joined(cls, parts: Sequence["Windows"]) -> "Windows":
        outcomes = zip(*((part.outcomes, part.hour_means, part.peaks) for part in parts), strict=True)
        return cls(Histories.joined([part.histories for part in parts]), *map(np.concatenate, outcomes))

    def __len__(self) -> int:
        return len(self.histories)


@dataclass(frozen=True)
class Timeline:
    """A series with a place for every minute, filled as the service fills it, and with long gaps shortened.

    `origins` are the places from which a forecast could have been made, and checked at one horizon at least.
    """

    minutes: Ints
    medians: Floats
    means: Floats
    origins: Ints

    @classmethod
    def of(cls, series: Series) -> "Timeline":
        if not len(series):
            blank = np.full(HISTORY_MINUTES, np.nan, np.float32)
            return cls(series.minutes, blank, blank, np.empty(0, np.int64))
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
        medians, means = np.where(filled, [series.medians[rows], series.means[rows]], np.nan).astype(np.float32)

        # A bridged minute is filled only once a later reading arrives, so no forecast can start from it.
        origins = np.flatnonzero(observed | (filled & (holds > 0)))
        unbroken = sliding_window_view(filled, MIN_CONSECUTIVE_MINUTES)[origins - MIN_CONSECUTIVE_MINUTES + 1].all(1)
        checkable = filled[origins[:, None] + HORIZONS_MINUTES].any(1)
        minutes = series.minutes[rows] + np.arange(len(rows)) - places[rows]
        return cls(minutes, medians, means, origins[unbroken & checkable])

    @classmethod
    def since(cls, series: Series, minute: int) -> "Timeline":
        """Return the timeline whose origins are the forecasts that could have been made from this minute on."""
        timeline = cls.of(series[int(np.searchsorted(series.minutes, minute - _LONGEST_GAP_MINUTES)) :])
        return replace(timeline, origins=timeline.origins_after(minute - 1))

    def windows(self, origins: Ints) -> Windows:
        return Windows.cut(self.medians, self.means, origins, self.minutes[origins])

    def origins_after(self, minute: int) -> Ints:
        return self.origins[self.minutes[self.origins] > minute]

    def origins_settled_by(self, minute: int) -> Ints:
        """Return the origins whose outcomes all lie at or before this minute."""
        return self.origins[self.minutes[self.origins] + max(HORIZONS_MINUTES) <= minute]


def spread_evenly(origins: Ints, at_most: int) -> Ints:
    if len(origins) <= at_most:
        return origins
    return origins[np.arange(at_most) * (len(origins) - 1) // max(at_most - 1, 1)]
