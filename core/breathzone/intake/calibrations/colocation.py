"""Calibrate a device from the time that it spent beside a reference instrument."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Literal, NamedTuple
from uuid import UUID

import numpy as np
from pydantic import Field, ValidationError

from breathzone.accounts.reach import require_own_time
from breathzone.intake.calibrations import versions
from breathzone.intake.calibrations.evidence import ColocationEvidence, Concern, judge
from breathzone.intake.calibrations.fitting import Errors, Line, Pairs, errors_of, faults, fit_line, rank_correlation
from breathzone.intake.calibrations.matching import Matcher
from breathzone.intake.calibrations.versions import CalibrationCreate, CalibrationCreated, Dated
from breathzone.kit.arrays import Doubles, Ints, Mask
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import Input, Moment, Output
from breathzone.record.calibrations.schemas import LinearCalibration
from breathzone.record.minutes.filling import MAX_BRIDGED_MINUTES, MAX_HOLD_MINUTES
from breathzone.record.readings.blocks import MINUTE_MS, Readings, merge
from breathzone.record.readings.erased import Span, erased_time, within
from breathzone.record.readings.repository import stored_stretch, waiting_readings
from breathzone.record.readings.spikes import find_spikes
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import Device

MIN_PAIRS = 20
MIN_CORRELATION = 0.6
MAX_INTERVAL_S = 7 * 86_400

# Not a wearer's own exclusions: a sensor that stands beside a reference is rightly "not worn".
_EXCLUDED = "SELECT device_id, start_minute, end_minute FROM exclusions WHERE tenant_id = $1 AND device_id = ANY($2)"


class ReferenceValue(Input):
    time: Moment = Field(examples=["2026-03-10T09:00:00Z"])
    pm25: float | None = Field(ge=-50, le=50_000, description="Null if missing. Monitors can read a little below 0.")


class FitOptions(Dated):
    """`start` and `end` date the calibration if it is applied. They do not choose the data."""

    interval_s: int | None = Field(
        None, ge=1, le=MAX_INTERVAL_S, description="The period that a value is the mean of. By default, the usual step."
    )
    apply: bool = Field(False, description="Make the fit the device's next calibration, unless it has `concerns`.")


class FitRequest(FitOptions):
    reference: list[ReferenceValue] = Field(min_length=MIN_PAIRS)
    time_is: Literal["start", "end"] = Field("start", description="Whether a value's time starts or ends its period.")


class Reference(NamedTuple):
    """When each period that has a value starts, in order, their one length, and the values."""

    starts_ms: Ints
    length_ms: int
    values: Doubles

    @classmethod
    def of(cls, times_ms: Ints, values: Doubles, interval_s: int | None, time_is: str | None) -> "Reference":
        valued = np.isfinite(values)
        if (count := valued.sum()) < MIN_PAIRS:
            raise Invalid(f"The reference has {count} values, and a fit needs {MIN_PAIRS}.", code="too_few_pairs")
        usual_step_ms = int(np.quantile(np.diff(times_ms), 0.5, method="lower"))
        length_ms = interval_s * 1000 if interval_s else max(usual_step_ms, 1)
        return cls(times_ms[valued] - (length_ms if time_is == "end" else 0), length_ms, values[valued])

    def matcher(self, device: Device) -> Matcher:
        return Matcher(self.starts_ms, self.length_ms, device.interval_s, device.ceiling)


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
    evidence: ColocationEvidence = Field(description="What is kept with the version, if it is applied.")
    applied: CalibrationCreated | None = None


async def fit_device(transaction: Transaction, device_id: UUID, wanted: FitRequest) -> Fit:
    device, reference = await transaction.get(Device, device_id), _reference(wanted)
    fit = await asyncio.to_thread(fit_pairs, await stored_pairs(transaction, device, reference), reference)
    await apply_if_sound(transaction, device_id, fit, wanted)
    return fit


async def apply_if_sound(transaction: Transaction, device_id: UUID, fit: Fit, wanted: FitOptions) -> None:
    if wanted.apply and not fit.concerns:
        chosen = LinearCalibration(**asdict(fit.calibration))
        dated = CalibrationCreate(calibration=chosen, start=wanted.start, end=wanted.end)
        fit.applied = await versions.create(transaction, device_id, dated, fit.evidence)


def _reference(wanted: FitRequest) -> Reference:
    by_time: dict[datetime, float | None] = {}
    for index, value in enumerate(wanted.reference):
        if by_time.setdefault(value.time, value.pm25) != value.pm25:
            raise Invalid(f"reference.{index}: {value.time.isoformat()} is given twice, with different values.")
    times = sorted(by_time)
    times_ms = np.rint([time.timestamp() * 1000 for time in times]).astype(np.int64)
    return Reference.of(
        times_ms, np.array([by_time[time] for time in times], np.float64), wanted.interval_s, wanted.time_is
    )


async def excluded_minutes(transaction: Transaction, devices: Sequence[Device]) -> dict[UUID, list[Span]]:
    excluded: dict[UUID, list[Span]] = {device.id: [] for device in devices}
    for device_id, start, end in await transaction.connection.fetch(_EXCLUDED, transaction.tenant_id, list(excluded)):
        excluded[device_id].append((start, end))
    return excluded


def without_gaps(readings: Readings, spikes: Mask, excluded: list[Span]) -> Readings:
    """Spikes and excluded minutes are gaps in a fit, as in every other answer."""
    return readings.take(~spikes & ~within(readings.minute_keys(), excluded))


async def stored_pairs(transaction: Transaction, device: Device, reference: Reference) -> Pairs:
    """Take in readings that are not folded yet too, so that a fit straight after an import sees all of it."""
    owner, (starts_ms, length_ms, _) = (transaction.connection, transaction.tenant_id, device.id), reference
    await require_own_time(transaction, device.id, *_extent(starts_ms, length_ms))
    subject = Subjects.of("device", transaction.tenant_id, [device.id])
    erased = await erased_time(transaction.connection, subject)
    excluded = (await excluded_minutes(transaction, [device]))[device.id]
    waiting = await waiting_readings(*owner)
    waiting = waiting.take(~erased.covers(waiting.keys))
    waiting_minutes, matcher = waiting.minute_keys(), reference.matcher(device)
    firsts = starts_ms // MINUTE_MS - MAX_HOLD_MINUTES
    ends = (starts_ms + length_ms) // MINUTE_MS + MAX_BRIDGED_MINUTES + 1
    minute = int(firsts[0])
    while minute < ends[-1]:
        minute = max(minute, int(firsts[np.searchsorted(ends, minute, "right")]))
        stretch = await stored_stretch(*owner, minute, int(ends[-1]))
        unfolded = waiting.take((waiting_minutes >= minute) & (waiting_minutes < stretch.end_minute))
        readings, _ = await asyncio.to_thread(merge, stretch.readings, unfolded)
        spikes = await find_spikes(transaction.connection, subject, readings)
        await asyncio.to_thread(matcher.add, without_gaps(readings, spikes, excluded))
        minute = stretch.end_minute
    return matcher.finish(reference.values)


def fit_pairs(pairs: Pairs, reference: Reference) -> Fit:
    length_ms, reference_count = reference.length_ms, len(reference.values)
    if len(pairs) < MIN_PAIRS:
        raise Invalid(
            f"The device's raw readings cover {len(pairs)} of the reference's {reference_count} periods of "
            f"{length_ms / 1000:g} s, and a fit needs {MIN_PAIRS}. Check the dates, the time zone and interval_s.",
            code="too_few_pairs",
        )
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
    targets, (start, end) = judge(later.raw, trial.correct(later), later.reference), _extent(pairs.starts_ms, length_ms)
    evidence = ColocationEvidence(
        start=start,
        end=end,
        pairs=len(pairs),
        interval_s=length_ms / 1000,
        lowest_raw=round(float(pairs.raw[~ignored].min()), 3),
        highest_raw=round(float(pairs.raw[~ignored].max()), 3),
        raw=held_out.raw,
        fit=held_out.fit,
        targets=targets,
        meets_targets=all(target.met for target in targets),
        concerns=[concern for concern, holds in found.items() if holds],
    )
    return Fit(
        calibration=line,
        interval_s=length_ms / 1000,
        pairs=len(pairs),
        coverage=round(len(pairs) / reference_count, 4),
        outliers=int(ignored.sum()),
        highest_raw=evidence.highest_raw,
        correlation=correlation,
        held_out=held_out,
        concerns=evidence.concerns,
        evidence=evidence,
    )


def _extent(starts_ms: Ints, length_ms: int) -> tuple[datetime, datetime]:
    start_ms, end_ms = int(starts_ms[0]), int(starts_ms[-1]) + length_ms
    return datetime.fromtimestamp(start_ms / 1000, UTC), datetime.fromtimestamp(end_ms / 1000, UTC)


def _plausible(line: Line) -> bool:
    try:
        LinearCalibration(**asdict(line))
    except ValidationError:
        return False
    return True
