"""Import 100,000 rows, and relay 2,000 queued MQTT messages. `scale` multiplies both, and `DENSE_DAYS`."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl
import psutil

from benchmarks import usage
from breathzone.record.readings.blocks import Readings, pack
from tests.api.mqtt.broker import Broker, subscriber
from tests.intake.imports.test_small_tables import SHARED_TEXT, swollen
from tests.support.client import DAY, T0, Wearer, eventually

ROWS = 100_000
MESSAGES = 2000
DENSE_DAYS = 1
WRITTEN = """
SELECT (SELECT coalesce(sum(octet_length(rows)), 0) / 16 FROM blocks WHERE tenant_id = $1) + count(*)
FROM inbox WHERE tenant_id = $1
"""


def write_files(folder, rows):
    random = np.random.default_rng(0)
    times = pl.Series((T0 - 5 * np.arange(rows, 0, -1)) * 1000).cast(pl.Datetime("ms"))
    table = pl.DataFrame(
        {
            "time": times.dt.strftime("%FT%TZ"),
            "pm25": random.gamma(2, 6, rows).round(2),
            "rh": random.uniform(20, 80, rows).round(1),
            "temperature": random.uniform(10, 30, rows).round(1),
        }
    )
    table.write_csv(folder / "plain.csv")
    local = table.with_columns(time=times.dt.strftime("%d.%m.%Y %T"), pm1="pm25", pm10="pm25", lat="rh", lon="rh")
    local.write_csv(folder / "local.csv", separator=";", decimal_comma=True)


def time_imports(stack, folder, rows):
    """Each is timed until its readings are durable, while another device uploads."""
    tenant = stack.admin.new_tenant()
    neighbour, figures, waits_s = Wearer(stack.admin.new_tenant()).device, {}, []

    def post(name):
        path = f"/devices/{Wearer(tenant).device_id}/imports"
        tenant.post(path, (folder / name).read_bytes(), timezone="-05:00", date_order="dmy")

    def command():
        arguments = ["import", folder / "plain.csv", "--device", Wearer(tenant).device_id, "--url", stack.url]
        environment = os.environ | {"BREATHZONE_KEY": tenant.key}
        subprocess.run([sys.executable, "-m", "breathzone_cli", *arguments], env=environment, check=True)

    works = {
        "import_s": lambda: post("plain.csv"),
        "import_local_s": lambda: post("local.csv"),
        "import_command_s": command,
    }
    for name, work in works.items():
        with ThreadPoolExecutor(1) as pool:
            started_s, running = time.perf_counter(), pool.submit(work)
            while not running.done():
                sent_s = time.perf_counter()
                neighbour.post("/readings", {"pm25": 1})
                waits_s.append(time.perf_counter() - sent_s)
                time.sleep(0.02)
            running.result()
        figures[name] = time.perf_counter() - started_s
        stack.settle(tenant.id)
    assert usage.stored_readings(stack, [tenant.id]) == rows * len(works)
    return figures | {"slowest_upload_ms": 1000 * max(waits_s)}


def cost_to_api(stack, work):
    """Return the most megabytes that the API and its workers gained during `work`, and the processor time it took."""
    api = psutil.Process(stack.manifest["parts"]["api"])

    def resident():
        total = 0
        for process in [api, *api.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total

    before = peak = resident()
    used_s = usage.cpu_seconds(stack)["api"]
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while not running.done():
            peak = max(peak, resident())
            time.sleep(0.005)
        running.result()
    return (peak - before) / 1e6, usage.cpu_seconds(stack)["api"] - used_s


def bounded_work(stack, days):
    """Import three rows spread over a 10 Hz sensor's stored days, and then a crafted workbook."""
    wearer, minutes = Wearer(stack.admin.new_tenant()), list(range(T0 // 60, T0 // 60 + 1440 * days, 10))
    path = f"/devices/{wearer.device_id}/imports"
    wearer.tenant.post(path, f"time,pm25\n{T0 + days * DAY},5\n".encode())
    stack.settle(wearer.tenant.id)
    block = pack(Readings(100 * np.arange(6000), np.ones((6000, 3), np.float32), np.zeros(6000, np.int64), None))
    stack.sql("SELECT ensure_partitions($1)", minutes[::144])
    fill = "INSERT INTO chunks (tenant_id, device_id, start_minute, rows) SELECT $1, $2, unnest($3::int[]), $4"
    stack.sql(fill, wearer.tenant.id, wearer.device_id, minutes, block.rows[0])
    rows = "".join(f"{T0 + part * days * DAY // 2 - part},9\n" for part in range(3))

    def three_rows():
        assert wearer.tenant.post(path, f"time,pm25\n{rows}".encode())["conflicts"] == 3

    def crafted():
        assert wearer.tenant.call("POST", path, bomb).status_code == 413

    bomb = swollen(SHARED_TEXT, 100_000)
    figures = [*cost_to_api(stack, three_rows), *cost_to_api(stack, crafted)]
    return dict(zip(["dense_import_mb", "dense_import_cpu_s", "crafted_mb", "crafted_cpu_s"], figures, strict=True))


def time_mqtt(stack, folder, messages, max_inflight):
    """Drain a queue that built up while the subscriber was away, from 100 devices."""
    tenant, broker = stack.admin.new_tenant(), Broker(Path(tempfile.mkdtemp(dir=folder)), max_inflight)
    devices = [tenant.post("/devices", {"name": "Badge"})["id"] for _ in range(100)]
    subscriptions = [{"url": broker.url, "topic": "study/+", "format": "breathzone", "tenant_id": tenant.id}]

    def written():
        assert stack.sql(WRITTEN, tenant.id)[0][0] >= messages

    broker.start()
    try:
        with subscriber(stack, folder / "log", subscriptions) as running:
            running.wait_for("subscribed")
        broker.publish((f"study/{devices[n % 100]}", {"time": T0 + n, "pm25": 9.5}) for n in range(messages))
        with subscriber(stack, folder / "log", subscriptions) as running:
            running.wait_for("connected")
            started_s = time.perf_counter()
            eventually(written, 300)
            return time.perf_counter() - started_s
    finally:
        broker.stop()


def measure(stack, scale):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, ROWS * scale)
        return (
            time_imports(stack, folder, ROWS * scale)
            | bounded_work(stack, DENSE_DAYS * scale)
            | {
                "mqtt_s": time_mqtt(stack, folder, MESSAGES * scale, 1000),
                "mqtt_default_s": time_mqtt(stack, folder, MESSAGES * scale, 20),
            }
        )
