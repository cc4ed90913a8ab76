"""Calibrate a device from the time that it spent beside a reference instrument."""

import asyncio
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Literal
from uuid import UUID

import numpy as np
from pydantic import Field, ValidationError

from breathzone.intake.calibrations import versions
from breathzone.intake.calibrations.fitting import Errors, Line, Pairs, errors_of, faults, fit_line, rank_correlation
from breathzone.intake.calibrations.matching import Matcher
from breathzone.intake.calibrations.versions import CalibrationCreate, CalibrationCreated, Dated
from breathzone.kit.arrays import Doubles, Ints
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import Input, Moment, Output
from breathzone.record.calibrations.schemas import LinearCalibration
from breathzone.record.minutes.filling import MAX_BRIDGED_MINUTES, MAX_HOLD_MINUTES
from breathzone.record.readings.blocks import MINUTE_MS, merge
from breathzone.record.readings.repository import stored_stretch, waiting_readings
from breathzone.store.database import Transaction
from breathzone.store.tables.devices import Device

MIN_PAIRS = 20
MIN_CORRELATION = 0.6
MAX_INTERVAL_S = 7 * 86_400

Concern = Literal["no_better_than_raw", "weak_correlation", "implausible_coefficients"]


class ReferenceValue(Input):
    time: Moment = Field(examples=["2026-03-10T09:00:00Z"])
    pm25: float | None = Field(ge=-50, le=50_000, description="Null if missing. Monitors can read a little below 0.")


class FitRequest(Dated):
    """`start` and `end` date the calibration if it is applied. They do not choose the data."""

    reference: list[ReferenceValue] = Field(min_length=MIN_PAIRS)
    interval_s: int | None = Field(
        None, ge=1, le=MAX_INTERVAL_S, description="The period that a value is the mean of. By default, the usual step."
    )
    time_is: Literal["start", "end"] = Field("start", description="Whether a value's time starts or ends its period.")
    apply: bool = Field(False, description="Make the fit the device's next calibration, unless it has `concerns`.")


class HeldOut(Output):
    """Errors on the later half of the pairs. `fit` is that of `calibration`, which saw only the earlier half."""

    start: datetime
    pairs: int
    calibration: Line
    raw: Errors
    epa: Errors
    fit: Errors


class Fit(Output):
    calibration: Line = Field(description="Fitted on all pairs: `slope` × raw + `rh_slope` × humidity + `intercept`.")
    interval_s: float
    pairs: int = Field(description="The reference's periods that the sensor covers for 75 % of their length.")
    coverage: float = Field(description="The share of the reference's values that are in a pair.")
    outliers: int = Field(description="Frozen, saturated or wild pairs, which the fit ignores and the errors do not.")
    highest_raw: float = Field(description="Above this raw level, the fit is an extrapolation.")
    correlation: float = Field(description="Spearman's, between the raw sensor and the reference.")
    held_out: HeldOut
    concerns: list[Concern] = Field(description="Why the fit should not be used.")
    applied: CalibrationCreated | None = None


async def fit_device(transaction: Transaction, device_id: UUID, wanted: FitRequest) -> Fit:
    device = await transaction.get(Device, device_id)
    starts_ms, length_ms, reference = _periods(wanted)
    pairs = (await _match(transaction, device, starts_ms, length_ms)).finish(reference)
    if len(pairs) < MIN_PAIRS:
        raise Invalid(
            f"The device's raw readings cover {len(pairs)} of the reference's {len(reference)} periods of "
            f"{length_ms / 1000:g} s, and a fit needs {MIN_PAIRS}. Check the dates, the time zone and interval_s.",
            code="too_few_pairs",
        )
    fit = await asyncio.to_thread(_fit, pairs, length_ms, len(reference))
    if wanted.apply and not fit.concerns:
        chosen = LinearCalibration(**asdict(fit.calibration))
        dated = CalibrationCreate(calibration=chosen, start=wanted.start, end=wanted.end)
        fit.applied = await versions.create(transaction, device_id, dated)
    return fit


