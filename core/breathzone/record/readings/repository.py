"""Queries on raw readings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints, run_starts
from breathzone.kit.times import END_MINUTE
from breathzone.record.readings import inbox
from breathzone.record.readings.blocks import BLOCK_MINUTES, Blocks, Readings, from_uploads, merge, unpack
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

_LOCK = "SELECT 1 FROM device_states WHERE tenant_id = $1 AND device_id = $2 FOR NO KEY UPDATE"
_NEWEST = f"""
SELECT (place - 1) * {END_MINUTE} + start_minute, rows, extras FROM {BATCH}, LATERAL (
    SELECT * FROM device_states WHERE tenant_id = batch.tenant_id AND device_id = batch.id OFFSET 0
) AS state
WHERE start_minute IS NOT NULL
"""
_SEALED = """
SELECT wanted.key, rows, extras
FROM unnest($1::uuid[], $2::uuid[], $3::int[], $4::bigint[]) AS wanted (tenant_id, id, minute, key), LATERAL (
    SELECT rows, extras FROM chunks
    WHERE tenant_id = wanted.tenant_id AND device_id = wanted.id AND start_minute = wanted.minute OFFSET 0
) AS chunk
"""
_IN_RANGE = f"""
SELECT start_minute, rows, extras FROM blocks
WHERE tenant_id = $1 AND device_id = $2 AND start_minute > $3::int - {BLOCK_MINUTES} AND start_minute < $4
ORDER BY start_minute LIMIT $5
"""
_WITH_EXTRAS = _IN_RANGE.replace("ORDER BY", "AND extras IS NOT NULL ORDER BY")
_ERASED = f"""
SELECT (place - 1) * {END_MINUTE} + start_minute, (place - 1) * {END_MINUTE} + end_minute FROM {BATCH}, LATERAL (
    SELECT * FROM erased_spans WHERE tenant_id = batch.tenant_id AND device_id = batch.id OFFSET 0
) AS span
"""
_SEAL = """
INSERT INTO chunks (tenant_id, device_id, start_minute, rows, extras)
SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::int[], $4::bytea[], $5::bytea[])
ON CONFLICT (tenant_id, device_id, start_minute) DO UPDATE SET rows = excluded.rows, extras = excluded.extras
"""
# The rows exist and are locked. An upsert finds each by its key, where an UPDATE would leave that to the planner.
_KEEP_NEWEST = """
INSERT INTO device_states (tenant_id, device_id, start_minute, rows, extras, last_upload_at)
SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::int[], $4::bytea[], $5::bytea[], $6::timestamptz[])
ON CONFLICT (tenant_id, device_id) DO UPDATE
SET start_minute = excluded.start_minute, rows = excluded.rows, extras = excluded.extras,
    last_upload_at = greatest(device_states.last_upload_at, excluded.last_upload_at)
"""


@dataclass(frozen=True)
class Stretch:
    """All of one device's stored readings from where a read began until `end_minute`."""

    readings: Readings
    end_minute: int


async def lock_device(connection: Connection, tenant_id: UUID, device_id: UUID) -> bool:
    """Wait until no fold holds the device and keep them off it. Return whether it exists."""
    return bool(await connection.fetchval(_LOCK, tenant_id, device_id))


async def blocks_around(connection: Connection, devices: Subjects, wanted_keys: Ints) -> tuple[Blocks, Ints]:
    """Return each device's newest block and any other wanted block that exists, and the keys of the newest."""
    found = await connection.fetch(_NEWEST, devices.tenant_ids, devices.ids)
    newest_keys = np.array([row[0] for row in found], np.int64)
    newest_by_slot = np.zeros(len(devices), np.int64)
    newest_by_slot[newest_keys // END_MINUTE] = newest_keys
    older = wanted_keys[wanted_keys < newest_by_slot[wanted_keys // END_MINUTE]]
    if len(older):
        found += await connection.fetch(_SEALED, *devices.locate(older), older.tolist())
    return Blocks.of(found), newest_keys


async def save_blocks(
    connection: Connection, devices: Subjects, blocks: Blocks, upload_times: Sequence[datetime | None]
) -> None:
    """Store blocks that are in key order and include each of their devices' newest. `upload_times` are by slot."""
    slots = blocks.keys // END_MINUTE
    is_newest = np.roll(np.isin(np.arange(len(slots)), run_starts(slots)), -1)
    sealed, newest = blocks.take(~is_newest), blocks.take(is_newest)
    if len(sealed.keys):
        await connection.execute(_SEAL, *devices.locate(sealed.keys), sealed.rows, sealed.extras)
    times = [upload_times[slot] for slot in slots[is_newest].tolist()]
    await connection.execute(_KEEP_NEWEST, *devices.locate(newest.keys), newest.rows, newest.extras, times)


async def erased_spans(connection: Connection, devices: Subjects) -> list[tuple[int, int]]:
    """Return the first and the end minute key of each span in which readings must not be kept."""
    return [(start, end) for start, end in await connection.fetch(_ERASED, devices.tenant_ids, devices.ids)]


async def stored_stretch(
    connection: Connection, tenant_id: UUID, device_id: UUID, start_minute: int, end_minute: int, max_blocks: int = 1008
) -> Stretch:
    """Read a device's folded readings in order, stopping early after `max_blocks` (by default a week's)."""
    blocks = Blocks.of(await connection.fetch(_IN_RANGE, tenant_id, device_id, start_minute, end_minute, max_blocks))
    if len(blocks.keys) == max_blocks:
        end_minute = min(end_minute, int(blocks.keys[-1]) + BLOCK_MINUTES)
    return Stretch(_between(unpack(blocks), start_minute, end_minute), end_minute)


async def readings_with_extras(
    connection: Connection, tenant_id: UUID, device_id: UUID, start_minute: int, end_minute: int
) -> Readings:
    """Read only the blocks that have optional pollutants."""
    blocks = Blocks.of(await connection.fetch(_WITH_EXTRAS, tenant_id, device_id, start_minute, end_minute, None))
    return _between(unpack(blocks), start_minute, end_minute)


async def waiting_readings(connection: Connection, tenant_id: UUID, device_id: UUID) -> Readings:
    """Return a device's acknowledged readings that are not folded yet, in order.

    Read these before the stored ones: a fold may move them in between, but then they are seen twice, not never.
    """
    return first_values(await inbox.waiting_for_device(connection, tenant_id, device_id))


def first_values(uploads: Sequence[inbox.Waiting]) -> Readings:
    """Return the readings of one device's uploads in order, with the first value of each time."""
    return merge(unpack(Blocks.of([])), readings_of(uploads, [0] * len(uploads)))[0]


def readings_of(uploads: Sequence[inbox.Waiting], slots: Sequence[int]) -> Readings:
    rows, extras = [upload.rows for upload in uploads], [upload.extras for upload in uploads]
    return from_uploads(slots, rows, extras, [upload.interval_s or 0 for upload in uploads])


def _between(readings: Readings, start_minute: int, end_minute: int) -> Readings:
    minutes = readings.minute_keys()
    return readings.take((minutes >= start_minute) & (minutes < end_minute))
