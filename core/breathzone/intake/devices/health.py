"""Whether sensors are reporting, and whether to believe them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import numpy as np

from breathzone.custody.erasure.holds import holds_on
from breathzone.exposure.provenance import LEVEL_FLAGS, CalibrationUsed, Flag, calibrations_of, flags_of
from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.intake.devices.schemas import DeviceRead, State
from breathzone.kit.errors import NotFound
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES, floor_minute, now, now_minute, time_of
from breathzone.record.minutes.loading import last_observed, load_as_of
from breathzone.record.minutes.series import mean_and_coverage, means_so_far
from breathzone.record.minutes.timelines import Timelines, last_valued
from breathzone.record.quantities import EXTRAS
from breathzone.record.readings.extras import has_extra_sql, unpack_extras
from breathzone.record.readings.repository import READING_BYTES
from breathzone.record.readings.upload_faults import Fault, faults_of
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import IS_WORN_NOW

_IS_OWN = "(NOT is_scoped() OR time_in_scope(wanted.id, {}))"
_DEVICES = f"""
SELECT device.id, device.name, sensor, floor, ceiling, interval_s, external_id, field_map, created_at, user_id,
    (SELECT name FROM users WHERE tenant_id = $1 AND id = user_id) AS user_name,
    CASE WHEN {_IS_OWN.format("last_upload_at")} THEN last_upload_at END AS last_upload_at,
    CASE WHEN {_IS_OWN.format("last_fault_at")} THEN last_fault END AS last_fault,
    CASE WHEN {_IS_OWN.format("last_fault_at")} THEN last_fault_at END AS last_fault_at,
    CASE WHEN {has_extra_sql("battery")} AND {_IS_OWN.format("last_reading_at")} THEN extras END AS extras,
    octet_length(rows) / {READING_BYTES} AS readings,
    EXISTS (
        SELECT FROM keys WHERE tenant_id = $1 AND device_id = wanted.id AND (expires_at > now()) IS NOT FALSE OFFSET 0
    ) AS has_key
FROM unnest($2::uuid[]) WITH ORDINALITY AS wanted (id, place),
    LATERAL (SELECT * FROM devices WHERE tenant_id = $1 AND id = wanted.id OFFSET 0) AS device,
    LATERAL (SELECT * FROM device_states WHERE tenant_id = $1 AND device_id = wanted.id OFFSET 0) AS state,
    LATERAL (SELECT (
        SELECT user_id FROM assignments WHERE tenant_id = $1 AND device_id = wanted.id AND {IS_WORN_NOW}
    ) AS user_id OFFSET 0) AS worn
ORDER BY place
"""


@dataclass(slots=True)
class DeviceHealth:
    """`last_seen_at` is the last minute with a reading, by the device's clock, and `last_upload_at` is by ours.

    A device is `silent` once its last value is over 15 minutes old. `coverage`, `flags`, `faults` and `calibrations`
    are for the `hours` before `at`. `last_fault` says why readings were last refused, dropped or doubted.
    Until `held_until`, a handover can claim the last readings of a wearer who erased themselves.
    """

    at: datetime
    hours: int
    name: str
    state: State
    last_seen_at: datetime | None
    last_upload_at: datetime | None
    last_fault: str | None
    last_fault_at: datetime | None
    held_until: datetime | None
    battery: float | None
    coverage: float
    flags: list[Flag]
    faults: list[Fault]
    calibrations: list[CalibrationUsed]


@dataclass(frozen=True)
class _Survey:
    devices: list[DeviceRead]
    timelines: Timelines
    faults: dict[UUID, list[Fault]]


async def describe(transaction: Transaction, device_ids: Sequence[UUID]) -> list[DeviceRead]:
    """Describe those of these devices that exist, in order."""
    await transaction.flush()
    at_minute = now_minute() + 1
    return (await _survey(transaction, device_ids, at_minute - DAY_MINUTES, at_minute)).devices


async def health_of(
    transaction: Transaction, device_id: UUID, at_minute: int, hours: int, *, blinded: bool = False
) -> DeviceHealth:
    span = at_minute - hours * HOUR_MINUTES, at_minute
    survey = await _survey(transaction, [device_id], *span)
    if not survey.devices:
        raise NotFound("device")
    (device,) = survey.devices
    return DeviceHealth(
        time_of(at_minute),
        hours,
        device.name,
        device.state,
        device.last_seen_at,
        device.last_upload_at,
        device.last_fault,
        device.last_fault_at,
        device.held_until,
        device.battery,
        round(float(mean_and_coverage(means_so_far(survey.timelines, *span))[1][0]), 4),
        [flag for flag in device.flags if not (blinded and flag.code in LEVEL_FLAGS)],
        survey.faults[device_id],
        calibrations_of(survey.timelines, *span)[0],
    )


async def _survey(transaction: Transaction, device_ids: Sequence[UUID], start_minute: int, at_minute: int) -> _Survey:
    connection, tenant_id = transaction.connection, transaction.tenant_id
    rows = await connection.fetch(_DEVICES, tenant_id, device_ids)
    devices = Subjects.of("device", tenant_id, [row["id"] for row in rows])
    # A day at least, since a sensor that is stuck at a low value takes most of one to show.
    timelines = await load_as_of(connection, devices, min(start_minute, at_minute - DAY_MINUTES), at_minute)
    seen = await last_observed(connection, devices, at_minute)
    faults = await faults_of(connection, tenant_id, devices.ids, start_minute, at_minute)
    holds = await holds_on(connection, tenant_id, devices.ids)
    has_value = last_valued(means_so_far(timelines, at_minute - STALE_AFTER_MINUTES, at_minute)) >= 0
    described = []
    for slot, (row, flags) in enumerate(zip(rows, flags_of(timelines, start_minute, at_minute), strict=True)):
        # An excluded minute has no value, though the sensor was alive in it.
        is_reporting = has_value[slot] or seen.get(slot, 0) >= at_minute - STALE_AFTER_MINUTES
        standing: dict[str, Any] = {
            "state": "reporting" if is_reporting else "silent" if slot in seen else "never_seen",
            "last_seen_at": time_of(seen[slot]) if slot in seen else None,
            "flags": flags + clock_flags(row["id"], faults[row["id"]], flags),
            "battery": _battery(row["extras"], row["readings"]),
            "held_until": None,
        }
        for fault in faults[row["id"]][-1:]:
            if row["last_fault_at"] is None or fault.end > row["last_fault_at"]:
                standing |= {"last_fault": fault.detail, "last_fault_at": fault.end}
        if held := holds.get(row["id"]):
            standing["held_until"] = held.until
            if held.problem:
                standing |= {"last_fault": held.problem, "last_fault_at": now()}
        described.append(DeviceRead.model_validate(dict(row) | standing))
    return _Survey(described, timelines, faults)


def clock_flags(device_id: UUID, faults: list[Fault], of_minutes: list[Flag]) -> list[Flag]:
    """A clock that is far out marks no recent minute, so its flag is dated by the uploads."""
    flags = []
    for fault in faults:
        if fault.code in ("clock_reset", "clock_behind") and all(flag.code != fault.code for flag in of_minutes):
            start, end = floor_minute(fault.start), floor_minute(fault.end) + 1
            flags.append(Flag(fault.code, device_id, fault.detail, time_of(start), time_of(end), end - start))
    return flags


def _battery(extras: bytes | None, readings: int) -> float | None:
    if (values := unpack_extras([extras], [readings])) is None:
        return None
    levels = values[:, EXTRAS.index("battery")]
    return round(float(levels[np.isfinite(levels)][-1]), 1)
