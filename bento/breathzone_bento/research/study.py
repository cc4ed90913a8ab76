"""The wearable paper's data study (its sections 3.2 and 3.3), for a series that may have gaps."""

from dataclasses import dataclass
from math import nan

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.feature_selection import mutual_info_regression
from statsmodels.tsa.stattools import adfuller

from breathzone.forecasts.windows import spread_evenly
from breathzone.kit.arrays import Doubles

_MIN_VALUES_A_LAG = 4
_MIN_ROWS = 10
_MAX_REGRESSION_ROWS = 50_000
_MAX_INFORMATION_PAIRS = 10_000


@dataclass(frozen=True)
class Summary:
    """Levels in µg/m³. `outliers` counts the values more than 1.5 interquartile ranges outside the quartiles."""

    count: int
    mean: float
    standard_deviation: float
    coefficient_of_variation: float
    minimum: float
    lower_quartile: float
    median: float
    upper_quartile: float
    maximum: float
    outliers: int


@dataclass(frozen=True)
class UnitRootTest:
    """The augmented Dickey-Fuller test. A statistic below the critical value says that the series is stationary."""

    statistic: float
    p_value: float
    lags: int
    critical_value_1_percent: float


@dataclass(frozen=True)
class Study:
    """The three lists start at lag 1, with NaN where gaps leave too little to measure. Information is in nats."""

    summary: Summary
    adf: UnitRootTest
    acf: list[float]
    pacf: list[float]
    mutual_information: list[float]


def study(values: Doubles, lags: int, seed: int) -> Study:
    """Study evenly spaced values, with NaN for gaps. Only values that are truly a lag apart are paired.

    statsmodels' own ACF shrinks with every gap and its PACF takes none, so those two are computed here.
    """
    observed = values[np.isfinite(values)]
    if len(observed) < (needed := _MIN_VALUES_A_LAG * lags + _MIN_ROWS):
        raise ValueError(f"A study of {lags} lags needs {needed} values, and there are {len(observed)}.")
    if not np.ptp(observed[-_MAX_REGRESSION_ROWS:]):
        raise ValueError(f"The values stay at {observed[-1]:g} µg/m³, so there is no dependence to study.")
    acf, information = zip(*(_pair_measures(values, lag, seed) for lag in range(1, lags + 1)), strict=True)
    pacf = [_partial_autocorrelation(values, lag) for lag in range(1, lags + 1)]
    adf = _test_unit_root(observed[-_MAX_REGRESSION_ROWS:], lags)
    return Study(_summarise(observed), adf, list(acf), pacf, list(information))


def _summarise(values: Doubles) -> Summary:
    lowest, lower, median, upper, highest = np.percentile(values, [0, 25, 50, 75, 100]).tolist()
    reach = 1.5 * (upper - lower)
    outliers = int(((values < lower - reach) | (values > upper + reach)).sum())
    mean, deviation = float(values.mean()), float(values.std(ddof=1))
    return Summary(len(values), mean, deviation, deviation / mean, lowest, lower, median, upper, highest, outliers)


def _test_unit_root(values: Doubles, most_lags: int) -> UnitRootTest:
    test = adfuller(values, maxlag=most_lags, autolag="AIC", result_object=True)
    return UnitRootTest(float(test.statistic), float(test.pvalue), int(test.lags), float(test.critical_values["1%"]))


def _pair_measures(values: Doubles, lag: int, seed: int) -> tuple[float, float]:
    """Return the correlation and the mutual information of values that are `lag` apart."""
    rows = np.flatnonzero(np.isfinite(values[:-lag] + values[lag:]))
    if len(rows) < _MIN_ROWS or not np.ptp(values[rows]) or not np.ptp(values[rows + lag]):
        return nan, nan
    sample = spread_evenly(rows, _MAX_INFORMATION_PAIRS)
    information = mutual_info_regression(values[sample, None], values[sample + lag], random_state=seed)
    return float(np.corrcoef(values[rows], values[rows + lag])[0, 1]), float(information[0])


def _partial_autocorrelation(values: Doubles, lag: int) -> float:
    """Regress each value on the `lag` before it, where none is missing, and return the oldest one's coefficient."""
    unbroken = np.flatnonzero(np.convolve(np.isnan(values), np.ones(lag + 1), "valid") == 0)
    if len(unbroken) < _MIN_ROWS + lag:
        return nan
    stretches = sliding_window_view(values, lag + 1)[spread_evenly(unbroken, _MAX_REGRESSION_ROWS)]
    stretches -= stretches.mean(axis=0)
    earlier, latest = stretches[:, :-1], stretches[:, -1]
    return float(np.linalg.lstsq(earlier.T @ earlier, earlier.T @ latest)[0][0])