def _periods(wanted: FitRequest) -> tuple[Ints, int, Doubles]:
    """Return when each period that has a value starts, in order, their one length, and the values."""
    by_time: dict[datetime, float | None] = {}
    for index, value in enumerate(wanted.reference):
        if by_time.setdefault(value.time, value.pm25) != value.pm25:
            raise Invalid(f"reference.{index}: {value.time.isoformat()} is given twice, with different values.")
    times = sorted(by_time)
    times_ms = np.rint([time.timestamp() * 1000 for time in times]).astype(np.int64)
    values = np.array([by_time[time] for time in times], np.float64)
    valued = np.isfinite(values)
    if valued.sum() < MIN_PAIRS:
        raise Invalid(f"The reference has {valued.sum()} values, and a fit needs {MIN_PAIRS}.", code="too_few_pairs")
    usual_step_ms = int(np.quantile(np.diff(times_ms), 0.5, method="lower"))
    length_ms = wanted.interval_s * 1000 if wanted.interval_s else max(usual_step_ms, 1)
    return times_ms[valued] - (length_ms if wanted.time_is == "end" else 0), length_ms, values[valued]


async def _match(transaction: Transaction, device: Device, starts_ms: Ints, length_ms: int) -> Matcher:
    """Take in readings that are not folded yet too, so that a fit straight after an import sees all of it."""
    owner = transaction.connection, transaction.tenant_id, device.id
    waiting = await waiting_readings(*owner)
    waiting_minutes = waiting.minute_keys()
    matcher = Matcher(starts_ms, length_ms, device.interval_s, device.ceiling)
    firsts = starts_ms // MINUTE_MS - MAX_HOLD_MINUTES
    ends = (starts_ms + length_ms) // MINUTE_MS + MAX_BRIDGED_MINUTES + 1
    minute = int(firsts[0])
    while minute < ends[-1]:
        minute = max(minute, int(firsts[np.searchsorted(ends, minute, "right")]))
        stretch = await stored_stretch(*owner, minute, int(ends[-1]))
        unfolded = waiting.take((waiting_minutes >= minute) & (waiting_minutes < stretch.end_minute))
        await asyncio.to_thread(matcher.add, (await asyncio.to_thread(merge, stretch.readings, unfolded))[0])
        minute = stretch.end_minute
    return matcher


def _fit(pairs: Pairs, length_ms: int, reference_count: int) -> Fit:
    earlier, later = pairs.take(slice(len(pairs) // 2)), pairs.take(slice(len(pairs) // 2, None))
    trial, line, ignored = fit_line(earlier), fit_line(pairs), faults(pairs)
    held_out = HeldOut(
        start=datetime.fromtimestamp(later.starts_ms[0] / 1000, UTC),
        pairs=len(later),
        calibration=trial,
        raw=errors_of(later.raw, later.reference),
        epa=errors_of(later.epa, later.reference),
        fit=errors_of(trial.correct(later), later.reference),
    )
    correlation = rank_correlation(pairs.raw, pairs.reference)
    found: dict[Concern, bool] = {
        "no_better_than_raw": held_out.fit.mae >= held_out.raw.mae,
        # A flat line can beat a biased sensor on error alone, and would then hide every peak.
        "weak_correlation": correlation < MIN_CORRELATION,
        "implausible_coefficients": not _plausible(line),
    }
    return Fit(
        calibration=line,
        interval_s=length_ms / 1000,
        pairs=len(pairs),
        coverage=round(len(pairs) / reference_count, 4),
        outliers=int(ignored.sum()),
        highest_raw=round(float(pairs.raw[~ignored].max()), 3),
        correlation=correlation,
        held_out=held_out,
        concerns=[concern for concern, holds in found.items() if holds],
    )


def _plausible(line: Line) -> bool:
    try:
        LinearCalibration(**asdict(line))
    except ValidationError:
        return False
    return True
