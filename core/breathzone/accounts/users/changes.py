"""Find the wearers whom a change touches, and retire what is cached about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from breathzone.accounts.users.locking import lock_users
from breathzone.kit.times import END_MINUTE, HOUR_MINUTES, now_minute
from breathzone.record.minutes.changes import Changes
from breathzone.store.cache import PERIOD_HOURS, Cache, cache_key, period_start_hour
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

_WEARERS = """
SELECT changed.tenant_id, user_id, min(first), max(least(last, end_minute - 1))
FROM unnest($1::uuid[], $2::uuid[], $3::int[], $4::int[]) AS changed (tenant_id, id, first, last), LATERAL (
    SELECT * FROM wearings
    WHERE tenant_id = changed.tenant_id AND device_id = changed.id AND start_minute <= last AND end_minute > first
    OFFSET 0
) AS worn
GROUP BY 1, 2
"""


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
        _WEARERS, devices.tenant_ids, devices.ids, changes.first_minutes, changes.last_minutes
    )
    wearers = Subjects("user", [row[0] for row in rows], [row[1] for row in rows])
    rows = [rows[slot] for slot in await lock_users(connection, wearers)]
    tenant_ids, user_ids, first_minutes, last_minutes = zip(*rows, strict=True) if rows else [()] * 4
    users = Subjects("user", tenant_ids, user_ids)
    return Touched(users, first_minutes, last_minutes, await _mark(connection, cache, users, first_minutes))


async def touch_users(
    connection: Connection,
    cache: Cache,
    tenant_id: UUID,
    user_ids: Sequence[UUID],
    start_minute: int = 0,
    end_minute: int = END_MINUTE,
) -> Touched:
    """Call last in a transaction that changed these users' minutes or models, or before deleting them."""
    # A mark for a user who was erased meanwhile would put their id back in Redis.
    users = Subjects.of("user", tenant_id, list(set(user_ids)))
    users = users.take(await lock_users(connection, users))
    first_minutes, last_minutes = [start_minute] * len(users), [end_minute - 1] * len(users)
    return Touched(users, first_minutes, last_minutes, await _mark(connection, cache, users, first_minutes))


async def _mark(connection: Connection, cache: Cache, users: Subjects, first_minutes: Sequence[int]) -> bytes:
    pairs = list(zip(users.tenant_ids, users.ids, strict=True))
    keys = [cache_key("forecast", *pair) for pair in pairs]
    minute = now_minute() + 1  # A period may turn before the commit.
    for topic in PERIOD_HOURS:
        keys += [
            cache_key(topic, tenant_id, user_id)
            for (tenant_id, user_id), first in zip(pairs, first_minutes, strict=True)
            if first < period_start_hour(topic, user_id, minute) * HOUR_MINUTES
        ]
    return await cache.mark_or_note(connection, keys)
