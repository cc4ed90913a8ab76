"""Claim waiting uploads, fairly between tenants and in arrival order for each device."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints
from breathzone.record.readings.blocks import UPLOADED
from breathzone.record.readings.screening import ROW
from breathzone.store.database import Connection
from breathzone.store.index_walk import index_walk

MAX_CLAIM_UPLOADS = 2500
MAX_CLAIM_READINGS = 150_000
PAGE_UPLOADS = 20

# Walks the index from one waiting tenant to the next, and gives each an equal share. Locking the device, not the
# upload, keeps two workers off one device.
_LOCK_OLDEST = f"""
WITH RECURSIVE {index_walk("waiting", "inbox", "tenant_id")}
SELECT waiting.tenant_id, claimed.id, claimed.device_id, claimed.size, claimed.turn = share.uploads
FROM waiting, (SELECT greatest(1, $1 / nullif(count(tenant_id), 0)) AS uploads FROM waiting) AS share, LATERAL (
    SELECT queued.*, row_number() OVER () AS turn
    FROM (
        SELECT id, device_id, octet_length(rows) AS size FROM inbox
        WHERE tenant_id = waiting.tenant_id AND (retry_at IS NULL OR retry_at < now())
        ORDER BY id OFFSET 0
    ) AS queued, LATERAL (
        SELECT FROM device_states WHERE tenant_id = waiting.tenant_id AND device_id = queued.device_id
        FOR NO KEY UPDATE SKIP LOCKED
    ) AS locked
    LIMIT share.uploads
) AS claimed
ORDER BY claimed.turn, claimed.id
"""
# Takes by device and not by id: an earlier upload may have been skipped while another worker still held its device.
# IS TRUE makes the planner hash the list of devices instead of joining to it.
_TAKE = """
WITH taken AS (
    DELETE FROM inbox WHERE ctid = ANY (ARRAY (
        SELECT queued.ctid FROM unnest($1::uuid[], $2::bigint[]) AS cut (tenant_id, last_id), LATERAL (
            SELECT ctid FROM inbox
            WHERE tenant_id = cut.tenant_id AND id <= cut.last_id AND (retry_at IS NULL OR retry_at < now())
                AND (device_id IN (SELECT unnest($3::uuid[]))) IS TRUE
            OFFSET 0
        ) AS queued
    ))
    RETURNING id, tenant_id, device_id, received_at, interval_s, rows, extras, is_import
)
SELECT * FROM taken ORDER BY id
"""
_POSTPONE = """
INSERT INTO inbox (id, tenant_id, device_id, received_at, interval_s, rows, extras, is_import, retry_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, coalesce($9, now() + interval '10 minutes'))
"""
_POSTPONED = """
SELECT id, device_id, rows, retry_at FROM inbox
WHERE retry_at >= now() AND (device_id IN (SELECT unnest($1::uuid[]))) IS TRUE
"""
_OF_DEVICE = """
SELECT id, tenant_id, device_id, received_at, interval_s, rows, extras, is_import FROM inbox
WHERE tenant_id = $1 AND device_id = $2 ORDER BY id
"""


class Waiting(NamedTuple):
    id: int
    tenant_id: UUID
    device_id: UUID
    received_at: datetime
    interval_s: int | None
    rows: bytes
    extras: bytes | None
    is_import: bool


@dataclass(frozen=True)
class Claim:
    uploads: list[Waiting]
    more_waiting: bool


async def claim(connection: Connection) -> Claim:
    """Remove a batch from the inbox. Its devices stay locked, and a rollback puts it back."""
    last_ids: dict[UUID, int] = {}
    device_ids: set[UUID] = set()
    room = MAX_CLAIM_READINGS * ROW.size
    more_waiting = False
    for tenant_id, upload_id, device_id, size, ends_share in await connection.fetch(_LOCK_OLDEST, MAX_CLAIM_UPLOADS):
        last_ids[tenant_id] = upload_id
        device_ids.add(device_id)
        room -= size
        more_waiting |= ends_share or room <= 0
        if room <= 0:
            break
    taken = await connection.fetch(_TAKE, list(last_ids), list(last_ids.values()), device_ids) if last_ids else []
    return Claim(await _keep_order(connection, list(map(Waiting._make, taken))), more_waiting)


async def postpone(connection: Connection, uploads: Sequence[Waiting]) -> None:
    """Put back claimed uploads that could not be folded, out of the others' way."""
    await connection.executemany(_POSTPONE, [(*upload, None) for upload in uploads])


async def _keep_order(connection: Connection, uploads: list[Waiting]) -> list[Waiting]:
    """Put an upload back behind a postponed one with which it shares a time, so that the first value stands."""
    postponed: dict[UUID, list[tuple[int, Ints, datetime]]] = {}
    rows = await connection.fetch(_POSTPONED, {upload.device_id for upload in uploads}) if uploads else []
    for upload_id, device_id, readings, retry_at in rows:
        postponed.setdefault(device_id, []).append((upload_id, _times_ms(readings), retry_at))
    ready, behind = [], []
    for upload in uploads:
        ahead = postponed.get(upload.device_id, [])
        retries = [
            at for other, times, at in ahead if other < upload.id and np.isin(times, _times_ms(upload.rows)).any()
        ]
        if retries:
            ahead.append((upload.id, _times_ms(upload.rows), max(retries)))
            behind.append((*upload, max(retries)))
        else:
            ready.append(upload)
    if behind:
        await connection.executemany(_POSTPONE, behind)
    return ready


def _times_ms(rows: bytes) -> Ints:
    """Of the whole rows: damage may be why an upload was postponed."""
    return np.frombuffer(rows, UPLOADED, len(rows) // UPLOADED.itemsize)["time_ms"]


async def waiting_for_device(connection: Connection, tenant_id: UUID, device_id: UUID) -> list[Waiting]:
    return list(map(Waiting._make, await connection.fetch(_OF_DEVICE, tenant_id, device_id)))


async def newest_first(connection: Connection, tenant_id: UUID, device_id: UUID) -> AsyncIterator[list[Waiting]]:
    """Yield a device's backlog in pages, each in arrival order. Call it inside a transaction."""
    cursor = await connection.cursor(f"{_OF_DEVICE} DESC", tenant_id, device_id)
    while page := await cursor.fetch(PAGE_UPLOADS):
        yield list(map(Waiting._make, reversed(page)))
