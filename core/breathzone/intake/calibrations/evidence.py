"""What a calibration rests on, judged by the US EPA's targets for PM2.5 sensors (EPA/600/R-20/280)."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

import numpy as np
from pydantic import Field

from breathzone.intake.calibrations.fitting import Errors
from breathzone.kit.arrays import Doubles
from breathzone.kit.schemas import Output

MIN_R2 = 0.7
SLOPE_TOLERANCE = 0.35
MAX_INTERCEPT_UGM3 = 5
MAX_RMSE_UGM3 = 7
MAX_SD_UGM3 = 5
# Either an error's absolute target will do, or this share of the mean level.
MAX_SHARE = 0.3

Concern = Literal["no_better_than_raw", "weak_correlation", "implausible_coefficients"]
TargetName = Literal["r2", "slope", "intercept", "error"]

_WORDING: dict[TargetName, str] = {
    "r2": "R² of 0.70 or more",
    "slope": "a slope of 1 ± 0.35",
    "intercept": "an intercept within ±5 µg/m³",
    "error": "RMSE of at most 7 µg/m³ or 30 %",
}


class Target(Output):
    """The sensor against the reference, before and after the fit. `met` is the fit's."""

    name: TargetName
    target: str
    raw: float
    fit: float
    met: bool


class Deviation(Output):
    sd: float = Field(description="Of each sensor from the mean of all, in µg/m³.")
    cv: float = Field(description="The same in % of the mean level.")
    met: bool = Field(description="The target is at most 5 µg/m³ or 30 %.")


class Spread(Output):
    """How far a pool's sensors are from each other, in the periods that all of them cover."""

    sensors: int
    pairs: int
    raw: Deviation
    fit: Deviation


class ColocationEvidence(Output):
    """`raw`, `fit` and `targets` are on the later half of the pairs, with a fit that saw only the earlier half."""

    kind: Literal["colocation"] = "colocation"
    start: datetime
    end: datetime
    pairs: int
    interval_s: float
    lowest_raw: float
    highest_raw: float
    raw: Errors
    fit: Errors
    targets: list[Target]
    meets_targets: bool
    concerns: list[Concern]
    spread: Spread | None = None


class WeighingEvidence(Output):
    kind: Literal["weighing"] = "weighing"
    period_id: UUID
    user_id: UUID
    filter_pm25: float
    raw_mean: float
    coverage: float


Evidence = Annotated[ColocationEvidence | WeighingEvidence, Field(discriminator="kind")]


def judge(raw: Doubles, corrected: Doubles, reference: Doubles) -> list[Target]:
    before, after = _agreement(raw, reference), _agreement(corrected, reference)
    met = {
        "r2": after["r2"] >= MIN_R2,
        "slope": abs(after["slope"] - 1) <= SLOPE_TOLERANCE,
        "intercept": abs(after["intercept"]) <= MAX_INTERCEPT_UGM3,
        "error": after["error"] <= max(MAX_RMSE_UGM3, MAX_SHARE * float(reference.mean())),
    }
    return [
        Target(name=name, target=wording, raw=round(before[name], 3), fit=round(after[name], 3), met=met[name])
        for name, wording in _WORDING.items()
    ]


def deviation_of(levels: Doubles) -> Deviation:
    """Take [sensors, periods]."""
    sd = float(np.sqrt(np.square(levels - levels.mean(axis=0)).sum() / (levels.size - 1)))
    share = sd / float(levels.mean()) if sd else 0
    return Deviation(sd=round(sd, 3), cv=round(100 * share, 1), met=sd <= MAX_SD_UGM3 or share <= MAX_SHARE)


def _agreement(sensor: Doubles, reference: Doubles) -> dict[TargetName, float]:
    """Regress the sensor on the reference, as the EPA does."""
    (reference_variance, covariance), (_, sensor_variance) = np.cov(reference, sensor).tolist()
    both_vary = np.ptp(reference) and np.ptp(sensor)
    slope = covariance / reference_variance if both_vary else 0
    return {
        "r2": slope * covariance / sensor_variance if both_vary else 0,
        "slope": slope,
        "intercept": float(sensor.mean() - slope * reference.mean()),
        "error": float(np.sqrt(np.square(sensor - reference).mean())),
    }
