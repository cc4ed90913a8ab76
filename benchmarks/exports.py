"""Export a week of a study of 200 wearers while uploads go on. `scale` multiplies the wearers."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import psutil

from benchmarks import population, usage
from breathzone.record.readings.blocks import BLOCK_MINUTES, MINUTE_MS, Readings, pack
from tests.support.client import Client, Wearer

WEARERS = 200
DAYS = 7
# The raw export takes this many of them, at 12 readings a minute.
RAW_SHARE = 0.1

_ADD_CHUNKS = """
INSERT INTO chunks SELECT $1, device_id, minute, ($5::bytea[])[minute / 10 % cardinality($5) + 1]
FROM unnest($2::uuid[]) AS device_id, generate_series($3::int, $4::int - 10, 10) AS minute
ORDER BY minute, device_id
"""
_ADD_NEWEST = "UPDATE device_states SET start_minute = $3, rows = $4 WHERE tenant_id = $1 AND device_id = ANY($2)"


def add_raw_readings(stack, members, days):
    """Store 12 readings a minute up to the last whole block, and return how many that is."""
    chance, count = np.random.default_rng(0), 12 * BLOCK_MINUTES * 64
    values = chance.normal((12, 50, 21), (2, 5, 1), (count, 3)).round(1).astype(np.float32)
    blocks = pack(Readings(np.arange(count) * (MINUTE_MS // 12), values, np.zeros(count, np.int64), None)).rows
    newest = int(time.time()) // 600 * 10 - BLOCK_MINUTES
    start = newest + BLOCK_MINUTES - days * 1440
    owners = members[0].tenant_id, [member.device_id for member in members]
    stack.sql("SELECT ensure_partitions($1)", [*range(start, newest, 1440), newest])
    stack.sql(_ADD_CHUNKS, *owners, start, newest, blocks)
    stack.sql(_ADD_NEWEST, *owners, newest, blocks[0])
    return len(members) * days * 1440 * 12


def measure(stack, scale):
    """Extra memory is the API's highest resident size above what it was before the first export."""
    members = population.enrol(stack, WEARERS * scale, history_hours=DAYS * 24)
    readings = add_raw_readings(stack, members[: int(len(members) * RAW_SHARE)], DAYS)
    tenant, uploader = Client(stack, members[0].tenant_key), Wearer(stack.admin.new_tenant())
    api = psutil.Process(stack.manifest["parts"]["api"])
    resident, delays_s, done = [api.memory_info().rss], [], Event()

    def upload():
        while not done.wait(0.02):
            started = time.monotonic()
            uploader.device.post("/readings", {"pm25": 5})
            delays_s.append(time.monotonic() - started)

    def watch():
        while not done.wait(0.01):
            resident.append(api.memory_info().rss)

    figures = {}
    with ThreadPoolExecutor() as threads:
        helpers = [threads.submit(upload), threads.submit(watch)]
        try:
            for data in ("minutes", "raw", "days"):
                for file_format in ("csv", "parquet"):
                    taken = _download(tenant, data, file_format)
                    figures |= {f"{data}_{file_format}_{name}": value for name, value in taken.items()}
        finally:
            done.set()
    for helper in helpers:
        helper.result()
    assert figures["minutes_csv_rows"] >= len(members) * DAYS * 1440
    assert figures["raw_csv_rows"] == readings
    return figures | {
        "extra_memory_mb": (max(resident) - resident[0]) / 1e6,
        "upload_p99_ms": float(np.quantile(delays_s, 0.99)) * 1000,
    }


def _download(tenant, data, file_format):
    stack, size, lines = tenant.stack, 0, 0
    before, started = usage.cpu_seconds(stack), time.monotonic()
    query, headers = {"data": data, "format": file_format}, {"Authorization": f"Bearer {tenant.key}"}
    with stack.http.stream("GET", "/export", params=query, headers=headers) as response:
        for piece in response.raise_for_status().iter_raw():
            size, lines = size + len(piece), lines + piece.count(b"\n")
    seconds, after = time.monotonic() - started, usage.cpu_seconds(stack)
    figures = {"s": seconds, "api_cpu_s": after["api"] - before["api"], "mb": size / 1e6}
    return figures | ({"rows": lines - 1} if file_format == "csv" else {})
