"""Rank a tenant's wearers, and page through them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from breathzone.exposure.windows import STALE_AFTER_MINUTES, old_currents
from breathzone.kit.times import time_of
from breathzone.overviews.cohort import snapshots
from breathzone.overviews.cohort.members import REASONS, WORN, Member, members_of, rank
from breathzone.overviews.cohort.snapshots import ID_BYTES, Cursor
from breathzone.store.backends import Backends
from breathzone.store.database import Database
from breathzone.store.subjects import Subjects
from breathzone.store.tables.alerts import ENDS_AT

Sort = Literal["attention", "name"]

MAX_PAGE = 1000
# Measuring a wearer reads a day of minutes. In a larger tenant, alerts and silence choose whom to measure.
SHORTLIST = 2000
# Small enough that the event loop is never held for long.
_BLOCK = 50

_MATCHING = "WHERE tenant_id = $1 AND strpos(lower(name), lower($2)) > 0"
_BY_NAME = f"SELECT string_agg(uuid_send(id), '' ORDER BY lower(name), id) FROM users {_MATCHING}"
_BY_ALERTS = f"""
SELECT string_agg(uuid_send(id), '' ORDER BY least(alerted, silent), device_ids IS NULL, lower(name), id)
FROM users AS wearer, LATERAL ({WORN}) AS worn, LATERAL (
    SELECT min(array_position($3::text[], kind::text)) AS alerted FROM alerts
    WHERE tenant_id = $1 AND user_id = wearer.id AND {ENDS_AT} = 'infinity'
) AS alert, LATERAL (
    SELECT CASE WHEN last_upload_at > now() - interval '{STALE_AFTER_MINUTES} minutes' OR device_ids IS NULL THEN NULL
        ELSE array_position($3::text[], 'device_silent') END AS silent
) AS quiet
{_MATCHING}
"""


@dataclass(slots=True)
class CohortPage:
    """`total` counts the wearers on all pages."""

    at: datetime
    total: int
    items: list[Member]
    next: str | None


async def first_page(
    backends: Backends, tenant_id: UUID, sort: Sort, search: str | None, at_minute: int, limit: int
) -> CohortPage:
    database = backends.database
    async with database.reading(tenant_id) as connection:
        query, *more = (_BY_NAME,) if sort == "name" else (_BY_ALERTS, REASONS)
        order: bytes = await connection.fetchval(query, tenant_id, search or "", *more) or b""
    if sort == "attention":
        cut = SHORTLIST * ID_BYTES
        ranked = await _members(database, tenant_id, order[:cut], at_minute)
        ranked.sort(key=rank)
        order = b"".join(member.id.bytes for member in ranked) + order[cut:]
        items = ranked[:limit]
    else:
        items = await _members(database, tenant_id, order[: limit * ID_BYTES], at_minute)
    total = len(order) // ID_BYTES
    following = (await snapshots.keep(backends.redis, tenant_id, order)).after(limit, total) if total > limit else None
    return await _page(database, tenant_id, at_minute, total, items, following)


async def later_page(backends: Backends, tenant_id: UUID, cursor: Cursor, at_minute: int, limit: int) -> CohortPage:
    packed_ids, total = await snapshots.read(backends.redis, tenant_id, cursor, limit)
    items = await _members(backends.database, tenant_id, packed_ids, at_minute)
    return await _page(backends.database, tenant_id, at_minute, total, items, cursor.after(limit, total))


async def _members(database: Database, tenant_id: UUID, packed_ids: bytes, at_minute: int) -> list[Member]:
    ids = [UUID(bytes=packed_ids[at : at + ID_BYTES]) for at in range(0, len(packed_ids), ID_BYTES)]
    members: list[Member] = []
    for at in range(0, len(ids), _BLOCK):
        # A connection for each block, so that uploads and other reads get their turn at the pool.
        async with database.reading(tenant_id) as connection:
            members += await members_of(connection, tenant_id, ids[at : at + _BLOCK], at_minute)
    return members


async def _page(
    database: Database, tenant_id: UUID, at_minute: int, total: int, items: list[Member], following: str | None
) -> CohortPage:
    if silent := [member for member in items if member.current is None]:
        async with database.reading(tenant_id) as connection:
            users = Subjects.of("user", tenant_id, [member.id for member in silent])
            for slot, current in (await old_currents(connection, users, at_minute)).items():
                silent[slot].current = current
    return CohortPage(time_of(at_minute), total, items, following)
