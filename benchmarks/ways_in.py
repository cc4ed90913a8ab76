"""Time a million-row import and the MQTT relay. From the repository: `python -m benchmarks.ways_in [DATA_DIR]`.

With the data folder of a running `breathzone serve` it uses that service, and leaves a tenant in it.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import polars as pl
import psutil

from tests.mqtt.broker import Broker, subscriber
from tests.support.client import T0, Wearer, eventually
from tests.support.stack import Stack, running_stack

ROWS = 1_000_000
MESSAGES = 20_000
WRITTEN = """
SELECT (SELECT coalesce(sum(octet_length(rows)), 0) / 16 FROM blocks WHERE tenant_id = $1) + count(*)
FROM inbox WHERE tenant_id = $1
"""


def write_files(folder):
    random = np.random.default_rng(0)
    times = pl.Series((T0 - 5 * np.arange(ROWS, 0, -1)) * 1000).cast(pl.Datetime("ms"))
    table = pl.DataFrame(
        {
            "time": times.dt.strftime("%FT%TZ"),
            "pm25": random.gamma(2, 6, ROWS).round(2),
            "rh": random.uniform(20, 80, ROWS).round(1),
            "temperature": random.uniform(10, 30, ROWS).round(1),
        }
    )
    table.write_csv(folder / "plain.csv")
    local = table.with_columns(time=times.dt.strftime("%d/%m/%Y %T"), pm1="pm25", pm10="pm25", lat="rh", lon="rh")
    local.write_csv(folder / "local.csv", separator=";", decimal_comma=True)


def api_cpu_s(stack):
    api = psutil.Process(stack.manifest["parts"]["api"])
    return sum(sum(process.cpu_times()[:2]) for process in [api, *api.children(recursive=True)])


def beside_uploads(stack, tenant, work):
    """Return how long `work` took, and the milliseconds that single uploads took meanwhile."""
    device, waits_ms, before_s = Wearer(tenant).device, [], api_cpu_s(stack)
    with ThreadPoolExecutor(1) as pool:
        started_s = time.perf_counter()
        running = pool.submit(work)
        while not running.done():
            sent_s = time.perf_counter()
            device.post("/readings", {"pm25": 1})
            waits_ms.append(1000 * (time.perf_counter() - sent_s))
            time.sleep(0.02)
        running.result()
    took_s = time.perf_counter() - started_s
    cost = f"{took_s:.1f} s, with {api_cpu_s(stack) - before_s:.1f} s of CPU in the API and its readers"
    stack.settle(tenant.id)
    return f"{cost}; other uploads: median {np.median(waits_ms):.0f} ms, worst {max(waits_ms):.0f} ms"


def time_imports(stack, folder):
    tenant = stack.admin.new_tenant()

    def post(name, device_id):
        receipt = tenant.post(f"/devices/{device_id}/imports", (folder / name).read_bytes(), timezone="-05:00")
        assert (receipt["accepted"], receipt["conflicts"]) == (ROWS, 0)

    def command():
        arguments = ["import", folder / "plain.csv", "--device", Wearer(tenant).device_id, "--url", stack.url]
        environment = os.environ | {"BREATHZONE_KEY": tenant.key}
        subprocess.run([sys.executable, "-m", "breathzone_cli", *arguments], env=environment, check=True)

    device_id = Wearer(tenant).device_id
    cases = {
        "HTTP": lambda: post("plain.csv", device_id),
        "HTTP, the same again": lambda: post("plain.csv", device_id),
        "HTTP, 8 columns in another locale": lambda: post("local.csv", Wearer(tenant).device_id),
        "command": command,
    }
    print("no import:", beside_uploads(stack, tenant, lambda: time.sleep(3)))
    for name, work in cases.items():
        print(f"{ROWS:,} rows, {name}:", beside_uploads(stack, tenant, work), flush=True)


def time_mqtt(stack, folder, max_inflight):
    """Drain a queue that built up while the subscriber was away, from 100 devices."""
    tenant, broker = stack.admin.new_tenant(), Broker(Path(tempfile.mkdtemp(dir=folder)), max_inflight)
    devices = [tenant.post("/devices", {"name": "Badge"})["id"] for _ in range(100)]
    subscriptions = [{"url": broker.url, "topic": "study/+", "format": "breathzone", "tenant_id": tenant.id}]

    def written():
        assert stack.sql(WRITTEN, tenant.id)[0][0] >= MESSAGES or time.sleep(0.1)

    broker.start()
    try:
        with subscriber(stack, folder / "log", subscriptions) as running:
            running.wait_for("subscribed")
        broker.publish((f"study/{devices[n % 100]}", {"time": T0 + n, "pm25": 9.5}) for n in range(MESSAGES))
        with subscriber(stack, folder / "log", subscriptions) as running:
            running.wait_for("connected")
            process = psutil.Process(running.process.pid)
            started_s, before_s = time.perf_counter(), sum(process.cpu_times()[:2])
            eventually(written, 300)
            rate, cpu_s = MESSAGES / (time.perf_counter() - started_s), sum(process.cpu_times()[:2]) - before_s
            print(
                f"MQTT, {max_inflight} in flight: {rate:,.0f} messages/s, {1e6 * cpu_s / MESSAGES:.0f} µs of CPU each"
            )
    finally:
        broker.stop()


if __name__ == "__main__":
    service = nullcontext(Stack(Path(sys.argv[1]))) if sys.argv[1:] else running_stack()
    with tempfile.TemporaryDirectory() as scratch, service as stack:
        write_files(Path(scratch))
        time_imports(stack, Path(scratch))
        for max_inflight in (20, 1000):
            time_mqtt(stack, Path(scratch), max_inflight)
