"""Look at what the service has stored, and stand in its way."""

import asyncio
import csv
import io
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

import asyncpg

from breathzone.custody import housekeeping
from breathzone.kit.wakeups import Queue, celery_app
from tests.support.client import eventually

_TABLES = """
SELECT oid::regclass::text FROM pg_class
WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
    AND relname <> 'shared_models'
"""


def exported(client, path, **query):
    response = client.call("GET", path, **query)
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.text), strict=True))


def raw_readings(tenant, device_id):
    """Return {Unix milliseconds: pm25}."""
    rows = [row for row in exported(tenant, "/export", data="raw") if row["device_id"] == device_id]
    found = {round(datetime.fromisoformat(row["time"]).timestamp() * 1000): float(row["pm25"]) for row in rows}
    assert len(found) == len(rows)
    return found


def traces(stack, *ids, texts=()):
    """Name each table and Redis key that holds any of these, as text or as bytes, in any column."""
    spellings = [*texts, *(text.encode().hex() for text in texts), *ids, *(UUID(each).hex for each in ids)]
    spellings += [each.encode().hex() for each in ids]
    searches = [
        f"SELECT '{table}' WHERE EXISTS (SELECT FROM {table} AS t WHERE t::text LIKE ANY($1))"
        for (table,) in stack.sql(_TABLES)
    ]
    found = {table for (table,) in stack.sql(" UNION ALL ".join(searches), [f"%{each}%" for each in spellings])}
    wanted = [each.encode() for each in spellings] + [UUID(each).bytes for each in ids]
    keys = list(stack.redis.scan_iter(count=1000))
    for key, value in zip(keys, stack.redis.mget(keys), strict=True):
        if any(each in key + (value or b"") for each in wanted):
            found.add(key.decode())
    return found


def tables_of_devices(stack):
    """Name every table that says something about a device, so that a new one is searched without being listed."""
    query = f"{_TABLES} AND EXISTS (SELECT FROM pg_attribute WHERE attrelid = pg_class.oid AND attname = 'device_id')"
    return {table for (table,) in stack.sql(query)}


def end_holds(stack, tenant):
    """Let three days pass for the readings of those who erased themselves."""
    stack.sql("UPDATE holds SET until = until - interval '3 days' WHERE tenant_id = $1", tenant.id)
    with celery_app(stack.manifest["redis_url"]) as app:
        app.send_task(housekeeping.TASK, queue=Queue.JOBS.value)

    def ended():
        assert not stack.sql("SELECT FROM holds WHERE tenant_id = $1", tenant.id)

    eventually(ended)


@contextmanager
def holding(stack, query, *arguments):
    """Keep the locks that a statement takes. Yields a way to run more in its transaction, which commits on leaving."""
    with asyncio.Runner() as runner:
        connection = runner.run(asyncpg.connect(stack.database_url))
        try:
            runner.run(connection.execute("BEGIN"))
            runner.run(connection.execute(query, *arguments))
            yield lambda more, *values: runner.run(connection.execute(more, *values))
            runner.run(connection.execute("COMMIT"))
        finally:
            runner.run(connection.close())


def blocked_sessions(stack, count=1):
    """Wait until this many wait for a lock."""

    def check():
        assert len(stack.sql("SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'")) >= count

    eventually(check)


def holding_device(wearer):
    """As a fold does while it works."""
    query = "SELECT FROM device_states WHERE tenant_id = $1 AND device_id = $2 FOR NO KEY UPDATE"
    return holding(wearer.tenant.stack, query, wearer.tenant.id, wearer.device_id)


def leave_unfolded(wearer, readings):
    """Upload readings that stay in the inbox, as postponed ones do, until `fold_postponed`."""
    with holding_device(wearer) as execute:
        wearer.device.post("/readings", readings)
        execute("UPDATE inbox SET retry_at = now() + interval '1 hour' WHERE device_id = $1", wearer.device_id)


def fold_postponed(wearer):
    wearer.tenant.stack.sql("UPDATE inbox SET retry_at = NULL WHERE device_id = $1", wearer.device_id)
    wearer.tenant.stack.settle(wearer.tenant.id)
