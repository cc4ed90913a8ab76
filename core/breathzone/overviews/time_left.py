"""How long a wearer can stay at the forecast level before a window exceeds its limit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from breathzone.exposure.figures import rolling_levels
from breathzone.exposure.windows import Window
from breathzone.forecasts.answers import Horizon
from breathzone.kit.arrays import Floats
from breathzone.kit.times import HOUR_MINUTES, floor_minute

Prospect = Literal["exceeded", "approaching", "not_reached", "unknown"]


@dataclass(slots=True)
class TimeLeft:
    """`minutes` is 0 when `exceeded`, and null when the limit is `not_reached` at this level or there is no forecast.

    It counts until the window's status would turn to exceeded. What was breathed in a gap is not known, so with
    `coverage` under 0.75 it is the most that can be left.
    """

    hours: float
    limit: float
    prospect: Prospect
    minutes: int | None
    coverage: float


def time_left(window: Window, means: Floats, forecasts: Sequence[Horizon], at_minute: int) -> TimeLeft:
    """Take the minute means before `at_minute`. The forecast is joined by straight lines, and its last level held."""
    prospect: Prospect = "unknown"
    minutes = None
    if window.status == "exceeded":
        prospect, minutes = "exceeded", 0
    elif forecasts:
        length = round(window.hours * HOUR_MINUTES)
        offsets = [floor_minute(horizon.time) - at_minute for horizon in forecasts]
        ahead = np.interp(np.arange(length + offsets[-1]), offsets, [horizon.pm25 for horizon in forecasts])
        minutes = minutes_until_exceeded(means[-length:], ahead.astype(np.float32), window.limit)
        prospect = "not_reached" if minutes is None else "approaching"
    return TimeLeft(window.hours, window.limit, prospect, minutes, window.coverage)


def minutes_until_exceeded(window: Floats, ahead: Floats, limit_pm25: float) -> int | None:
    """Roll the window on: each minute ahead replaces its oldest."""
    levels, _ = rolling_levels(np.concatenate([window[1:], ahead]), len(window))
    over = np.flatnonzero(levels > limit_pm25)
    return int(over[0]) + 1 if len(over) else None
