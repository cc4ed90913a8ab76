"""Find the wearers whom a change touches, and retire what is cached about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from breathzone.accounts.users.limit_checks import withdraw_checks
from breathzone.kit.times import HOUR_MINUTES, now_minute
from breathzone.record.minutes.changes import Changes
from breathzone.store.cache import PERIOD_HOURS, Cache, cache_key, period_start_hour
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

# In id order, so that two transactions never wait for each other.
_LOCK_WEARERS = """
SELECT touched.* FROM (
    SELECT changed.tenant_id, user_id, min(first), max(least(last, first_minute("end") - 1))
    FROM unnest($1::uuid[], $2::uuid[], $3::int[], $4::int[]) AS changed (tenant_id, id, first, last), LATERAL (
        SELECT * FROM assignments WHERE tenant_id = changed.tenant_id AND device_id = changed.id
            AND (first_minute(start) <= last) IS NOT FALSE AND (first_minute("end") > first) IS NOT FALSE
        OFFSET 0
    ) AS assignment
    GROUP BY 1, 2 ORDER BY 1, 2 OFFSET 0
) AS touched, LATERAL (
    SELECT FROM users WHERE tenant_id = touched.tenant_id AND id = touched.user_id FOR NO KEY UPDATE
) AS locked
"""
_LOCK_USERS = "SELECT id FROM users WHERE tenant_id = $1 AND id = ANY($2) ORDER BY id FOR NO KEY UPDATE"


@dataclass(frozen=True)
class Touched:
    """Locked users, each with the first and the last minute of theirs that changed, and the cache's mark on them."""

    users: Subjects
    first_minutes: Sequence[int]
    last_minutes: Sequence[int]
    mark: bytes


async def touch_wearers(connection: Connection, cache: Cache, changes: Changes) -> Touched:
    """Call last in the transaction that changed these devices' minutes."""
    devices = changes.devices
    rows = await connection.fetch(
        _LOCK_WEARERS, devices.tenant_ids, devices.ids, changes.first_minutes, changes.last_minutes
    )
    tenant_ids, user_ids, first_minutes, last_minutes = zip(*rows, strict=True) if rows else [()] * 4
    users = Subjects("user", tenant_ids, user_ids)
    await withdraw_checks(connection, users, first_minutes)
    return Touched(users, first_minutes, last_minutes, await _mark(cache, users, first_minutes))


async def touch_users(connection: Connection, cache: Cache, tenant_id: UUID, user_ids: Sequence[UUID]) -> None:
    """Call last in a transaction that changed these users' assignments or models, or before deleting them."""
    # A mark for a user who was erased meanwhile would put their id back in Redis.
    existing = [row[0] for row in await connection.fetch(_LOCK_USERS, tenant_id, user_ids)]
    users, first_minutes = Subjects.of("user", tenant_id, existing), [0] * len(existing)
    await withdraw_checks(connection, users, first_minutes)
    await _mark(cache, users, first_minutes)


async def _mark(cache: Cache, users: Subjects, first_minutes: Sequence[int]) -> bytes:
    pairs = list(zip(users.tenant_ids, users.ids, strict=True))
    keys = [cache_key("forecast", *pair) for pair in pairs]
    minute = now_minute() + 1  # A period may turn before the commit.
    for topic in PERIOD_HOURS:
        keys += [
            cache_key(topic, tenant_id, user_id)
            for (tenant_id, user_id), first in zip(pairs, first_minutes, strict=True)
            if first < period_start_hour(topic, user_id, minute) * HOUR_MINUTES
        ]
    return await cache.mark(keys)
