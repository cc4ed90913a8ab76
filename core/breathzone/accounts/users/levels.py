"""Retire the cached answers that rest on an alert level which has changed."""

from uuid import UUID

from breathzone.accounts.users.changes import touch_users
from breathzone.store.cache import Cache
from breathzone.store.database import Transaction

PAGE_USERS = 2000

_FOLLOWERS = f"""
SELECT id FROM users WHERE tenant_id = $1 AND id > $2 AND alert_pm25 IS NULL ORDER BY id LIMIT {PAGE_USERS}
"""


async def touch_followers(transaction: Transaction, cache: Cache) -> None:
    """Take every user who follows the tenant's level, a page at a time so that Redis is never held for long."""
    connection, tenant_id, after = transaction.connection, transaction.tenant_id, UUID(int=0)
    while user_ids := [row[0] for row in await connection.fetch(_FOLLOWERS, tenant_id, after)]:
        await touch_users(connection, cache, tenant_id, user_ids)
        after = user_ids[-1]
