"""Fold claimed uploads into stored readings and minutes. Order, repetition and lateness change nothing."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints, run_lengths, run_starts
from breathzone.kit.times import DAY_MINUTES, END_MINUTE
from breathzone.record.minutes.changes import Changes
from breathzone.record.minutes.repository import derive_minutes
from breathzone.record.readings import repository
from breathzone.record.readings.blocks import Readings, block_keys, merge, pack, unpack
from breathzone.record.readings.inbox import Waiting
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

# One reading brings its whole stored block into memory, and a sparse year touches 50,000 of them.
MAX_BLOCKS_A_PASS = 5000


async def fold(connection: Connection, uploads: Sequence[Waiting]) -> Changes:
    """Store uploads, oldest first, whose devices this transaction has locked."""
    tenants = {upload.device_id: upload.tenant_id for upload in uploads}
    devices = Subjects("device", list(tenants.values()), list(tenants))
    slots = {device_id: slot for slot, device_id in enumerate(tenants)}
    upload_times: dict[UUID, datetime] = {upload.device_id: upload.received_at for upload in uploads}

    arrived = repository.readings_of(uploads, [slots[upload.device_id] for upload in uploads])
    arrived = _without(arrived, await repository.erased_spans(connection, devices))
    changed = [await _store(connection, devices, *part, list(upload_times.values())) for part in _in_passes(arrived)]
    return Changes.of(devices, np.concatenate(changed))


def _in_passes(arrived: Readings) -> Iterator[tuple[Readings, Ints]]:
    """Yield the readings and the keys of their blocks, a bounded number of blocks at a time."""
    keys = block_keys(arrived.minute_keys())
    blocks = _distinct(keys)
    if len(blocks) <= MAX_BLOCKS_A_PASS:
        yield arrived, blocks
        return
    for start in range(0, len(blocks), MAX_BLOCKS_A_PASS):
        own = blocks[start : start + MAX_BLOCKS_A_PASS]
        yield arrived.take((keys >= own[0]) & (keys <= own[-1])), own


async def _store(
    connection: Connection, devices: Subjects, arrived: Readings, arrived_blocks: Ints, upload_times: list[datetime]
) -> Ints:
    """Return the keys of the minutes that changed."""
    stored, newest_blocks = await repository.blocks_around(connection, devices, arrived_blocks)
    readings, is_new = merge(unpack(stored), arrived)
    minute_keys = readings.minute_keys()
    changed_minutes = _distinct(minute_keys[is_new])

    await connection.execute("SELECT ensure_partitions($1)", _days_of(changed_minutes))
    blocks = pack(readings)
    to_save = np.isin(blocks.keys, np.concatenate([block_keys(changed_minutes), newest_blocks]))
    await repository.save_blocks(connection, devices, blocks.take(to_save), upload_times)
    if len(changed_minutes):
        starts = run_starts(minute_keys)
        in_changed_minute = np.repeat(np.logical_or.reduceat(is_new, starts), run_lengths(starts, len(readings)))
        await derive_minutes(connection, devices, readings.take(in_changed_minute))
    return changed_minutes


def _without(readings: Readings, spans: list[tuple[int, int]]) -> Readings:
    if not spans:
        return readings
    starts, ends = np.sort(np.array(spans).T)
    keys = readings.minute_keys()
    return readings.take(np.searchsorted(starts, keys, "right") == np.searchsorted(ends, keys, "right"))


def _distinct(keys: Ints) -> Ints:
    # Neighbours are mostly equal, and dropping those first leaves little to sort.
    return np.unique(keys[run_starts(keys)])


def _days_of(minute_keys: Ints) -> list[int]:
    days: list[int] = _distinct(minute_keys % END_MINUTE // DAY_MINUTES * DAY_MINUTES).tolist()
    return days
