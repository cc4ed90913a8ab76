"""The US Air Quality Index by NowCast, and the European index. Neither is ever given for too little data."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE
from breathzone.kit.arrays import Floats
from breathzone.kit.times import HOUR_MINUTES
from breathzone.record.minutes.series import mean_and_coverage

NOWCAST_HOURS = 12

Category = Literal["good", "moderate", "unhealthy_for_sensitive_groups", "unhealthy", "very_unhealthy", "hazardous"]
Band = Literal["good", "fair", "moderate", "poor", "very_poor", "extremely_poor"]

_CATEGORIES: tuple[Category, ...] = get_args(Category)
_BANDS: tuple[Band, ...] = get_args(Band)
# The breakpoints of May 2024: each category's lowest and highest level in tenths of a µg/m³, then their indices.
_BREAKPOINTS = (
    (0, 90, 0, 50),
    (91, 354, 51, 100),
    (355, 554, 101, 150),
    (555, 1254, 151, 200),
    (1255, 2254, 201, 300),
    (2255, 3254, 301, 500),
)
# The revision of 2024, for hourly means.
_BAND_TOPS_UGM3 = (5, 15, 50, 90, 140)


@dataclass(slots=True)
class UsAqi:
    """From the NowCast of the last 12 hours. Null unless two of the last three have 45 minutes of data each."""

    value: int | None
    category: Category | None
    nowcast: float | None
    coverage: float


@dataclass(slots=True)
class EuropeanIndex:
    """From `pm25`, the mean of the last hour. Null unless that has 45 minutes of data."""

    band: Band | None
    pm25: float | None
    coverage: float


def us_aqis_of(means: Floats) -> list[UsAqi]:
    """Take [wearers, minutes] of means that end at the moment asked about."""
    hours = means[:, -NOWCAST_HOURS * HOUR_MINUTES :].reshape(len(means), NOWCAST_HOURS, HOUR_MINUTES)
    hourly, coverages = mean_and_coverage(hours)
    levels = map(nowcast, np.where(coverages >= MIN_COVERAGE, hourly, np.nan)[:, ::-1].tolist())
    return [
        UsAqi(None, None, None, coverage) if level is None else UsAqi(*aqi(level), level, coverage)
        for level, coverage in zip(levels, coverages.mean(axis=1).round(4).tolist(), strict=True)
    ]


def european_indices_of(means: Floats) -> list[EuropeanIndex]:
    levels, coverages = mean_and_coverage(means[:, -HOUR_MINUTES:])
    return [
        EuropeanIndex(european_band(level), level, coverage)
        if coverage >= MIN_COVERAGE
        else EuropeanIndex(None, None, coverage)
        for level, coverage in zip(levels.round(3).tolist(), coverages.round(4).tolist(), strict=True)
    ]


def nowcast(newest_first: Iterable[float]) -> float | None:
    """Weigh hourly means, NaN where missing, as the US EPA does."""
    by_age = {age: level for age, level in enumerate(newest_first) if not math.isnan(level)}
    if len(by_age.keys() & range(3)) < 2:
        return None
    if not (highest := max(by_age.values())):
        return 0.0
    weight = max(0.5, min(by_age.values()) / highest)
    return _tenths(sum(weight**age * level for age, level in by_age.items()) / sum(weight**age for age in by_age)) / 10


def aqi(pm25: float) -> tuple[int, Category]:
    """Past the last breakpoint, its slope goes on."""
    tenths = _tenths(pm25)
    row = bisect_left(_BREAKPOINTS[:-1], tenths, key=lambda breakpoint: breakpoint[1])
    lowest, highest, lowest_index, highest_index = _BREAKPOINTS[row]
    index = lowest_index + (highest_index - lowest_index) * (tenths - lowest) / (highest - lowest)
    return math.floor(index + 0.5), _CATEGORIES[row]


def european_band(pm25: float) -> Band:
    """A level on a boundary belongs to the lower band."""
    return _BANDS[bisect_left(_BAND_TOPS_UGM3, pm25)]


def _tenths(pm25: float) -> int:
    # Minutes are 32-bit floats, in which 55.6 is 55.599998: truncating that as it is would lose a tenth.
    return math.floor(round(pm25 * 10, 3))
