"""Readings as they were sent, by device and time, each with its wearer and its calibrated value."""

from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple
from uuid import UUID

import numpy as np
import pyarrow as pa

from breathzone.custody.exports.columns import RAW, derived, labels, numbers
from breathzone.custody.exports.scope import PAGE_OWNERS, Page, Scope
from breathzone.kit.times import END_MINUTE
from breathzone.record.calibrations.repository import Setups, load_setups
from breathzone.record.readings.blocks import BLOCK_MINUTES, Blocks, unpack
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

PAGE_BLOCKS = 3000
PAGE_BYTES = 2**19

_DEVICES = f"""
SELECT id, $3::int, $4::int FROM devices WHERE tenant_id = $1 AND id > $2 ORDER BY id LIMIT {PAGE_OWNERS}
"""
_WORN = """
SELECT device_id, greatest(first_minute(start), $3::int), least(first_minute("end"), $4::int)
FROM assignments WHERE tenant_id = $1 AND user_id = $2 ORDER BY start NULLS FIRST, id
"""
# A block may hold one reading or 600,000, so a page is bounded by bytes as well. Their length is known unread.
_BLOCKS = f"""
SELECT key, rows, extras FROM (
    SELECT *, sum(octet_length(rows)) OVER (ROWS UNBOUNDED PRECEDING) - octet_length(rows) AS bytes_before FROM (
        SELECT (place - 1) * {END_MINUTE} + start_minute AS key, rows, extras
        FROM unnest($2::uuid[], $3::int[], $4::int[]) WITH ORDINALITY AS lane (id, start, stop, place), LATERAL (
            SELECT * FROM blocks WHERE tenant_id = $1 AND device_id = lane.id
                AND start_minute > lane.start - {BLOCK_MINUTES} AND start_minute < lane.stop
            ORDER BY start_minute LIMIT {PAGE_BLOCKS}
        ) AS block
        LIMIT {PAGE_BLOCKS}
    ) AS page
) AS counted
WHERE bytes_before < {PAGE_BYTES}
"""
_WEARERS = f"""
SELECT (place - 1) * {END_MINUTE} + greatest(first_minute(worn.start), lane.start) AS first,
    (place - 1) * {END_MINUTE} + least(first_minute("end"), stop) AS stop, user_id::text
FROM unnest($2::uuid[], $3::int[], $4::int[]) WITH ORDINALITY AS lane (id, start, stop, place), LATERAL (
    SELECT * FROM assignments WHERE tenant_id = $1 AND device_id = lane.id OFFSET 0
) AS worn
"""


class Lane(NamedTuple):
    device_id: UUID
    start_minute: int
    end_minute: int


class Wearing(NamedTuple):
    start_key: int
    end_key: int
    user_id: str


async def pages(scope: Scope) -> AsyncIterator[Page]:
    async for lanes in _lanes(scope):
        while lanes:
            async with scope.database.reading(scope.tenant_id) as connection:
                page, lanes = await _read(connection, scope, lanes)
            if page:
                yield page


async def _lanes(scope: Scope) -> AsyncIterator[list[Lane]]:
    """Yield a user's assignments, or every device of the tenant a page at a time."""
    query, after = (_WORN, scope.user_id) if scope.user_id else (_DEVICES, UUID(int=0))
    while True:
        async with scope.database.reading(scope.tenant_id) as connection:
            lanes = list(map(Lane._make, await connection.fetch(query, scope.tenant_id, after, *scope.minutes)))
        yield [lane for lane in lanes if lane.start_minute < lane.end_minute]
        if scope.user_id or len(lanes) < PAGE_OWNERS:
            return
        after = lanes[-1].device_id


async def _read(connection: Connection, scope: Scope, lanes: list[Lane]) -> tuple[Page | None, list[Lane]]:
    """Return the first page of these lanes, and what is left of them."""
    blocks = Blocks.of(await connection.fetch(_BLOCKS, scope.tenant_id, *zip(*lanes, strict=True)))
    if not len(blocks.keys):
        return None, []
    slot, minute = divmod(int(blocks.keys[-1]), END_MINUTE)
    read, rest = lanes[: slot + 1], lanes[slot]._replace(start_minute=minute + BLOCK_MINUTES)
    rows = await connection.fetch(_WEARERS, scope.tenant_id, *zip(*read, strict=True))
    wearings = [wearing for wearing in map(Wearing._make, rows) if wearing.start_key < wearing.end_key]
    setups = await load_setups(connection, Subjects.of("device", scope.tenant_id, [lane.device_id for lane in read]))
    return partial(_batch, scope, read, blocks, wearings, setups), [rest, *lanes[slot + 1 :]]


def _batch(scope: Scope, lanes: list[Lane], blocks: Blocks, wearings: list[Wearing], setups: Setups) -> pa.RecordBatch:
    readings = unpack(blocks)
    minute_keys, times_ms = readings.minute_keys(), readings.times_ms()
    # The wearer is looked up again for each page, so that a handover corrected meanwhile gives nobody another's time.
    wearings = [wearing for wearing in wearings if scope.user_id is None or wearing.user_id == str(scope.user_id)]
    wearers = np.zeros(len(readings), np.int64)
    for number, wearing in enumerate(wearings, 1):
        wearers[slice(*np.searchsorted(minute_keys, wearing[:2]))] = number
    kept = (times_ms >= scope.start_ms) & (times_ms < scope.end_ms) & ((wearers > 0) | (scope.user_id is None))
    kept &= np.isin(minute_keys // END_MINUTE, setups.start_keys // END_MINUTE)  # A device may be deleted meanwhile.
    readings, minute_keys = readings.take(kept), minute_keys[kept]
    pm25, rh = readings.values[:, :2].T.astype(np.float64, order="C")
    return pa.record_batch(
        [
            labels([None, *(wearing.user_id for wearing in wearings)], wearers[kept]),
            labels([str(lane.device_id) for lane in lanes], minute_keys // END_MINUTE),
            times_ms[kept],
            *map(numbers, np.ascontiguousarray(np.hstack([readings.values, readings.all_extras()]).T)),
            pa.array(readings.intervals_s.astype(np.int32), mask=readings.intervals_s == 0),
            derived(setups.corrections.apply(setups.choose(minute_keys), pm25, rh)[0]),
        ],
        schema=RAW,
    )
