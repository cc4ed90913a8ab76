"""What must be done from time to time. Each duty finds in PostgreSQL what is due, so any run may be lost or doubled."""

from contextlib import suppress

import asyncpg

from breathzone.custody.erasure.holds import end_holds
from breathzone.record.readings.set_aside import KEEP_DAYS
from breathzone.store.backends import Backends
from breathzone.store.database import Connection
from breathzone.store.jobs.kinds import DeleteDevice, EraseTenant, EraseUser, ExpireReadings, TuneTenant
from breathzone.store.jobs.service import enqueue_across_tenants

TASK = "housekeeping.run"
PERIOD_S = 60
KEEP_JOBS_DAYS = 30
PAGE_ROWS = 20_000
# An empty table with its indexes takes less.
_SMALL_BYTES = 2**17

# An upload that was under way when its device was deleted. The fold claims only those of devices that exist.
_DELETE_ORPHANS = f"""
DELETE FROM inbox WHERE ctid = ANY (ARRAY (
    SELECT ctid FROM inbox WHERE NOT EXISTS (
        SELECT FROM device_states WHERE tenant_id = inbox.tenant_id AND device_id = inbox.device_id OFFSET 0
    ) LIMIT {PAGE_ROWS}
))
"""
# Nobody can ask again for the erasure of what is already 404.
_RETRY_ERASURES = """
UPDATE jobs SET status = 'queued', attempts = 0, error = NULL, finished_at = NULL, due_at = now()
WHERE status = 'failed' AND finished_at < now() - interval '10 minutes' AND kind = ANY($1)
"""
_PRUNE_JOBS = f"""
DELETE FROM jobs WHERE id = ANY (ARRAY (
    SELECT id FROM jobs WHERE status IN ('succeeded', 'failed')
        AND finished_at < now() - interval '{KEEP_JOBS_DAYS} days' LIMIT {PAGE_ROWS}
))
"""
_PRUNE_SET_ASIDE = f"DELETE FROM set_aside WHERE hold_id IS NULL AND received_at < now() - interval '{KEEP_DAYS} days'"
_PRUNE_FAULTS = f"DELETE FROM upload_faults WHERE hour_minute < first_minute(now() - interval '{KEEP_DAYS + 1} days')"
_PRUNE_COHORT_ORDERS = "DELETE FROM cohort_orders WHERE expires_at < now()"
# The jobs themselves record when a daily duty was last done for a tenant.
_SEEN_TO = """
WITH seen_to AS MATERIALIZED (
    SELECT tenant_id, result FROM jobs WHERE queue = $1 AND status IN ('queued', 'running') AND kind = $2
    UNION ALL
    SELECT tenant_id, result FROM jobs WHERE status IN ('succeeded', 'failed') AND kind = $2
        AND finished_at > now() - interval '1 day' AND created_at > now() - interval '1 day'
)
"""
_DUE = {
    TuneTenant(only_due=True): f"""{_SEEN_TO}
        SELECT id FROM tenants WHERE created_at < now() - interval '1 day' AND id NOT IN (SELECT tenant_id FROM seen_to)
    """,
    # A changed setting is due at once.
    ExpireReadings(): f"""{_SEEN_TO}
        SELECT id FROM tenants WHERE raw_retention_days IS NOT NULL AND NOT EXISTS (
            SELECT FROM seen_to WHERE tenant_id = tenants.id
                AND (result IS NULL OR result -> 'raw_retention_days' = to_jsonb(raw_retention_days))
        )
    """,
}
_EMPTIED = f"""
SELECT relation::text FROM (
    SELECT inhrelid::regclass FROM pg_inherits WHERE inhparent IN ('chunks'::regclass, 'hours'::regclass)
    UNION ALL SELECT 'inbox'::regclass
) AS candidates (relation)
WHERE pg_relation_size(relation) = 0 AND pg_total_relation_size(relation) > {_SMALL_BYTES}
"""


async def keep_house(backends: Backends) -> None:
    async with backends.database.across_tenants() as connection:
        await end_holds(connection)
        await connection.execute(_RETRY_ERASURES, [work.kind for work in (EraseUser, EraseTenant, DeleteDevice)])
        for statement in (_DELETE_ORPHANS, _PRUNE_JOBS, _PRUNE_SET_ASIDE, _PRUNE_FAULTS, _PRUNE_COHORT_ORDERS):
            await connection.execute(statement)
        await _release_indexes(connection)
        async with connection.transaction():
            await connection.execute("SELECT pg_advisory_xact_lock(hashtext($1))", TASK)
            for work, query in _DUE.items():
                for (tenant_id,) in await connection.fetch(query, work.queue, work.kind):
                    await enqueue_across_tenants(connection, work, tenant_id)


async def _release_indexes(connection: Connection) -> None:
    """Give back the indexes of an empty inbox and of a month whose rows are all gone, which vacuum never shrinks.

    Dropping a partition would lock its parent against every fold, and fail one that is about to write to that month.
    """
    for (table,) in await connection.fetch(_EMPTIED):
        with suppress(asyncpg.LockNotAvailableError):
            async with connection.transaction():
                await connection.execute(f"LOCK {table} IN ACCESS EXCLUSIVE MODE NOWAIT")
                if await connection.fetchval("SELECT pg_relation_size($1::text) = 0", table):
                    await connection.execute(f"TRUNCATE {table}")
