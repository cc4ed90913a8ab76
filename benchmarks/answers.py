"""Exposure beside InfluxDB, cached forecasts, and the model service alone."""

import asyncio
import time
from urllib.parse import urlencode

import numpy as np
import uvloop

from benchmarks import influx, population, wrk
from breathzone.forecasts.client import ModelClient
from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import HISTORY_MINUTES, MEANS_MINUTES
from breathzone.store.cache import MARK_TTL_S
from tests.support.client import HOUR, iso, steady, this_minute

USERS = 2000
ROWS_A_CALL = 1000


def exposure(stack, members, seconds):
    sample = stack.admin.using(members[0].tenant_key).get(f"/users/{members[0].user_id}/exposure")
    assert all(window["coverage"] > 0.95 for window in sample["windows"]), sample
    lines = [f"/users/{member.user_id}/exposure {member.tenant_key}" for member in members]
    return wrk.run(stack.url, "reads.lua", lines, seconds=seconds).per_s


def fill_influx(peer):
    """Give InfluxDB the same ready minutes, and return its requests."""
    minutes = np.arange(this_minute() // 60 - 1440, this_minute() // 60)
    for user in range(USERS):
        levels = population.level(user % population.PATTERNS, minutes).tolist()
        peer.write(
            f"minutes,wearer={user} pm25={x:.3f} {60 * t}" for x, t in zip(levels, minutes.tolist(), strict=True)
        )
    query = "; ".join(f"SELECT mean(pm25) FROM minutes WHERE wearer = '{{0}}' AND time > now() - {h}h" for h in (8, 24))
    assert all(result["series"] for result in peer.query(query.format(0)))
    return [f"/query?{urlencode({'db': 'bench', 'q': query.format(user)})} none" for user in range(USERS)]


def exposure_beside_influx(stack, seconds, runs):
    one, many = (population.enrol(stack, USERS, tenants, history_hours=24) for tenants in (1, 50))
    with influx.running() as peer:
        lines = fill_influx(peer)
        return [
            {
                "influx_per_s": wrk.run(peer.url, "reads.lua", lines, seconds=seconds).per_s,
                "per_s": exposure(stack, one, seconds),
                "many_tenants_per_s": exposure(stack, many, seconds),
            }
            for _ in range(runs)
        ]


def exposure_with_long_history(stack, seconds):
    """The same request with a day of history, then with two years of it in as many monthly partitions."""
    short = exposure(stack, population.enrol(stack, 200, history_hours=24), seconds)
    members = population.enrol(stack, 200, history_hours=24)
    for days in range(2, 730, 7):
        stack.sql("SELECT ensure_partitions(array_agg(start_minute - $1 * 1440)) FROM hours", days)
        stack.sql(
            """
            INSERT INTO hours SELECT tenant_id, device_id, start_minute - $1 * 1440, minutes FROM hours
            WHERE tenant_id = $2 AND start_minute > $3
            """,
            days,
            members[0].tenant_id,
            this_minute() // 60 - 1440,
        )
    for statement in ("VACUUM ANALYZE", "CHECKPOINT"):
        stack.sql(statement)
    return {"day_per_s": short, "years_per_s": exposure(stack, members, seconds)}


def cached_forecasts(stack, members, seconds):
    tenant, at = stack.admin.using(members[0].tenant_key), this_minute() + 60
    for member in members:
        tenant.using(member.device_key).post("/readings", steady(this_minute() - 600, 11, 9 + time.time() % 1, 13))
    stack.settle(members[0].tenant_id)
    time.sleep(MARK_TTL_S if at % HOUR < 720 else 1)
    assert tenant.get(f"/users/{members[0].user_id}/forecast", at=iso(at))["forecasts"]
    lines = [f"/users/{member.user_id}/forecast {member.tenant_key}" for member in members]
    wrk.run(stack.url, "reads.lua", lines, seconds=3)
    return {"per_s": wrk.run(stack.url, "reads.lua", lines, seconds=seconds).per_s}


def model_service(stack, seconds):
    """Two callers at once, as two workers would be. Encoding and decoding by the callers is included."""
    version, parts = population.personal_parts(ROWS_A_CALL)
    minutes = this_minute() // 60 + np.arange(HISTORY_MINUTES)
    medians = np.array([population.level(row, minutes) for row in range(ROWS_A_CALL)], np.float32)
    histories = Histories(medians, medians[:, -MEANS_MINUTES:], np.full(ROWS_A_CALL, minutes[-1]))

    async def call_for_a_while(until):
        client = ModelClient(*(stack.environment[f"BREATHZONE_MODELS_{name}"] for name in ("URL", "TOKEN")))
        rows = 0
        while time.monotonic() < until:
            rows += len((await client.minutes(version, histories, parts)).values)
        await client.close()
        return rows

    async def main():
        started = time.monotonic()
        rows = await asyncio.gather(*[call_for_a_while(started + seconds) for _ in range(2)])
        return sum(rows) / (time.monotonic() - started)

    return {"per_s": uvloop.run(main())}
