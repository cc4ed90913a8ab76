"""Correct one period by a filter that was worn beside the sensor, and then weighed."""

from typing import Self
from uuid import UUID

from pydantic import Field, model_validator

from breathzone.accounts.tenants.service import current
from breathzone.intake.calibrations import versions
from breathzone.intake.calibrations.evidence import WeighingEvidence
from breathzone.intake.calibrations.raw_minutes import raw_means
from breathzone.intake.calibrations.versions import CalibrationCreate, CalibrationCreated
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import Input, Output
from breathzone.kit.times import now_minute, time_of
from breathzone.record.calibrations.schemas import LinearCalibration
from breathzone.record.minutes.series import mean_and_coverage
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects
from breathzone.store.tables.stretches import Period

# Optical sensors are seldom out by more than a few times. Milligrams for micrograms are out by a thousand.
MAX_FACTOR = 20

_WORN = """
SELECT device_id, greatest(start_minute, $3), least(end_minute, $4) FROM wearings
WHERE tenant_id = $1 AND user_id = $2 AND start_minute < $4 AND end_minute > $3 AND start_minute < end_minute
ORDER BY device_id, start_minute
"""


class Weighing(Input):
    """Give the filter's mean level, or what it gained (less the blank) and the air that was drawn through it."""

    pm25: float | None = Field(None, gt=0, le=1e6, examples=[31.5])
    mass_ug: float | None = Field(None, gt=0, le=1e6)
    volume_m3: float | None = Field(None, ge=1e-6, le=1e6)

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if not (self.pm25 is None) == (self.mass_ug is not None) == (self.volume_m3 is not None):
            raise ValueError("give either pm25, or both mass_ug and volume_m3")
        return self


class Corrected(Output):
    factor: float = Field(description="The filter's level over the mean of the raw minutes.")
    filter_pm25: float
    raw_mean: float
    coverage: float
    calibrations: list[CalibrationCreated] = Field(description="One for each device, dated to its part of the period.")


async def correct_period(transaction: Transaction, period_id: UUID, weighing: Weighing) -> Corrected:
    """Scale the raw readings so that the period's mean is the filter's. A second weighing replaces the first."""
    period, tenant_id = await transaction.get(Period, period_id), transaction.tenant_id
    if period.end_minute > now_minute() + 1:
        raise Invalid("The period has not ended.", code="period_not_over")
    span, wearer = (period.start_minute, period.end_minute), Subjects.of("user", tenant_id, [period.user_id])
    raw_mean, coverage = map(float, mean_and_coverage(await raw_means(transaction.connection, wearer, *span)))
    if not coverage or coverage < (await current(transaction)).valid_coverage:
        raise Invalid(
            f"Raw readings cover {coverage:.0%} of the period, which is too little to compare with a filter.",
            code="too_little_coverage",
        )
    level = weighing.pm25 or (weighing.mass_ug or 0) / (weighing.volume_m3 or 1)
    if not level / MAX_FACTOR <= raw_mean <= level * MAX_FACTOR:
        raise Invalid(
            f"The filter gives {level:.4g} µg/m³ and the sensor {raw_mean:.4g}, over {MAX_FACTOR} times apart. "
            "Check the units and the period.",
            code="implausible_factor",
        )
    figures = {"filter_pm25": round(level, 3), "raw_mean": round(raw_mean, 3), "coverage": round(coverage, 4)}
    evidence = WeighingEvidence.model_validate(figures | {"period_id": period_id, "user_id": period.user_id})
    scaled, created = LinearCalibration.model_validate({"slope": level / raw_mean}), []
    for device_id, start, end in await transaction.connection.fetch(_WORN, tenant_id, period.user_id, *span):
        dated = CalibrationCreate(calibration=scaled, start=time_of(start), end=time_of(end))
        created.append(await versions.create(transaction, device_id, dated, evidence))
    return Corrected(factor=round(scaled.slope, 5), calibrations=created, **figures)
