"""What became of readings that were acknowledged and then dropped, set aside or found to be misdated."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple
from uuid import UUID

from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.record.readings.set_aside import KEEP_DAYS
from breathzone.store.database import Connection

FaultCode = Literal["clock_reset", "clock_behind", "erased", "expired", "repeated_time"]

_NOTE = f"""
INSERT INTO upload_faults (tenant_id, device_id, hour_minute, code, first_at, last_at, readings, lag_ms)
VALUES ($1, $2, floor(date_part('epoch', $4::timestamptz) / 3600) * {HOUR_MINUTES}, $3, $4, $4, $5, $6)
ON CONFLICT (tenant_id, device_id, hour_minute, code) DO UPDATE
SET last_at = greatest(upload_faults.last_at, excluded.last_at), readings = upload_faults.readings + excluded.readings,
    lag_ms = excluded.lag_ms
"""
_ONE = f"""
tenant_id = $1 AND device_id = $2 AND code = $3
    AND hour_minute = floor(date_part('epoch', $4::timestamptz) / 3600)::int * {HOUR_MINUTES}
"""
_RETRACT = f"""
WITH emptied AS (DELETE FROM upload_faults WHERE {_ONE} AND readings <= $5)
UPDATE upload_faults SET readings = readings - $5 WHERE {_ONE} AND readings > $5
"""
_RECENT = f"""
SELECT wanted.id, fault.* FROM unnest($2::uuid[]) AS wanted (id), LATERAL (
    SELECT code, min(first_at), max(last_at) AS last_at, sum(readings), (array_agg(lag_ms ORDER BY last_at DESC))[1]
    FROM upload_faults WHERE tenant_id = $1 AND device_id = wanted.id
        AND hour_minute > $3::int - {HOUR_MINUTES} AND hour_minute < $4
    GROUP BY code
) AS fault
ORDER BY last_at
"""
_DETAILS: dict[FaultCode, str] = {
    "clock_reset": "The device's clock jumped back by {lag}. Its readings are set aside for {days} days, in nobody's "
    "record. Set the clock, and then restore them at their true time.",
    "clock_behind": "Readings arrive steadily {lag} after their time, so the device's clock is probably slow.",
    "erased": "Readings were left out, because they were measured in the time of a wearer who has been erased.",
    "expired": "Readings were left out, because their minutes are stored already and are past raw retention.",
    "repeated_time": "Readings were left out, because their times were stored already with other values. The device's "
    "clock may be frozen.",
}


class Noted(NamedTuple):
    tenant_id: UUID
    device_id: UUID
    code: FaultCode
    received_at: datetime
    readings: int
    lag_ms: int


@dataclass(frozen=True, slots=True)
class Fault:
    """`start` and `end` are when the first and the last such upload arrived. `lag_s` is how old the last one was."""

    code: FaultCode
    detail: str
    start: datetime
    end: datetime
    readings: int
    lag_s: int


async def note(connection: Connection, faults: Sequence[Noted]) -> None:
    if faults:
        await connection.executemany(_NOTE, faults)


async def retract(
    connection: Connection, tenant_id: UUID, device_id: UUID, code: FaultCode, received_at: datetime, readings: int
) -> None:
    """Stop counting some readings of an upload, which have entered the record after all."""
    await connection.execute(_RETRACT, tenant_id, device_id, code, received_at, readings)


async def faults_of(
    connection: Connection, tenant_id: UUID, device_ids: Sequence[UUID], start_minute: int, end_minute: int
) -> dict[UUID, list[Fault]]:
    """Return one fault for each device and code, the latest last."""
    faults: dict[UUID, list[Fault]] = {device_id: [] for device_id in device_ids}
    for device_id, code, start, end, readings, lag_ms in await connection.fetch(
        _RECENT, tenant_id, device_ids, start_minute, end_minute
    ):
        detail = _DETAILS[code].format(lag=_in_words(round(lag_ms / MINUTE_MS)), days=KEEP_DAYS)
        faults[device_id].append(Fault(code, detail, start, end, readings, round(lag_ms / 1000)))
    return faults


def _in_words(minutes: int) -> str:
    for unit, length in (("days", DAY_MINUTES), ("hours", HOUR_MINUTES)):
        if minutes >= 2 * length:
            return f"{round(minutes / length):,} {unit}"
    return f"{minutes} minutes"
