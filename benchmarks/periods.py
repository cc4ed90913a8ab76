"""List, export and sum up a month of shifts while uploads go on. `scale` multiplies the 120 workers."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import psutil

from benchmarks import population, usage
from breathzone.record.minutes import layout
from tests.support.client import Client, Wearer
from tests.support.stored import exported

WORKERS = 120
DAYS = 30

# Five days in seven, on three shifts, and nobody clocks in at quite the same time.
_ADD_PERIODS = """
INSERT INTO periods (tenant_id, id, created_at, user_id, start_minute, end_minute, label, attributes)
SELECT $1, uuidv7(), now(), user_id, start, start + 470 + (n * 7 + day) % 30, 'Shift',
    jsonb_build_object('task', (ARRAY['welding', 'grinding'])[(n + day) % 2 + 1])
FROM unnest($2::uuid[]) WITH ORDINALITY AS worker (user_id, n), generate_series(0, $4::int - 1) AS day,
    LATERAL (SELECT $3::int + day * 1440 + n % 3 * 480 + (n * 11 + day * 5) % 40 AS start) AS shift
WHERE day % 7 < 5
"""
_ADD_HOURS = """
INSERT INTO hours SELECT tenant_id, device_id, hour, ($2::bytea[])[(hour / 60 + start_minute) % cardinality($2) + 1]
FROM periods JOIN assignments USING (tenant_id, user_id),
    generate_series(start_minute / 60 * 60, end_minute, 60) AS hour
WHERE tenant_id = $1 ORDER BY hour
"""


def add_shifts(stack, members):
    """Return how many there are. Each sensor is on for its shift only."""
    tenant_id, first = members[0].tenant_id, (int(time.time()) // 86400 - DAYS - 2) * 1440
    hours = np.zeros((population.PATTERNS, 60), layout.MINUTE)
    hours["mean"] = hours["median"] = np.random.default_rng(0).lognormal(2.5, 0.8, hours.shape)
    hours["marks"] = 1 << layout.VERSION.shift | 1 << layout.METHOD.shift
    stack.sql("SELECT ensure_partitions($1)", [first + day * 1440 for day in range(DAYS + 2)])
    stack.sql(_ADD_PERIODS, tenant_id, [member.user_id for member in members], first, DAYS)
    stack.sql(_ADD_HOURS, tenant_id, [hour.tobytes() for hour in hours])
    stack.sql("VACUUM ANALYZE")
    return stack.sql("SELECT count(*) FROM periods WHERE tenant_id = $1", tenant_id)[0][0]


def listed(tenant):
    page = tenant.get("/periods", limit=1000)
    count = len(page["items"])
    while page["next"]:
        page = tenant.get("/periods", limit=1000, cursor=page["next"])
        count += len(page["items"])
    return count


WORKS = {
    "list": listed,
    "export": lambda tenant: len(exported(tenant, "/export", data="periods")),
    "statistics": lambda tenant: sum(item["n"] for item in tenant.get("/statistics", by="task")["items"]),
}


def measure(stack, scale):
    """Extra memory is the API's highest resident size above what it was once its libraries were loaded."""
    members = population.enrol(stack, WORKERS * scale)
    count = add_shifts(stack, members)
    tenant, uploader = Client(stack, members[0].tenant_key), Wearer(stack.admin.new_tenant())
    tenant.get("/statistics", user_id=members[0].user_id)
    exported(tenant, f"/users/{members[0].user_id}/export", data="periods")
    api = psutil.Process(stack.manifest["parts"]["api"])
    resident, delays_s, done = [api.memory_info().rss], [], Event()

    def upload_and_watch():
        while not done.wait(0.05):
            started = time.monotonic()
            uploader.device.post("/readings", {"pm25": 5})
            delays_s.append(time.monotonic() - started)
            resident.append(api.memory_info().rss)

    figures = {"periods": count}
    with ThreadPoolExecutor() as threads:
        helper = threads.submit(upload_and_watch)
        try:
            for name, work in WORKS.items():
                before, started = usage.cpu_seconds(stack), time.monotonic()
                assert work(tenant) == count
                figures[f"{name}_s"], after = time.monotonic() - started, usage.cpu_seconds(stack)
                figures[f"{name}_cpu_s"] = sum(after[part] - before[part] for part in ("api", "postgres"))
        finally:
            done.set()
    helper.result()
    return figures | {
        "extra_memory_mb": (max(resident) - resident[0]) / 1e6,
        "upload_p99_ms": float(np.quantile(delays_s, 0.99)) * 1000,
    }
