"""The figures that any stretch of a wearer's time has, be it a day or a shift."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE
from breathzone.exposure.dose import Breathing, dose_ug, minute_doses_ug
from breathzone.kit.arrays import Doubles, Floats


class Figures(NamedTuple):
    mean: float | None = None
    coverage: float = 0
    peak: float | None = None
    dose_ug: float | None = None


def figures_of(means: Floats, breathing: Sequence[Breathing], lengths: Sequence[int] | None = None) -> list[Figures]:
    """Reduce [stretches, minutes]. Coverage is a share of `lengths`, by default of the whole row.

    The dose counts measured minutes only, and with none it is unknown, not 0.
    """
    valued = np.isfinite(means)
    counts = np.count_nonzero(valued, axis=1).tolist()
    levels = np.where(valued, means, 0)
    sums, peaks = levels.sum(axis=1, dtype=np.float64).tolist(), levels.max(axis=1, initial=0).tolist()
    figures = [Figures()] * len(means)
    for row, (count, rate) in enumerate(zip(counts, breathing, strict=True)):
        if count:
            mean, coverage = sums[row] / count, count / (lengths[row] if lengths else means.shape[1])
            dose = dose_ug(mean, count, rate) if isinstance(rate, str) else minute_doses_ug(levels[row], rate).sum()
            figures[row] = Figures(
                round(mean, 3), _rounded_share(coverage), round(peaks[row], 3), round(float(dose), 3)
            )
    return figures


def rolling_levels(means: Floats, length: int) -> tuple[Doubles, Doubles]:
    """Return the level and the coverage of each run of `length` minutes, along the last axis.

    The level is what `status_of` compares with a limit: the mean, or with too little coverage its lower bound.
    """
    valued = np.isfinite(means)
    running = np.zeros((2, *means.shape[:-1], means.shape[-1] + 1))
    np.cumsum([np.where(valued, means, 0), valued], axis=-1, dtype=np.float64, out=running[..., 1:])
    sums, counts = running[..., length:] - running[..., :-length]
    coverages = counts / length
    return (sums / np.where(coverages >= MIN_COVERAGE, counts, length)).round(3), coverages


def _rounded_share(coverage: float) -> float:
    """One minute of a year is still more than none, and all but one is still less than all."""
    return round(coverage, 4 if 1e-4 < coverage < 1 - 1e-4 else 6)
