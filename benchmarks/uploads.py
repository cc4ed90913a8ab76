"""Acknowledged uploads beside InfluxDB, and the disk that they take."""

import time

from benchmarks import influx, population, usage, wrk
from breathzone.custody import housekeeping
from breathzone.kit.wakeups import Queue, celery_app
from tests.support.client import T0, Wearer, eventually

DEVICES = 500
_LARGEST = "SELECT relname, pg_relation_size(oid) FROM pg_class ORDER BY 2 DESC LIMIT 5"
_SIZE = """
SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
"""


def ours(stack, size, seconds, devices=DEVICES):
    """The fold runs meanwhile, on the same cores."""
    members = population.enrol(stack, devices)
    started = time.monotonic()
    load = wrk.run(stack.url, "uploads.lua", [m.device_key for m in members], "breathzone", size, T0, seconds=seconds)
    stack.settle(members[0].tenant_id, 600)
    folded_s = time.monotonic() - started
    stored = usage.stored_readings(stack, [members[0].tenant_id])
    assert stored >= load.succeeded * size, "Acknowledged readings are missing."
    return {"per_s": load.per_s, "folded_per_s": load.succeeded / folded_s, "readings": stored}


def theirs(size, seconds):
    with influx.running() as peer:
        load = wrk.run(peer.url, "uploads.lua", map(str, range(DEVICES)), "influx", size, T0, seconds=seconds)
        stored = peer.query("SELECT count(pm25) FROM air")[0]["series"][0]["values"][0][1]
    assert stored >= load.succeeded * size, "InfluxDB lost acknowledged readings."
    return {"influx_per_s": load.per_s}


def disk(stack, size, seconds, devices):
    """Count every table and index of a new database, after the vacuum and the housekeeping that would soon follow."""
    readings = ours(stack, size, seconds, devices)["readings"]

    def tidied():
        stack.sql("VACUUM")
        app.send_task(housekeeping.TASK, queue=Queue.JOBS.value)
        time.sleep(1)
        assert stack.sql("SELECT pg_total_relation_size('inbox')")[0][0] < 2**20

    with celery_app(stack.manifest["redis_url"]) as app:
        eventually(tidied)
    print(*map(tuple, stack.sql(_LARGEST)))
    return {"bytes_a_reading": float(stack.sql(_SIZE)[0][0]) / readings, "readings": readings}


def fold_delay(stack):
    """From sending one reading to a quiet service until its minute shows it."""
    wearer, delays = Wearer(stack.admin.new_tenant()), []
    for minute in range(T0, T0 + 1200, 60):

        def shown(minute=minute):
            assert wearer.minutes(minute, minute + 60)

        started = time.monotonic()
        wearer.device.post("/readings", {"time": minute, "pm25": 5})
        eventually(shown)
        delays.append(time.monotonic() - started)
    return {"slowest_s": max(delays)}
