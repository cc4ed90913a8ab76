"""The work that no upload sets off."""

from collections.abc import Awaitable, Callable

from breathzone.accounts.users.locking import lock_users
from breathzone.alerts.delivery.outbox import prune, save
from breathzone.alerts.episodes import NO_DATA_MINUTES, RECORD_MINUTES
from breathzone.alerts.forecast_high import EXPIRED, expiry_changes
from breathzone.alerts.review import review
from breathzone.alerts.silence import SILENCE_CHANGED, silence_changes, silent_before
from breathzone.kit.times import DAY_MINUTES, now_minute
from breathzone.store.backends import Backends
from breathzone.store.database import Connection, Database
from breathzone.store.subjects import Subjects

PERIOD_S = 300
USERS_AT_ONCE = 500

# A wearer who is uploading is reviewed about once an hour, so few of them are among these.
_UNREVIEWED = """
SELECT DISTINCT tenant_id, user_id FROM alerts AS alert
WHERE closed_at IS NULL AND kind IN ('high_now', 'limit_exceeded') AND (
    SELECT settled_minute < $1 FROM limit_checks WHERE tenant_id = alert.tenant_id AND user_id = alert.user_id
) IS NOT FALSE
"""
_FORGET_RULES = "DELETE FROM past_rules WHERE replaced_minute < $1"


async def sweep(backends: Backends) -> None:
    await sweep_episodes(backends.database, now_minute())
    await prune(backends.database)


async def sweep_episodes(database: Database, minute: int) -> None:
    """Open and close the episodes that time alone opens and closes."""

    async def judge_gaps(connection: Connection, users: Subjects) -> bool:
        return await review(connection, users, [minute] * len(users), minute)

    async def expire_warnings(connection: Connection, users: Subjects) -> bool:
        return await save(connection, await expiry_changes(connection, users, minute), minute)

    async def judge_silence(connection: Connection, users: Subjects) -> bool:
        return await save(connection, await silence_changes(connection, users), minute)

    async with database.across_tenants() as connection:
        await _for_each(connection, _UNREVIEWED, minute - NO_DATA_MINUTES, judge_gaps)
        await _for_each(connection, EXPIRED, minute, expire_warnings)
        await _for_each(connection, SILENCE_CHANGED, silent_before(), judge_silence)
        await connection.execute(_FORGET_RULES, minute - RECORD_MINUTES - 2 * DAY_MINUTES)


async def _for_each(
    connection: Connection, query: str, argument: object, work: Callable[[Connection, Subjects], Awaitable[bool]]
) -> None:
    """Lock the users that a query finds, some at a time, and work on them."""
    rows = await connection.fetch(query, argument)
    for start in range(0, len(rows), USERS_AT_ONCE):
        users = Subjects("user", *zip(*rows[start : start + USERS_AT_ONCE], strict=True))
        async with connection.transaction():
            await work(connection, users.take(await lock_users(connection, users)))
