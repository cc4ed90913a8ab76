"""The lock that every change to a wearer's answers is made under. Take it after any lock on their devices."""

from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

# In id order, so that two transactions never wait for each other.
_LOCK = f"""
SELECT place - 1 FROM (SELECT * FROM {BATCH} ORDER BY tenant_id, id OFFSET 0) AS wanted, LATERAL (
    SELECT FROM users WHERE tenant_id = wanted.tenant_id AND id = wanted.id FOR NO KEY UPDATE
) AS locked
"""


async def lock_users(connection: Connection, users: Subjects) -> list[int]:
    """Return the slots of those who still exist."""
    return [row[0] for row in await connection.fetch(_LOCK, users.tenant_ids, users.ids)] if users else []
