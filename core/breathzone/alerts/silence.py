"""Notice worn devices that stopped uploading."""

from datetime import datetime, timedelta
from uuid import UUID

from breathzone.alerts.changes import Change, opening
from breathzone.alerts.episodes import RECORD_MINUTES
from breathzone.alerts.repository import alerts_since, stored_episodes
from breathzone.kit.settings import settings
from breathzone.kit.times import now, now_minute
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.devices import IS_WORN_NOW

# An upload of history, which is too old for the record, is no sign of life. Nor is a device that is known only by
# its history expected to send more.
_HEARD_AT = f"CASE WHEN lag_ms > {RECORD_MINUTES * MINUTE_MS} THEN last_reading_at ELSE last_upload_at END"
_WAS_IN_USE = f"(last_reading_at < last_upload_at - interval '{RECORD_MINUTES} minutes') IS NOT TRUE"

# A device that has never uploaded is not silent, and one just handed over has the full time.
_WORN = f"""
SELECT batch.id, device_id, last_upload_at IS NOT NULL AND greatest({_HEARD_AT}, start) < $3, {_WAS_IN_USE}
FROM {BATCH}, LATERAL (
    SELECT device_id, start FROM assignments
    WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND {IS_WORN_NOW} OFFSET 0
) AS worn, LATERAL (
    SELECT last_upload_at, last_reading_at, lag_ms FROM device_states
    WHERE tenant_id = batch.tenant_id AND device_id = worn.device_id OFFSET 0
) AS state
"""
# Reads every device's row, where an index on `last_upload_at` would have to be written with every upload.
_NEWLY_SILENT = f"""
SELECT tenant_id, user_id FROM device_states AS state, LATERAL (
    SELECT user_id FROM assignments
    WHERE tenant_id = state.tenant_id AND device_id = state.device_id AND {IS_WORN_NOW} AND (start < $1) IS NOT FALSE
    OFFSET 0
) AS worn
WHERE {_HEARD_AT} < $1 AND {_WAS_IN_USE} AND NOT EXISTS (
    SELECT FROM ({alerts_since("state.tenant_id", "worn.user_id")}) AS alert WHERE device_id = state.device_id OFFSET 0
)
"""
_NO_LONGER_SILENT = f"""
SELECT tenant_id, user_id FROM alerts AS alert WHERE closed_at IS NULL AND kind = 'device_silent' AND (
    NOT EXISTS (
        SELECT FROM assignments
        WHERE tenant_id = alert.tenant_id AND user_id = alert.user_id AND device_id = alert.device_id AND {IS_WORN_NOW}
        OFFSET 0
    ) OR (
        SELECT {_HEARD_AT} >= $1 FROM device_states WHERE tenant_id = alert.tenant_id AND device_id = alert.device_id
    )
)
"""
# Takes `silent_before()`.
SILENCE_CHANGED = f"{_NEWLY_SILENT} UNION {_NO_LONGER_SILENT}"


def silent_before() -> datetime:
    return now() - timedelta(hours=settings().silent_after_hours)


async def silence_changes(connection: Connection, users: Subjects) -> list[Change]:
    worn: dict[UUID, dict[UUID, bool]] = {user_id: {} for user_id in users.ids}
    rows = await connection.fetch(_WORN, users.tenant_ids, users.ids, silent_before())
    for user_id, device_id, silent, _ in rows:
        worn[user_id][device_id] = silent
    in_use = {device_id for _, device_id, _, was_in_use in rows if was_in_use}
    stored, minute = await stored_episodes(connection, users), now_minute()
    changes = []
    for slot, (tenant_id, user_id) in enumerate(zip(users.tenant_ids, users.ids, strict=True)):
        is_silent = worn[user_id]
        reported = {known.alert.device_id: known for known in stored.get(slot, []) if known.alert.device_id}
        changes += [
            known.closing(minute, "cleared" if device_id in is_silent else "unassigned")
            for device_id, known in reported.items()
            if not is_silent.get(device_id)
        ]
        changes += [
            opening(tenant_id, user_id, "device_silent", minute, device_id=device_id)
            for device_id, silent in is_silent.items()
            if silent and device_id in in_use and device_id not in reported
        ]
    return changes
