"""Describe a group's results as lognormal, and test them against a limit by EN 689:2018 and AIHA. No I/O."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy  # Its submodules load on first use, which spares an API that gives no statistics.

from breathzone.kit.arrays import Doubles

Z_95 = 1.645
EN_689_CONFIDENCE = 0.7
AIHA_CONFIDENCE = 0.95
STATISTICAL_FROM = 6
# For each number of results, the share of the limit that all must be under.
_PRELIMINARY_SHARES = {3: 0.1, 4: 0.15, 5: 0.2}

Verdict = Literal["compliant", "non_compliant", "no_decision"]


@dataclass(slots=True)
class En689:
    """`ur` and `ut` belong to the statistical test. `ur` is null if all results are the same."""

    test: Literal["preliminary", "statistical"]
    ur: float | None
    ut: float | None
    verdict: Verdict


@dataclass(slots=True)
class Fit:
    """All but `gm` need two results, and `exceedance_fraction` and `en689` a limit."""

    gm: float
    gsd: float | None
    p95: float | None
    exceedance_fraction: float | None
    utl_95_95: float | None
    en689: En689 | None


def fit(results: Doubles, limit: float | None) -> Fit:
    """Take one or more results, all above 0."""
    count, logs = len(results), np.log(results)
    centre = float(logs.mean())
    gm = round(math.exp(centre), 3)
    if count < 2:
        return Fit(gm, None, None, None, None, _preliminary(results, limit) if limit else None)
    spread = float(logs.std(ddof=1)) if np.ptp(results) else 0
    fraction = en689 = None
    if limit:
        ur = (math.log(limit) - centre) / spread if spread else math.copysign(math.inf, limit - results[0])
        fraction = round(float(scipy.special.ndtr(-ur)), 6)
        en689 = _statistical(count, ur) if count >= STATISTICAL_FROM else _preliminary(results, limit)
    p95, utl = (round(math.exp(centre + k * spread), 3) for k in (Z_95, tolerance_factor(count, AIHA_CONFIDENCE)))
    return Fit(gm, round(math.exp(spread), 3), p95, fraction, utl, en689)


def tolerance_factor(count: int, confidence: float) -> float:
    """Return k such that mean + k × deviation is above the 95th percentile with this confidence."""
    root = math.sqrt(count)
    return float(scipy.special.nctdtrit(count - 1, scipy.special.ndtri(0.95) * root, confidence)) / root


def plotting_positions(count: int) -> tuple[Doubles, Doubles]:
    """Return the probability (Blom's) and the normal score of each rank."""
    probabilities = (np.arange(1, count + 1) - 3 / 8) / (count + 1 / 4)
    return probabilities, scipy.special.ndtri(probabilities)


def _preliminary(results: Doubles, limit: float) -> En689:
    highest = float(results.max())
    is_low = highest < round(limit * _PRELIMINARY_SHARES.get(len(results), 0), 9)
    return En689(
        "preliminary", None, None, "non_compliant" if highest > limit else "compliant" if is_low else "no_decision"
    )


def _statistical(count: int, ur: float) -> En689:
    ut = tolerance_factor(count, EN_689_CONFIDENCE)
    verdict: Verdict = "compliant" if ur >= ut else "non_compliant"
    return En689("statistical", round(ur, 3) if math.isfinite(ur) else None, round(ut, 3), verdict)
