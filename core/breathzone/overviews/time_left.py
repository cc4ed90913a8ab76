"""How long wearers can stay in their air before a window exceeds its limit. No I/O."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from breathzone.exposure.figures import rolling_levels
from breathzone.exposure.windows import STALE_AFTER_MINUTES, Exposure, Window
from breathzone.kit.arrays import Floats, Ints
from breathzone.kit.times import HOUR_MINUTES
from breathzone.record.minutes.series import mean_and_coverage
from breathzone.record.minutes.timelines import last_valued

PRESENT_MINUTES = 10

Prospect = Literal["exceeded", "approaching", "not_reached", "unknown"]
Basis = Literal["present", "forecast"]


@dataclass(slots=True)
class TimeLeft:
    """`minutes` counts until the window would be exceeded. It is 0 when `exceeded`, and null unless `approaching`.

    It is the sooner of two, and `basis` says which: with `present_pm25`, the mean of the last ten minutes, held; or
    with the forecast's mean. The present level is also held from the last value until now. What was breathed in an
    earlier gap is not known, so with `coverage` under 0.75 it is the most that can be left.
    """

    hours: float
    limit: float
    prospect: Prospect
    minutes: int | None
    coverage: float
    basis: Basis | None
    present_pm25: float | None


def times_left(
    means: Floats, exposures: Sequence[Exposure], forecast_means: Sequence[float | None]
) -> list[list[TimeLeft]]:
    """Take each wearer's minute means up to their exposure's `at`, and the mean that is forecast for the next hour."""
    recent, gaps = _recent_means_and_gaps(means)
    answers: list[list[TimeLeft]] = []
    by_length = defaultdict(list)
    for row, (exposure, forecast) in enumerate(zip(exposures, forecast_means, strict=True)):
        present = _present_level(exposure, recent[row])
        level = max(present or 0, forecast or 0)
        answers.append([_so_far(window, present, level) for window in exposure.windows])
        for window, left in zip(exposure.windows, answers[-1], strict=True):
            if left.prospect == "not_reached" and max(level, window.peak or 0) > window.limit:
                by_length[round(window.hours * HOUR_MINUTES)].append((row, present, level, left))

    for length, wanted in by_length.items():
        rows, presents, levels, lefts = zip(*wanted, strict=True)
        # Readings that are late, or dated by a slow clock, leave out air that has been breathed already.
        past = means[list(rows), means.shape[1] + 1 - length :]
        newest = past[:, -STALE_AFTER_MINUTES:]
        is_awaited = np.arange(newest.shape[1], 0, -1) <= gaps[list(rows), None]
        np.copyto(newest, np.array(presents, np.float32)[:, None], where=is_awaited)
        # Each minute ahead replaces the window's oldest, until none of those is left.
        ahead = np.broadcast_to(np.array(levels, np.float32)[:, None], (len(rows), length))
        rolled, _ = rolling_levels(np.concatenate([past, ahead], axis=1), length)
        is_over = rolled > np.array([left.limit for left in lefts])[:, None]
        for left, own in zip(lefts, is_over, strict=True):
            if own.any():
                left.prospect, left.minutes = "approaching", int(own.argmax()) + 1
    return answers


def _recent_means_and_gaps(means: Floats) -> tuple[list[float], Ints]:
    """Return the mean of the ten minutes up to each row's last value, and how many minutes follow that value."""
    gaps = STALE_AFTER_MINUTES - 1 - last_valued(means[:, -STALE_AFTER_MINUTES:])
    columns = np.arange(-PRESENT_MINUTES, 0) - gaps[:, None]
    return mean_and_coverage(means[np.arange(len(means))[:, None], columns])[0].tolist(), gaps


def _present_level(exposure: Exposure, recent_mean: float) -> float | None:
    if exposure.current is None or exposure.current.stale:
        return None
    return exposure.current.pm25 if math.isnan(recent_mean) else recent_mean


def _so_far(window: Window, present: float | None, level: float) -> TimeLeft:
    """Return what can be said without rolling the window on."""
    shown = None if present is None else round(present, 3)
    if window.status == "exceeded":
        return TimeLeft(window.hours, window.limit, "exceeded", 0, window.coverage, None, shown)
    if present is None:
        return TimeLeft(window.hours, window.limit, "unknown", None, window.coverage, None, None)
    basis: Basis = "forecast" if level > present else "present"
    return TimeLeft(window.hours, window.limit, "not_reached", None, window.coverage, basis, shown)
