"""How a calibration is asked for."""

from typing import Annotated, Any, Literal

from pydantic import Field

from breathzone.kit.schemas import Input
from breathzone.record.calibrations.equations import DEFAULT_KAPPA


class LinearCalibration(Input):
    """`slope` × raw + `rh_slope` × humidity in % + `intercept`, and never below 0."""

    method: Literal["linear"] = "linear"
    slope: float = Field(gt=0, le=100)
    rh_slope: float = Field(0, ge=-100, le=100)
    intercept: float = Field(0, ge=-10_000, le=10_000)


class KappaCalibration(Input):
    """κ-Köhler removal of particle water, with a κ of your own."""

    method: Literal["kappa"] = "kappa"
    kappa: float = Field(gt=0, le=2)


CalibrationChoice = Annotated[
    Literal["none", "epa", "kappa"] | LinearCalibration | KappaCalibration,
    Field(examples=["epa", {"slope": 0.8, "rh_slope": -0.05, "intercept": 2.1}]),
]


def calibration_columns(choice: CalibrationChoice) -> dict[str, Any]:
    if choice == "kappa":
        return KappaCalibration(kappa=DEFAULT_KAPPA).model_dump()
    return {"method": choice} if isinstance(choice, str) else choice.model_dump()
