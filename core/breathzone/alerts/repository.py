"""Queries on episodes."""

from breathzone.alerts.schemas import AlertRead
from breathzone.kit.database import Connection
from breathzone.kit.subjects import BATCH, Subjects
from breathzone.tables.alerts import ENDS_AT

_OPEN = f"""
SELECT place - 1 AS slot, alert.* FROM {BATCH}, LATERAL (
    SELECT * FROM alerts WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND {ENDS_AT} = 'infinity' OFFSET 0
) AS alert
ORDER BY alert.id DESC
"""


async def open_alerts(connection: Connection, users: Subjects) -> dict[int, list[AlertRead]]:
    """Return open episodes by slot, newest first. A user with none is left out."""
    found: dict[int, list[AlertRead]] = {}
    for row in await connection.fetch(_OPEN, users.tenant_ids, users.ids):
        found.setdefault(row["slot"], []).append(AlertRead.model_validate(dict(row)))
    return found
