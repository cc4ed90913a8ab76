"""The US Air Quality Index by NowCast, and the European index. Neither is ever given for too little data."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE
from breathzone.kit.arrays import Doubles, Floats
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


def us_aqi_of(means: Floats) -> UsAqi:
    """Take minute means that end at the moment asked about."""
    hourly, coverages = mean_and_coverage(means[-NOWCAST_HOURS * HOUR_MINUTES :].reshape(-1, HOUR_MINUTES))
    level = nowcast(np.where(coverages >= MIN_COVERAGE, hourly, np.nan)[::-1])
    coverage = round(float(coverages.mean()), 4)
    return UsAqi(None, None, None, coverage) if level is None else UsAqi(*aqi(level), level, coverage)


def european_index_of(means: Floats) -> EuropeanIndex:
    mean, coverage = map(float, mean_and_coverage(means[-HOUR_MINUTES:]))
    if coverage < MIN_COVERAGE:
        return EuropeanIndex(None, None, round(coverage, 4))
    return EuropeanIndex(european_band(round(mean, 3)), round(mean, 3), round(coverage, 4))


def nowcast(newest_first: Doubles) -> float | None:
    """Weigh hourly means, NaN where missing, as the US EPA does."""
    ages = np.flatnonzero(np.isfinite(newest_first))
    if np.count_nonzero(ages < 3) < 2:
        return None
    hours = newest_first[ages]
    if not hours.any():
        return 0.0
    weights = max(0.5, hours.min() / hours.max()) ** ages
    return _tenths(float(np.average(hours, weights=weights))) / 10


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
