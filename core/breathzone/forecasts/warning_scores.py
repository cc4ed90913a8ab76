"""How warnings of high air did.

An onset is the first minute of high air after half an hour with none. A warning counts when the air is between half
the level and the level, half an hour clear of high air and of the last warning. It is true if an onset follows in time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from breathzone.forecasts.chances import WARNING_CHANCE, chances_above
from breathzone.forecasts.outcomes import run_levels
from breathzone.forecasts.shape import HIGH_RUN_MINUTES, HIGH_WITHIN_MINUTES
from breathzone.forecasts.windows import Timeline
from breathzone.kit.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class WarningScore:
    """Warnings that `came_true` and `false_alarms`, and onsets of air above `level` that were `missed`."""

    level: float
    came_true: int
    false_alarms: int
    missed: int

    @classmethod
    def total(cls, scores: Sequence["WarningScore"]) -> "WarningScore":
        counts = np.sum([(score.came_true, score.false_alarms, score.missed) for score in scores], axis=0)
        return cls(scores[0].level, *counts.tolist())

    @property
    def f1(self) -> float | None:
        events = 2 * self.came_true + self.false_alarms + self.missed
        return 2 * self.came_true / events if events else None


def open_to_warning(timeline: Timeline, level: float) -> Ints:
    """Return the origins at which a warning would count."""
    origins = timeline.origins
    now = timeline.means[origins]
    return origins[(level / 2 < now) & (now <= level) & _is_clear(timeline, origins, level)]


def score_warnings(timeline: Timeline, peaks: Floats, level: float) -> WarningScore:
    """`peaks` are the forecasts from the origins that are `open_to_warning`. The timeline must have some origin."""
    given: list[int] = []
    for origin in open_to_warning(timeline, level)[chances_above(peaks, level) >= WARNING_CHANCE].tolist():
        if not given or origin - given[-1] >= HIGH_WITHIN_MINUTES:
            given.append(origin)
    warnings = np.array(given, np.int64)
    onsets = _onsets(timeline, level)
    onsets = onsets[(onsets > timeline.origins[0]) & (onsets <= timeline.origins[-1] + HIGH_WITHIN_MINUTES)]
    is_true = np.searchsorted(onsets, warnings + HIGH_WITHIN_MINUTES, "right") > np.searchsorted(onsets, warnings)
    # A warning is not false if its half hour went unmeasured, or is not over yet.
    is_false = ~is_true & np.isfinite(timeline.windows(warnings).peaks)
    return WarningScore(level, int(is_true.sum()), int(is_false.sum()), len(onsets) - int(is_true.sum()))


def _onsets(timeline: Timeline, level: float) -> Ints:
    starts = np.flatnonzero(run_levels(timeline.means) > level)
    is_first = np.diff(starts, prepend=-len(timeline.means)) >= HIGH_WITHIN_MINUTES + HIGH_RUN_MINUTES
    return starts[is_first & np.isfinite(timeline.means[starts - 1])]


def _is_clear(timeline: Timeline, origins: Ints, level: float) -> Mask:
    """Say whether no run of high air has ended in the half hour up to each origin."""
    ends = np.flatnonzero(run_levels(timeline.means) > level) + HIGH_RUN_MINUTES - 1
    return np.searchsorted(ends, origins, "right") <= np.searchsorted(ends, origins - HIGH_WITHIN_MINUTES, "right")
