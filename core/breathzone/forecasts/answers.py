"""A forecast as clients see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np

from breathzone.forecasts.chances import WARNING_CHANCE
from breathzone.forecasts.outlooks import Outlook, Outlooks, Unavailability, hour_mean
from breathzone.forecasts.shape import HIGH_WITHIN_MINUTES, HORIZONS_MINUTES, QUANTILES
from breathzone.kit.times import time_of


@dataclass(slots=True)
class Horizon:
    """The minute median expected at `time`. `low` to `high` is the 80 % range."""

    horizon_minutes: int
    time: datetime
    pm25: float
    low: float
    high: float


@dataclass(slots=True)
class High:
    """The `chance` that three minute means in a row above `level` begin soon. `warn` says if it is enough to warn."""

    level: float
    within_minutes: int
    chance: float
    warn: bool


@dataclass(slots=True)
class HourMean:
    """The mean of the next 60 minute means, which is what adds to a dose. `low` to `high` is the 80 % range."""

    pm25: float
    low: float
    high: float


@dataclass(slots=True)
class ModelUsed:
    """`persistence` is the last value, given when the model service is down."""

    name: Literal["attention-lstm", "persistence"]
    version: str | None
    personal: bool
    trained_through: datetime | None


@dataclass(slots=True)
class NextHour:
    """FALNet's mean for the hour after the last whole hour."""

    start: datetime
    end: datetime
    pm25: float


@dataclass(slots=True)
class Forecast:
    """`based_on` is the start of the last minute used. With no `forecasts`, `unavailable` says why.

    `high` and `mean_60min` are null then, and also while the model service is down.
    """

    at: datetime
    based_on: datetime | None
    forecasts: list[Horizon]
    high: High | None
    mean_60min: HourMean | None
    model: ModelUsed
    next_hour: NextHour | None
    unavailable: Unavailability | None


def horizons_of(outlook: Outlook) -> list[Horizon]:
    if outlook.based_on_minute is None:
        return []
    rows = np.frombuffer(outlook.quantiles, np.float32).astype(np.float64).round(3).reshape(-1, len(QUANTILES)).tolist()
    return [
        Horizon(horizon, time_of(outlook.based_on_minute + horizon), middle, low, high)
        for horizon, (low, middle, high) in zip(HORIZONS_MINUTES, rows, strict=True)
    ]


def render(outlooks: Outlooks, outlook: Outlook, next_hour: NextHour | None) -> Forecast:
    model = ModelUsed(
        "attention-lstm" if outlooks.shared_version else "persistence",
        outlooks.personal_version or outlooks.shared_version,
        outlooks.personal_version is not None,
        outlooks.trained_through,
    )
    based_on = None if outlook.based_on_minute is None else time_of(outlook.based_on_minute)
    high = mean = None
    if outlook.chance is not None and (mean_range := hour_mean(outlook)):
        high = High(outlooks.level, HIGH_WITHIN_MINUTES, outlook.chance, outlook.chance >= WARNING_CHANCE)
        lowest, expected, highest = (round(pm25, 3) for pm25 in mean_range)
        mean = HourMean(expected, lowest, highest)
    at = time_of(outlook.at_minute)
    return Forecast(at, based_on, horizons_of(outlook), high, mean, model, next_hour, outlook.unavailable)
