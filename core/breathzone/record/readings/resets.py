"""Uploads from a clock that was reset. Their own times are in doubt, so they are told apart by when they arrived."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from breathzone.kit.times import ceil_ms
from breathzone.record.readings import upload_faults
from breathzone.record.readings.blocks import MINUTE_MS, Readings, from_uploads
from breathzone.record.readings.upload_faults import Noted
from breathzone.store.database import Connection, Transaction

_ARRIVAL_MS = "date_part('epoch', set_aside.received_at) * 1000"
# A device may be docked after its wearer's time has ended, so an upload is theirs until someone else has the device.
_NOBODY_SINCE = f"""NOT EXISTS (
    SELECT FROM wearings WHERE tenant_id = set_aside.tenant_id AND device_id = set_aside.device_id
        AND {{counts}} AND start_minute * {MINUTE_MS}::bigint <= {_ARRIVAL_MS}
)"""
_CLAIMS = f"start_minute >= holds.claimable_from_minute AND end_minute * {MINUTE_MS}::bigint > holds.start_ms"
_IN_HOLD = f"""
    holds.tenant_id = set_aside.tenant_id AND holds.device_id = set_aside.device_id AND set_aside.hold_id IS NULL
    AND {_ARRIVAL_MS} >= holds.start_ms AND set_aside.received_at <= holds.created_at
    AND {_NOBODY_SINCE.format(counts=_CLAIMS)}
"""
_DEVICE = "tenant_id = $1 AND device_id = $2"
_NOT_HELD = f"{_DEVICE} AND hold_id IS NULL AND NOT EXISTS (SELECT FROM holds WHERE {_IN_HOLD})"
_RESTORABLE = f"""
SELECT id, received_at, rows, extras, interval_s FROM set_aside
WHERE {_NOT_HELD} AND tstzrange($3, $4) @> received_at ORDER BY received_at, id
"""
_DELETE = f"DELETE FROM set_aside WHERE {_DEVICE} AND id = ANY($3)"
_DELETE_WORN = f"""
DELETE FROM set_aside WHERE {_NOT_HELD} AND {_ARRIVAL_MS} >= $3::bigint
    AND {_NOBODY_SINCE.format(counts=f"start_minute >= $3::bigint / {MINUTE_MS}")}
"""
_DELETE_UNCLAIMED = f"DELETE FROM set_aside USING holds WHERE holds.until < now() AND {_IN_HOLD}"
_FORGET_FAULTS = f"DELETE FROM upload_faults WHERE {_DEVICE} AND code = 'clock_reset'"


class ResetUpload(NamedTuple):
    id: int
    received_at: datetime
    readings: Readings


async def restorable(
    transaction: Transaction, device_id: UUID, arrived_from: datetime | None, arrived_before: datetime | None
) -> list[ResetUpload]:
    """Return them in order of arrival, without those that a hold hides."""
    found = await transaction.connection.fetch(
        _RESTORABLE, transaction.tenant_id, device_id, arrived_from, arrived_before
    )
    return [
        ResetUpload(upload_id, received_at, from_uploads([0], [rows], [extras], [interval_s or 0]))
        for upload_id, received_at, rows, extras, interval_s in found
    ]


async def delete(transaction: Transaction, device_id: UUID, uploads: Sequence[ResetUpload]) -> None:
    await transaction.connection.execute(_DELETE, transaction.tenant_id, device_id, [upload.id for upload in uploads])
    await recount(transaction, device_id)


async def delete_of_erased(transaction: Transaction, device_id: UUID, start_ms: int) -> None:
    """Delete what arrived from an erased wearer's start until the next wearer's, but for what a hold keeps."""
    await transaction.connection.execute(_DELETE_WORN, transaction.tenant_id, device_id, start_ms)
    await recount(transaction, device_id)


async def delete_unclaimed(connection: Connection) -> None:
    """Delete, in every tenant, what the holds that are ending have hidden."""
    await connection.execute(_DELETE_UNCLAIMED)


async def recount(transaction: Transaction, device_id: UUID) -> None:
    """Make the device's `clock_reset` faults describe what can be restored now."""
    owner, faults = (transaction.tenant_id, device_id), []
    for _, received_at, readings in await restorable(transaction, device_id, None, None):
        lag_ms = ceil_ms(received_at) - int(readings.keys.max())
        faults.append(Noted(*owner, "clock_reset", received_at, len(readings), lag_ms))
    await transaction.connection.execute(_FORGET_FAULTS, *owner)
    await upload_faults.note(transaction.connection, faults)
