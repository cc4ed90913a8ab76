"""The first page of a large cohort, whose wearers have a day of minutes and have each just uploaded."""

import asyncio
import time

import msgspec
import uvloop

from benchmarks import open_loop, population
from benchmarks.reads import median_ms

WEARERS = 20_000
AT_ONCE = 200


def dock_everyone(stack, members):
    """One late reading each, which has their limits checked as those of a reporting sensor are every hour."""
    body = msgspec.json.encode({"time": time.time() - 3 * 3600, "pm25": 9, "rh": 45})

    async def upload():
        pool = open_loop.Pool(int(stack.url.rpartition(":")[2]))
        for start in range(0, len(members), AT_ONCE):
            some = members[start : start + AT_ONCE]
            await asyncio.gather(*[pool.ask(open_loop.post("/readings", each.device_key, body)) for each in some])

    uvloop.run(upload())
    stack.settle(members[0].tenant_id, 600)
    stack.sql("VACUUM ANALYZE")


def measure(stack):
    members = population.enrol(stack, WEARERS, history_hours=24)
    dock_everyone(stack, members)
    tenant = stack.admin.using(members[0].tenant_key)
    first = tenant.get("/cohort")
    assert first["total"] == WEARERS and all("limit_exceeded" in item["attention"] for item in first["items"])
    figures = {"first_page_s": median_ms(lambda: tenant.get("/cohort"), runs=5) / 1000}
    tenant.patch("/tenant", {"limits": "us"})
    return figures | {"after_new_limits_s": median_ms(lambda: tenant.get("/cohort"), runs=1) / 1000}
