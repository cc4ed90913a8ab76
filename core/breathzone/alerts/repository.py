"""Queries on episodes."""

from collections.abc import Sequence

from breathzone.alerts.changes import Change
from breathzone.alerts.delivery.outbox import enqueue
from breathzone.alerts.schemas import AlertRead
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.alerts import ENDS_AT


def alerts_since(tenant_id: str, user_id: str, moment: str = "'infinity'") -> str:
    """Return SQL for a user's open episodes and those that closed since `moment`. Each argument is SQL too."""
    # Without the order, a plan made while the table is empty may read all of a tenant's episodes for each user.
    own = f"tenant_id = {tenant_id} AND user_id = {user_id}"
    return f"SELECT * FROM alerts WHERE {own} AND {ENDS_AT} >= {moment} ORDER BY {ENDS_AT} OFFSET 0"


_OPEN = f"""
SELECT place - 1 AS slot, alert.* FROM {BATCH}, LATERAL ({alerts_since("batch.tenant_id", "batch.id")}) AS alert
ORDER BY alert.id DESC
"""
_COLUMNS = "id, user_id, kind, level, opened_at, closed_at, outcome, peak, threshold, window_hours, device_id"
_SAVE = f"""
INSERT INTO alerts (created_at, tenant_id, {_COLUMNS})
SELECT now(), * FROM unnest(
    $1::uuid[], $2::uuid[], $3::uuid[], $4::text[], $5::int[], $6::timestamptz[], $7::timestamptz[], $8::text[],
    $9::float8[], $10::float8[], $11::float8[], $12::uuid[]
)
ON CONFLICT (tenant_id, id) DO UPDATE
SET kind = excluded.kind, level = excluded.level, opened_at = excluded.opened_at, closed_at = excluded.closed_at,
    outcome = excluded.outcome, peak = excluded.peak, threshold = excluded.threshold
"""


async def open_alerts(connection: Connection, users: Subjects) -> dict[int, list[AlertRead]]:
    """Return open episodes by slot, newest first. A user with none is left out."""
    found: dict[int, list[AlertRead]] = {}
    for row in await connection.fetch(_OPEN, users.tenant_ids, users.ids) if users else []:
        found.setdefault(row["slot"], []).append(AlertRead.model_validate(dict(row)))
    return found


async def save(connection: Connection, changes: Sequence[Change]) -> bool:
    """Store changes to locked users' episodes, with their messages. Return whether there are any to send."""
    if not changes:
        return False
    final = {change.alert.id: change for change in changes}.values()
    columns = [[getattr(change.alert, name) for change in final] for name in _COLUMNS.split(", ")]
    await connection.execute(_SAVE, [change.tenant_id for change in final], *columns)
    return await enqueue(connection, changes)
