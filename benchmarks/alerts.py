"""What alerts add to the fold, what the sweep costs, and how fast the outbox empties."""

import asyncio
import os
import statistics
import time
from uuid import UUID

import psutil

from benchmarks.population import enrol
from breathzone.alerts.evaluation import evaluate
from breathzone.alerts.sweep import sweep_episodes
from breathzone.forecasts.outlooks import gather
from breathzone.kit.times import now_minute
from breathzone.store.database import Database
from breathzone.store.subjects import Subjects
from tests.support.receiver import Receiver

BATCH = 625
# Enough for every wearer in a batch to have had a first check of their limits.
WARMING_ROUNDS = 21
ROUNDS = 40
MESSAGES = 2000

_PINGS = """
INSERT INTO deliveries (tenant_id, id, created_at, lane_id, webhook_id, event, payload, status, attempts, due_at)
SELECT $1, uuidv7(), now(), $2, $2, 'ping', '{}', 'pending', 0, now() FROM generate_series(1, $3)
"""


def measure(stack, scale):
    """Costs are CPU time. The settled figure leaves out the hourly check, which is given by itself."""
    os.environ.update(stack.environment)
    members = enrol(stack, 2500 * scale, history_hours=24)
    return asyncio.run(_evaluating(stack, members)) | {"webhooks_per_s": _delivering(stack)}


async def _evaluating(stack, members):
    database = Database(stack.database_url, 2, None, lambda _: None)
    await database.open()
    everyone = Subjects.of("user", UUID(members[0].tenant_id), [UUID(member.user_id) for member in members])
    batches = [everyone.take(range(start, start + BATCH)) for start in range(0, 4 * BATCH, BATCH)]
    async with database.across_tenants() as connection:
        server, minute = psutil.Process(connection.get_server_pid()), now_minute()
        devices = await connection.fetchval("SELECT count(*) FROM device_states")
        timelines = [(await gather(connection, users, [minute, minute + 1])).timelines for users in batches]

        async def microseconds(rounds, first_minute):
            before = time.process_time(), sum(server.cpu_times()[:2])
            for users, own in [*zip(batches, timelines, strict=True)] * rounds:
                async with connection.transaction():
                    await evaluate(connection, users, [first_minute] * BATCH, own, minute)
            used = time.process_time() - before[0], sum(server.cpu_times()[:2]) - before[1]
            return [seconds * 1e6 / (rounds * len(batches) * BATCH) for seconds in used]

        phases = {"starting": (WARMING_ROUNDS, minute), "settled": (ROUNDS, minute), "limit_check": (2, minute - 30)}
        figures = {}
        for phase, arguments in phases.items():
            figures[f"{phase}_python_us"], figures[f"{phase}_postgres_us"] = await microseconds(*arguments)

    sweeps_s = []
    for _ in range(5):
        started = time.perf_counter()
        await sweep_episodes(database, minute)
        sweeps_s.append(time.perf_counter() - started)
    await database.close()
    return figures | {"sweep_us_per_device": statistics.median(sweeps_s) * 1e6 / devices}


def _delivering(stack):
    tenant = stack.admin.new_tenant()
    with Receiver() as receiver:
        webhook_id = tenant.post("/webhooks", {"url": receiver.url})["id"]
        stack.sql(_PINGS, tenant.id, webhook_id, MESSAGES)
        receiver.wait_for(1)
        started = time.perf_counter()
        receiver.wait_for(MESSAGES)
        return MESSAGES / (time.perf_counter() - started)
