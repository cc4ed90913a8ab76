import json
import time
from uuid import uuid4

from breathzone.custody import housekeeping
from breathzone.custody.erasure.purging import PAGE_ROWS
from breathzone.kit.wakeups import Queue, celery_app
from tests.support.client import DAY, HOUR, Wearer, eventually, steady, this_minute, unix
from tests.support.stored import raw_readings

_ADD_BACKLOG = """
INSERT INTO inbox (tenant_id, device_id, rows, retry_at)
SELECT md5('')::uuid, md5('')::uuid, '', 'infinity' FROM generate_series(1, 20000)
"""
_ADD_JOB = """
INSERT INTO jobs (id, tenant_id, kind, queue, parameters, status, progress, attempts, created_at, due_at, finished_at)
SELECT gen_random_uuid(), $1, $2, 'jobs', $3, $4, 0, 0, ended, ended, ended
FROM (SELECT now() - $5::text::interval AS ended) AS times RETURNING id
"""


def keep_house(stack):
    """Run it on the worker twice, and wait until the first run has ended and the second has begun."""
    for _ in range(2):
        ((orphan,),) = stack.sql(
            "INSERT INTO inbox (tenant_id, device_id, rows) VALUES ($1, $1, '') RETURNING tenant_id", uuid4()
        )
        with celery_app(stack.manifest["redis_url"]) as app:
            app.send_task(housekeeping.TASK, queue=Queue.JOBS.value)
        stack.settle(orphan)


def test_an_empty_inbox_gives_back_the_disk_of_a_backlog(stack):
    stack.sql(_ADD_BACKLOG)
    stack.sql("DELETE FROM inbox WHERE retry_at = 'infinity'")

    def given_back():
        stack.sql("VACUUM inbox")
        with celery_app(stack.manifest["redis_url"]) as app:
            app.send_task(housekeeping.TASK, queue=Queue.JOBS.value)
        time.sleep(0.3)
        assert stack.sql("SELECT pg_total_relation_size('inbox')")[0][0] < 2**17

    eventually(given_back)


def jobs_of(tenant, kind):
    return [job for job in tenant.get("/jobs")["items"] if job["kind"] == kind]


def test_raw_readings_expire_only_where_a_tenant_says_so_and_minutes_stay(stack, tenant, outsider):
    now = this_minute()
    live, silent, bystander = Wearer(tenant), Wearer(tenant), Wearer(outsider)
    old, recent = steady(now - 10 * DAY, 30, 7), steady(now - 7 * DAY + HOUR, 2, 8)
    for wearer in (silent, bystander):
        wearer.device.post("/readings", old)
    live.send([{"time": now - 11 * DAY - 600 * block, "pm25": 5} for block in range(PAGE_ROWS)] + old + recent)

    tenant.patch("/tenant", {"raw_retention_days": 7})
    keep_house(stack)
    (job,) = jobs_of(tenant, "expire_readings")
    tenant.finish(job)
    assert list(raw_readings(tenant, live.device_id)) == [reading["time"] * 1000 for reading in recent]
    assert raw_readings(tenant, silent.device_id) == {}
    assert len(raw_readings(outsider, bystander.device_id)) == 30
    assert len(silent.minutes(now - 10 * DAY, now - 9 * DAY)) == 30

    for _ in range(2):
        silent.send([{"time": now - 10 * DAY + 5, "pm25": 1}, {"time": now - 10 * DAY + 31 * 60, "pm25": 3}])
    minutes = silent.minutes(now - 10 * DAY, now - 9 * DAY)
    assert (minutes[now - 10 * DAY], minutes[now - 10 * DAY + 31 * 60]) == (7, 3)
    (fault,) = tenant.get(f"/devices/{silent.device_id}/health")["faults"]
    assert (fault["code"], fault["readings"]) == ("expired", 2)

    silent.send(recent)
    keep_house(stack)
    assert len(jobs_of(tenant, "expire_readings")) == 1
    tenant.patch("/tenant", {"raw_retention_days": 6})
    keep_house(stack)
    tenant.finish(jobs_of(tenant, "expire_readings")[0])
    assert raw_readings(tenant, silent.device_id) == {}


def test_tuning_is_queued_once_a_day(stack, tenant, outsider):
    stack.sql("UPDATE tenants SET created_at = now() - interval '2 days' WHERE id = ANY($1)", [tenant.id, outsider.id])
    stack.sql(_ADD_JOB, tenant.id, "tune_tenant", "{}", "succeeded", "25 hours")
    stack.sql(_ADD_JOB, outsider.id, "tune_tenant", "{}", "succeeded", "23 hours")
    keep_house(stack)
    keep_house(stack)
    assert (len(jobs_of(tenant, "tune_tenant")), len(jobs_of(outsider, "tune_tenant"))) == (2, 1)


def test_old_jobs_go_and_a_failed_erasure_is_tried_again(stack, tenant):
    work = json.dumps({"user_id": str(uuid4()), "span_ids": []})
    ((erasure,),) = stack.sql(_ADD_JOB, tenant.id, "erase_user", work, "failed", "40 days")
    ((recent,),) = stack.sql(_ADD_JOB, tenant.id, "recompute", "{}", "failed", "29 days")
    stack.sql(_ADD_JOB, tenant.id, "recompute", "{}", "succeeded", "31 days")
    keep_house(stack)
    assert tenant.finish({"id": erasure}) == {"erased": True}
    assert {job["id"] for job in tenant.get("/jobs")["items"]} == {str(erasure), str(recent)}


def test_an_emptied_month_gives_back_its_disk_and_still_takes_readings(stack, wearer):
    start, size = unix("2011-02-01T00:00:00Z"), "SELECT pg_total_relation_size('chunks_2011_02')"
    wearer.send([{"time": start + 600 * block, "pm25": 5} for block in range(4000)])
    wearer.tenant.delete(f"/devices/{wearer.device_id}/readings", start="2011-01-01T00:00Z", end="2012-01-01T00:00Z")

    def released():
        stack.sql("VACUUM chunks_2011_02")
        keep_house(stack)
        assert stack.sql(size)[0][0] <= 2**15

    eventually(released)
    wearer.send(steady(start, 20, 5))
    assert len(raw_readings(wearer.tenant, wearer.device_id)) == 20
