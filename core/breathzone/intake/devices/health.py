"""Whether a sensor is reporting, and whether to believe it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

import numpy as np

from breathzone.exposure.provenance import CalibrationUsed, Flag, calibrations_of, flags_of
from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.intake.devices.service import describe
from breathzone.kit.errors import NotFound
from breathzone.kit.times import HOUR_MINUTES, time_of
from breathzone.record.minutes.loading import last_observed, load_as_of
from breathzone.record.minutes.series import mean_and_coverage, means_so_far
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import Device

State = Literal["reporting", "silent", "never_seen"]


@dataclass(slots=True)
class DeviceHealth:
    """`last_seen_at` is the last minute with a reading, by the device's clock, and `last_upload_at` is by ours.

    A device is `silent` once its last value is over 15 minutes old. `coverage`, `flags` and `calibrations` are for the
    `hours` before `at`. `last_fault` says why the latest message that gave no reading gave none.
    """

    at: datetime
    hours: int
    state: State
    last_seen_at: datetime | None
    last_upload_at: datetime | None
    last_fault: str | None
    last_fault_at: datetime | None
    coverage: float
    flags: list[Flag]
    calibrations: list[CalibrationUsed]


async def health_of(transaction: Transaction, device_id: UUID, at_minute: int, hours: int) -> DeviceHealth:
    described = await describe(transaction, [await transaction.get(Device, device_id)])
    if not described:
        raise NotFound("device")
    connection, device = transaction.connection, Subjects.of("device", transaction.tenant_id, [device_id])
    span = at_minute - hours * HOUR_MINUTES, at_minute
    timelines = await load_as_of(connection, device, *span)
    seen = (await last_observed(connection, device, at_minute)).get(0)
    recent = means_so_far(timelines, at_minute - STALE_AFTER_MINUTES, at_minute)
    return DeviceHealth(
        time_of(at_minute),
        hours,
        "reporting" if np.isfinite(recent).any() else "never_seen" if seen is None else "silent",
        None if seen is None else time_of(seen),
        described[0].last_upload_at,
        described[0].last_fault,
        described[0].last_fault_at,
        round(float(mean_and_coverage(means_so_far(timelines, *span))[1][0]), 4),
        flags_of(timelines, *span)[0],
        calibrations_of(timelines, *span)[0],
    )
