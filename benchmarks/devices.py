"""The memory that a week of a 10 Hz sensor costs, and the list of 20,000 devices. `scale` multiplies both."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import numpy as np
import psutil

from benchmarks import population, usage
from breathzone.record.readings.blocks import Readings, pack
from tests.support.client import DAY, HOUR, Client, Wearer, iso

BLOCKS = 1008
DEVICES = 20_000

_ADD_CHUNKS = "INSERT INTO chunks SELECT $1, $2, minute, $5 FROM generate_series($3::int, $4::int - 10, 10) AS minute"
_ADD_NEWEST = "UPDATE device_states SET start_minute = $3, rows = $4 WHERE tenant_id = $1 AND device_id = $2"


@contextmanager
def _watched(stack, figures, name):
    """Keep the most that any process of ours grew by."""
    roots = [psutil.Process(pid) for part, pid in stack.manifest["parts"].items() if part in ("api", "fold", "jobs")]
    processes = [each for root in roots for each in (root, *root.children(recursive=True))]
    before, done = [each.memory_info().rss for each in processes], Event()

    def watch():
        most = 0
        while not done.wait(0.005):
            most = max(most, *(each.memory_info().rss - was for each, was in zip(processes, before, strict=True)))
        return most

    with ThreadPoolExecutor() as threads:
        growth = threads.submit(watch)
        try:
            yield
        finally:
            done.set()
    figures[f"{name}_mb"] = growth.result() / 1e6


def dense(stack, scale):
    figures, wearer, blocks = {}, Wearer(stack.admin.new_tenant()), BLOCKS * scale
    tenant, path = wearer.tenant, f"/devices/{wearer.device_id}"
    values = np.random.default_rng(0).normal((12, 50, 21), (2, 5, 1), (6000, 3)).astype(np.float32)
    (block,) = pack(Readings(np.arange(6000) * 100, values, np.zeros(6000, np.int64), None)).rows
    newest = int(time.time()) // 600 * 10 - 10
    first = newest - (blocks - 1) * 10
    stack.sql("SELECT ensure_partitions($1)", [*range(first, newest, 1440), newest])
    stack.sql(_ADD_CHUNKS, tenant.id, wearer.device_id, first, newest, block)
    stack.sql(_ADD_NEWEST, tenant.id, wearer.device_id, newest, block)
    with _watched(stack, figures, "import"):
        rows = [f"{iso(minute * 60 + 30)},5" for minute in (first, first + 1, newest)]
        tenant.post(f"{path}/imports", "\n".join(["time,pm25", *rows]).encode())
    with _watched(stack, figures, "calibration"):
        tenant.finish(tenant.post(f"{path}/calibrations", {"calibration": "epa"})["job"], 600)
    with _watched(stack, figures, "scattered"):
        wearer.send([{"time": minute * 60 + 0.05, "pm25": 5} for minute in range(first, newest + 1, 10)])
    assert usage.stored_readings(stack, [tenant.id]) == blocks * 6001
    reference = [{"time": iso(first * 60 + at), "pm25": at % 7} for at in range(0, 7 * DAY, HOUR)]
    with _watched(stack, figures, "fit"):
        tenant.post(f"{path}/calibrations/fit", {"reference": reference})
    with _watched(stack, figures, "self_erasure"):
        wearer.phone().delete(f"/users/{wearer.id}")
    return figures


def listing(stack, scale):
    figures, members = {}, population.enrol(stack, DEVICES * scale, history_hours=3)
    tenant, last = Client(stack, members[0].tenant_key), members[-1]
    group = tenant.post("/groups", {"name": "Crew"})["id"]
    tenant.put(f"/groups/{group}/members/{last.user_id}", None)
    scoped = tenant.using(tenant.post("/keys", {"role": "viewer", "group_ids": [group]})["key"])
    for name, client, query in [
        ("first_page", tenant, {}),
        ("search", tenant, {"search": f"wearer {len(members) - 1}"}),
        ("group", tenant, {"group_id": group}),
        ("scoped", scoped, {}),
    ]:
        client.get("/devices", **query)
        before, started = sum(usage.cpu_seconds(stack).values()), time.monotonic()
        assert client.get("/devices", **query)["items"]
        figures[f"{name}_s"] = time.monotonic() - started
        figures[f"{name}_cpu_s"] = sum(usage.cpu_seconds(stack).values()) - before
    return figures


def measure(stack, scale):
    return dense(stack, scale) | listing(stack, scale)
