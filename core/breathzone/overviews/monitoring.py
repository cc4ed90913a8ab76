"""Gauges of the work that waits in PostgreSQL. No query reads more than `MAX_COUNTED` rows, however much waits."""

from prometheus_client.core import GaugeMetricFamily

from breathzone.kit.wakeups import Queue
from breathzone.store.database import Connection
from breathzone.store.index_walk import index_walk

MAX_COUNTED = 20_000

# Looks at the head of each tenant's queue, which is where the oldest and the postponed uploads are.
_INBOX = f"""
WITH RECURSIVE {index_walk("waiting", "inbox", "tenant_id")}
SELECT
    CASE WHEN bool_or(seen = share) THEN greatest(sum(seen), pg_stat_get_live_tuples('inbox'::regclass))
        ELSE sum(seen) END - sum(postponed),
    extract(epoch FROM now() - min(oldest)),
    sum(postponed)
FROM waiting, (SELECT greatest(1, $1 / nullif(count(tenant_id), 0)) AS share FROM waiting) AS shares, LATERAL (
    SELECT count(*) AS seen, count(retry_at) AS postponed, min(received_at) FILTER (WHERE retry_at IS NULL) AS oldest
    FROM (SELECT received_at, retry_at FROM inbox WHERE tenant_id = waiting.tenant_id ORDER BY id LIMIT share) AS head
) AS heads
"""
_JOBS = """
SELECT status, count(*) FROM (
    (SELECT status FROM jobs WHERE queue = ANY($2) AND status IN ('queued', 'running') LIMIT $1)
    UNION ALL
    (SELECT status FROM jobs WHERE status = 'failed' AND finished_at > now() - interval '1 day' LIMIT $1)
    UNION ALL
    (SELECT status FROM jobs WHERE status = 'succeeded' AND finished_at > now() - interval '1 day' LIMIT $1)
) AS counted GROUP BY status
"""
_DELIVERIES = "SELECT count(*) FROM (SELECT FROM deliveries WHERE status = 'pending' LIMIT $1) AS pending"


async def waiting_work(connection: Connection) -> list[GaugeMetricFamily]:
    ((uploads, age_s, postponed),) = await connection.fetch(_INBOX, MAX_COUNTED)
    counts = {row["status"]: row["count"] for row in await connection.fetch(_JOBS, MAX_COUNTED, list(Queue))}
    deliveries = await connection.fetchval(_DELIVERIES, MAX_COUNTED)
    jobs = GaugeMetricFamily("breathzone_jobs", "Jobs that are open, or that ended in the last day.", labels=["status"])
    for status in ("queued", "running", "succeeded", "failed"):
        jobs.add_metric([status], counts.get(status, 0))
    gauges = [
        ("backlog_uploads", "Uploads that are acknowledged and not folded yet.", uploads),
        ("backlog_age_seconds", "How long the oldest of those has waited.", age_s),
        ("postponed_uploads", "Uploads that could not be folded, and wait for another try.", postponed),
        ("pending_deliveries", "Webhook and push messages that are not delivered yet.", deliveries),
    ]
    return [jobs, *(GaugeMetricFamily(f"breathzone_{name}", text, float(value or 0)) for name, text, value in gauges)]
