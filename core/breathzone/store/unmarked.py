"""Count the changes that the cache in Redis was not told of."""

from breathzone.store.database import Connection, Database
from breathzone.store.notifications import Notifications


async def note_unmarked_change(connection: Connection) -> None:
    """Call in the transaction that makes the change."""
    await connection.execute("SELECT note_unmarked_change()")


class UnmarkedChanges:
    """Their number, remembered until PostgreSQL says that it grew."""

    def __init__(self, database: Database, notifications: Notifications) -> None:
        self._database = database
        self._notifications = notifications
        self._count: int | None = None
        notifications.subscribe("breathzone_unmarked", self._forget)

    async def count(self) -> int:
        if self._count is not None:
            return self._count
        unchanged = self._notifications.watch()
        async with self._database.across_tenants() as connection:
            count: int = await connection.fetchval("SELECT coalesce(sum(count), 0)::bigint FROM unmarked_changes")
        if unchanged():
            self._count = count
        return count

    def _forget(self, _payload: str | None) -> None:
        self._count = None
