"""Notice devices that stopped uploading, and end the episodes of people who no longer have a device."""

from datetime import timedelta
from uuid import UUID

from breathzone.accounts.users.locking import lock_users
from breathzone.alerts.changes import Change, opening
from breathzone.alerts.repository import alerts_since, open_alerts, save
from breathzone.kit.settings import settings
from breathzone.kit.times import now, now_minute
from breathzone.store.database import Connection, Database
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.devices import IS_WORN_NOW

USERS_AT_ONCE = 500

# A device that has never uploaded is not silent, and one just handed over has the full time.
_WORN = f"""
SELECT batch.id AS user_id, device_id, last_upload_at IS NOT NULL AND greatest(last_upload_at, start) < $3 AS silent
FROM {BATCH}, LATERAL (
    SELECT device_id, start FROM assignments
    WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND {IS_WORN_NOW} OFFSET 0
) AS worn, LATERAL (
    SELECT last_upload_at FROM device_states WHERE tenant_id = batch.tenant_id AND device_id = worn.device_id OFFSET 0
) AS state
"""
# Reads every device's row, where an index on `last_upload_at` would have to be written with every upload.
_NEWLY_SILENT = f"""
SELECT tenant_id, user_id FROM device_states AS state, LATERAL (
    SELECT user_id FROM assignments
    WHERE tenant_id = state.tenant_id AND device_id = state.device_id AND {IS_WORN_NOW} AND (start < $1) IS NOT FALSE
    OFFSET 0
) AS worn
WHERE last_upload_at < $1 AND NOT EXISTS (
    SELECT FROM ({alerts_since("state.tenant_id", "worn.user_id")}) AS alert WHERE device_id = state.device_id OFFSET 0
)
"""
_OUTLIVED = f"""
SELECT tenant_id, user_id FROM alerts AS alert WHERE closed_at IS NULL AND (
    NOT EXISTS (
        SELECT FROM assignments WHERE tenant_id = alert.tenant_id AND user_id = alert.user_id AND {IS_WORN_NOW}
            AND (device_id = alert.device_id) IS NOT FALSE
        OFFSET 0
    ) OR device_id IS NOT NULL AND (
        SELECT last_upload_at >= $1 FROM device_states WHERE tenant_id = alert.tenant_id AND device_id = alert.device_id
    )
)
"""


async def sweep_silence(database: Database) -> None:
    async with database.across_tenants() as connection:
        rows = await connection.fetch(f"{_NEWLY_SILENT} UNION {_OUTLIVED}", now() - _silent_after())
        for start in range(0, len(rows), USERS_AT_ONCE):
            users = Subjects("user", *zip(*rows[start : start + USERS_AT_ONCE], strict=True))
            async with connection.transaction():
                await lock_users(connection, users)
                await save(connection, await silence_changes(connection, users))


async def silence_changes(connection: Connection, users: Subjects) -> list[Change]:
    worn: dict[UUID, dict[UUID, bool]] = {user_id: {} for user_id in users.ids}
    for user_id, device_id, silent in await connection.fetch(
        _WORN, users.tenant_ids, users.ids, now() - _silent_after()
    ):
        worn[user_id][device_id] = silent
    known, minute = await open_alerts(connection, users), now_minute()
    changes = []
    for slot, (tenant_id, user_id) in enumerate(zip(users.tenant_ids, users.ids, strict=True)):
        is_silent, alerts = worn[user_id], known.get(slot, [])
        for alert in alerts:
            if not is_silent or (alert.device_id and alert.device_id not in is_silent):
                changes.append(Change(tenant_id, alert).closing(minute, "unassigned"))
            elif alert.device_id and not is_silent[alert.device_id]:
                changes.append(Change(tenant_id, alert).closing(minute))
        reported = {alert.device_id for alert in alerts}
        changes += [
            opening(tenant_id, user_id, "device_silent", minute, device_id=device_id)
            for device_id, silent in is_silent.items()
            if silent and device_id not in reported
        ]
    return changes


def _silent_after() -> timedelta:
    return timedelta(hours=settings().silent_after_hours)
