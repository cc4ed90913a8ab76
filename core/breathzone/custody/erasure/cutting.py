"""Cut a range of time out of one device's readings and minutes. The caller has locked the device."""

from dataclasses import dataclass
from uuid import UUID

import numpy as np

from breathzone.accounts.users.changes import touch_wearers
from breathzone.alerts.withdrawal import withdraw_unfounded
from breathzone.kit.arrays import Ints, Mask
from breathzone.kit.times import HOUR_MINUTES, minutes_touched
from breathzone.record.minutes.changes import Changes
from breathzone.record.minutes.layout import MINUTE
from breathzone.record.readings import inbox
from breathzone.record.readings.blocks import BLOCK_MINUTES, MINUTE_MS, Blocks, pack, unpack
from breathzone.record.readings.repository import readings_of
from breathzone.store.cache import Cache
from breathzone.store.database import Connection, Transaction
from breathzone.store.subjects import Subjects

PAGE_BLOCKS = 4320
_BLOCK_MS = BLOCK_MINUTES * MINUTE_MS

_DEVICE = "tenant_id = $1 AND device_id = $2"
_STARTS_IN = f"{_DEVICE} AND start_minute >= $3 AND start_minute < $4"
_PAGE_END = f"SELECT start_minute FROM chunks WHERE {_STARTS_IN} ORDER BY start_minute OFFSET {PAGE_BLOCKS} LIMIT 1"
_BLOCK = f"SELECT start_minute, rows, extras FROM blocks WHERE {_DEVICE} AND start_minute = $3"
_REWRITE_BLOCK = f"""
WITH sealed AS (UPDATE chunks SET rows = $4, extras = $5 WHERE {_DEVICE} AND start_minute = $3)
UPDATE device_states SET rows = $4, extras = $5 WHERE {_DEVICE} AND start_minute = $3
"""
_DELETE_CHUNKS = f"DELETE FROM chunks WHERE {_STARTS_IN}"
_HOLDS_NEWEST = f"SELECT true FROM device_states WHERE {_STARTS_IN}"
# The fold looks for a chunk only before the newest block, so the latest chunk must take that block's place.
_REPLACE_NEWEST = f"""
WITH latest AS (
    DELETE FROM chunks WHERE {_DEVICE} AND start_minute = (SELECT max(start_minute) FROM chunks WHERE {_DEVICE})
    RETURNING start_minute, rows, extras
)
UPDATE device_states SET (start_minute, rows, extras) = (SELECT * FROM latest) WHERE {_DEVICE}
"""
_HOUR = f"SELECT minutes FROM hours WHERE {_DEVICE} AND start_minute = $3"
_REWRITE_HOUR = f"UPDATE hours SET minutes = $4 WHERE {_DEVICE} AND start_minute = $3"
_DELETE_HOURS = f"DELETE FROM hours WHERE {_STARTS_IN}"
_REWRITE_UPLOAD = "UPDATE inbox SET rows = $3, extras = $4 WHERE tenant_id = $1 AND id = $2"
_DELETE_UPLOADS = "DELETE FROM inbox WHERE tenant_id = $1 AND id = ANY($2)"


@dataclass(frozen=True)
class Cut:
    """The Unix milliseconds from `start_ms` until `end_ms` of one device."""

    device_id: UUID
    start_ms: int
    end_ms: int

    @property
    def minutes(self) -> tuple[int, int]:
        return minutes_touched(self.start_ms, self.end_ms)

    def spares(self, times_ms: Ints) -> Mask:
        return (times_ms < self.start_ms) | (times_ms >= self.end_ms)


async def cut_waiting(transaction: Transaction, cut: Cut) -> None:
    """Cut the uploads that are not folded yet, postponed ones included."""
    connection, tenant_id, emptied = transaction.connection, transaction.tenant_id, []
    for upload in await inbox.waiting_for_device(connection, tenant_id, cut.device_id):
        kept = cut.spares(readings_of([upload], [0]).times_ms())
        if not kept.any():
            emptied.append(upload.id)
        elif not kept.all():
            extras = upload.extras and _keep(upload.extras, kept)
            await connection.execute(_REWRITE_UPLOAD, tenant_id, upload.id, _keep(upload.rows, kept), extras)
    await connection.execute(_DELETE_UPLOADS, tenant_id, emptied)


async def cut_page(transaction: Transaction, cut: Cut) -> Cut | None:
    """Cut up to `PAGE_BLOCKS` of stored readings and blank every minute that this touches. Return what is left."""
    connection, owner = transaction.connection, (transaction.tenant_id, cut.device_id)
    next_minute: int | None = await connection.fetchval(_PAGE_END, *owner, *cut.minutes)
    page = cut if next_minute is None else Cut(cut.device_id, cut.start_ms, next_minute * MINUTE_MS)
    await _cut_blocks(connection, owner, page)
    await _blank_minutes(connection, owner, *page.minutes)
    return None if next_minute is None else Cut(cut.device_id, page.end_ms, cut.end_ms)


async def retire_answers(transaction: Transaction, cache: Cache, cut: Cut) -> None:
    """Call last in the transaction."""
    start_minute, end_minute = cut.minutes
    device = Subjects.of("device", transaction.tenant_id, [cut.device_id])
    touched = await touch_wearers(transaction.connection, cache, Changes(device, [start_minute], [end_minute - 1]))
    await withdraw_unfounded(transaction, touched.users)


async def _cut_blocks(connection: Connection, owner: tuple[UUID, UUID], cut: Cut) -> None:
    first, last = cut.start_ms // _BLOCK_MS * BLOCK_MINUTES, (cut.end_ms - 1) // _BLOCK_MS * BLOCK_MINUTES
    trimmed = set()
    for edge in {first, last}:
        readings = unpack(Blocks.of(await connection.fetch(_BLOCK, *owner, edge)))
        if (kept := cut.spares(readings.times_ms())).any():
            block = pack(readings.take(kept))
            await connection.execute(_REWRITE_BLOCK, *owner, edge, block.rows[0], block.extras[0])
            trimmed.add(edge)
    emptied = first + (first in trimmed), last + (last not in trimmed)
    await connection.execute(_DELETE_CHUNKS, *owner, *emptied)
    if await connection.fetchval(_HOLDS_NEWEST, *owner, *emptied):
        await connection.execute(_REPLACE_NEWEST, *owner)


async def _blank_minutes(connection: Connection, owner: tuple[UUID, UUID], start_minute: int, end_minute: int) -> None:
    first, last = start_minute // HOUR_MINUTES * HOUR_MINUTES, (end_minute - 1) // HOUR_MINUTES * HOUR_MINUTES
    trimmed = set()
    for edge in {first, last}:
        packed = bytearray(await connection.fetchval(_HOUR, *owner, edge) or b"")
        np.frombuffer(packed, MINUTE)[max(start_minute - edge, 0) : end_minute - edge] = 0
        if any(packed):
            await connection.execute(_REWRITE_HOUR, *owner, edge, packed)
            trimmed.add(edge)
    await connection.execute(_DELETE_HOURS, *owner, first + (first in trimmed), last + (last not in trimmed))


def _keep(packed: bytes, kept: Mask) -> bytes:
    return np.frombuffer(packed, np.uint8).reshape(len(kept), -1)[kept].tobytes()
