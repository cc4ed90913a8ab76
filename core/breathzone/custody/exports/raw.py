"""Readings as they were sent, by device and time, each with its wearer and its calibrated value."""

from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple
from uuid import UUID

import numpy as np
import pyarrow as pa

from breathzone.custody.exports.columns import TIME, derived, labels, numbers
from breathzone.custody.exports.selection import PAGE_OWNERS, Page, Selection
from breathzone.kit.times import END_MINUTE
from breathzone.record.calibrations.repository import CalibrationTable, load_calibrations
from breathzone.record.quantities import QUANTITIES
from breathzone.record.readings.blocks import BLOCK_MINUTES, Blocks, is_repeat, unpack
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

PAGE_BLOCKS = 3000
PAGE_BYTES = 2**19

# Programs may read columns by their place, so the quantities that came later go last.
_EARLIER, _LATER = list(QUANTITIES)[:10], list(QUANTITIES)[10:]
RAW = pa.schema(
    {"user_id": pa.string(), "device_id": pa.string(), "time": TIME}
    | dict.fromkeys(_EARLIER, pa.float32())
    | {"interval_s": pa.int32(), "pm25_calibrated": pa.float64()}
    | dict.fromkeys(_LATER, pa.float32())
    | {"motion": pa.bool_()}
)

_DEVICES = f"""
SELECT id, $3::int, $4::int FROM devices WHERE tenant_id = $1 AND id > $2 ORDER BY id LIMIT {PAGE_OWNERS}
"""
_WORN = """
SELECT device_id, greatest(start_minute, $3::int), least(end_minute, $4::int)
FROM wearings WHERE tenant_id = $1 AND user_id = $2 ORDER BY start_minute, id
"""
# A block may hold one reading or 600,000, so a page is bounded by bytes as well. Their length is known unread.
_BLOCKS = f"""
SELECT key, rows, extras FROM (
    SELECT *, sum(octet_length(rows)) OVER (ROWS UNBOUNDED PRECEDING) - octet_length(rows) AS bytes_before FROM (
        SELECT (place - 1) * {END_MINUTE} + start_minute AS key, rows, extras
        FROM unnest($2::uuid[], $3::int[], $4::int[]) WITH ORDINALITY AS wanted (id, start, stop, place), LATERAL (
            SELECT * FROM blocks WHERE tenant_id = $1 AND device_id = wanted.id
                AND start_minute > wanted.start - {BLOCK_MINUTES} AND start_minute < wanted.stop
            ORDER BY start_minute LIMIT {PAGE_BLOCKS}
        ) AS block
        LIMIT {PAGE_BLOCKS}
    ) AS page
) AS counted
WHERE bytes_before < {PAGE_BYTES}
"""
_WEARERS = f"""
SELECT (place - 1) * {END_MINUTE} + greatest(worn.start_minute, wanted.start) AS first,
    (place - 1) * {END_MINUTE} + least(worn.end_minute, stop) AS stop, user_id::text
FROM unnest($2::uuid[], $3::int[], $4::int[]) WITH ORDINALITY AS wanted (id, start, stop, place), LATERAL (
    SELECT * FROM wearings WHERE tenant_id = $1 AND device_id = wanted.id OFFSET 0
) AS worn
"""


class DeviceRange(NamedTuple):
    device_id: UUID
    start_minute: int
    end_minute: int


class Wearing(NamedTuple):
    start_key: int
    end_key: int
    user_id: str


async def pages(selection: Selection) -> AsyncIterator[Page]:
    async for ranges in _ranges(selection):
        while ranges:
            async with selection.reading() as connection:
                page, ranges = await _read(connection, selection, ranges)
            if page:
                yield page


async def _ranges(selection: Selection) -> AsyncIterator[list[DeviceRange]]:
    """Yield a user's assignments, or every device within reach a page at a time."""
    query, after = (_WORN, selection.user_id) if selection.user_id else (_DEVICES, UUID(int=0))
    while True:
        async with selection.reading() as connection:
            ranges = list(
                map(DeviceRange._make, await connection.fetch(query, selection.tenant_id, after, *selection.minutes))
            )
        yield [wanted for wanted in ranges if wanted.start_minute < wanted.end_minute]
        if selection.user_id or len(ranges) < PAGE_OWNERS:
            return
        after = ranges[-1].device_id


async def _read(
    connection: Connection, selection: Selection, ranges: list[DeviceRange]
) -> tuple[Page | None, list[DeviceRange]]:
    """Return the first page of these ranges, and what is left of them."""
    blocks = Blocks.of(await connection.fetch(_BLOCKS, selection.tenant_id, *zip(*ranges, strict=True)))
    if not len(blocks.keys):
        return None, []
    slot, minute = divmod(int(blocks.keys[-1]), END_MINUTE)
    read, rest = ranges[: slot + 1], ranges[slot]._replace(start_minute=minute + BLOCK_MINUTES)
    rows = await connection.fetch(_WEARERS, selection.tenant_id, *zip(*read, strict=True))
    wearings = [wearing for wearing in map(Wearing._make, rows) if wearing.start_key < wearing.end_key]
    calibrations = await load_calibrations(
        connection, Subjects.of("device", selection.tenant_id, [wanted.device_id for wanted in read])
    )
    return partial(_batch, selection, read, blocks, wearings, calibrations), [rest, *ranges[slot + 1 :]]


def _batch(
    selection: Selection,
    ranges: list[DeviceRange],
    blocks: Blocks,
    wearings: list[Wearing],
    calibrations: CalibrationTable,
) -> pa.RecordBatch:
    readings = unpack(blocks)
    minute_keys, times_ms = readings.minute_keys(), readings.times_ms()
    # The wearer is looked up again for each page, so that a handover corrected meanwhile gives nobody another's time.
    wearings = [
        wearing for wearing in wearings if selection.user_id is None or wearing.user_id == str(selection.user_id)
    ]
    wearers = np.zeros(len(readings), np.int64)
    for number, wearing in enumerate(wearings, 1):
        wearers[slice(*np.searchsorted(minute_keys, wearing[:2]))] = number
    kept = (
        (times_ms >= selection.start_ms) & (times_ms < selection.end_ms) & ((wearers > 0) | selection.is_whole_tenant)
    )
    kept &= ~is_repeat(readings.intervals_s)
    kept &= np.isin(
        minute_keys // END_MINUTE, calibrations.start_keys // END_MINUTE
    )  # A device may be deleted meanwhile.
    readings, minute_keys = readings.take(kept), minute_keys[kept]
    pm25, rh = readings.values[:, :2].T.astype(np.float64, order="C")
    values = np.ascontiguousarray(np.hstack([readings.values, readings.all_extras()]).T)
    columns = dict(zip(QUANTITIES, map(numbers, values), strict=True)) | {
        "user_id": labels([None, *(wearing.user_id for wearing in wearings)], wearers[kept]),
        "device_id": labels([str(wanted.device_id) for wanted in ranges], minute_keys // END_MINUTE),
        "time": times_ms[kept],
        "interval_s": pa.array(readings.intervals_s.astype(np.int32), mask=readings.intervals_s == 0),
        "pm25_calibrated": derived(calibrations.corrections.apply(calibrations.choose(minute_keys), pm25, rh)[0]),
        "motion": numbers(readings.extra("motion")).cast(pa.bool_()),
    }
    return pa.record_batch([columns[name] for name in RAW.names], schema=RAW)
