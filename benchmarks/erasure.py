"""Recompute, delete and erase a month of one wearer, and expire and erase a study of 200. `scale` multiplies both."""

import time
from contextlib import contextmanager

from benchmarks import population, usage
from benchmarks.exports import add_raw_readings
from breathzone.custody import housekeeping
from breathzone.kit.wakeups import Queue, celery_app
from tests.support.client import Client, eventually, iso

DAYS = 30
WEARERS = 200


def measure(stack, scale):
    figures = {}

    @contextmanager
    def timed(name):
        before, started = sum(usage.cpu_seconds(stack).values()), time.monotonic()
        yield
        figures[f"{name}_s"] = time.monotonic() - started
        figures[f"{name}_cpu_s"] = sum(usage.cpu_seconds(stack).values()) - before

    erased, cut = members = population.enrol(stack, 2)
    tenant = Client(stack, erased.tenant_key)
    figures["readings_a_wearer"] = add_raw_readings(stack, members, DAYS * scale) / len(members)
    for member in members:
        with timed("recompute"):
            tenant.finish(
                tenant.post(f"/devices/{member.device_id}/calibrations", {"calibration": "kappa"})["job"], 600
            )
    with timed("delete_readings"):
        tenant.finish(tenant.delete(f"/devices/{cut.device_id}/readings", start=iso(0), end=iso(time.time())))
    with timed("erase_user"):
        tenant.finish(tenant.delete(f"/users/{erased.user_id}"))
    assert usage.stored_readings(stack, [erased.tenant_id]) == 0

    members = population.enrol(stack, WEARERS * scale, history_hours=48)
    tenant, tenant_id = Client(stack, members[0].tenant_key), members[0].tenant_id
    readings = add_raw_readings(stack, members, 2)

    def queued():
        jobs = tenant.get("/jobs")["items"]
        assert jobs
        return jobs[0]

    with timed("expire_a_day"), celery_app(stack.manifest["redis_url"]) as app:
        tenant.patch("/tenant", {"raw_retention_days": 1})
        app.send_task(housekeeping.TASK, queue=Queue.JOBS.value)
        tenant.finish(eventually(queued), 600)
    assert 0.45 < usage.stored_readings(stack, [tenant_id]) / readings <= 0.5
    with timed("erase_tenant"):
        stack.admin.finish(stack.admin.delete(f"/admin/tenants/{tenant_id}"), 600)
    assert usage.stored_readings(stack, [tenant_id]) == 0
    return figures
