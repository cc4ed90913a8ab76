from types import SimpleNamespace

import pytest

from breathzone.store.jobs.kinds import Recompute
from breathzone.store.jobs.runner import run_next
from tests.support.client import DAY, T0, Wearer, steady
from tests.support.stored import holding_device

LEFT_RUNNING = """
INSERT INTO jobs (id, tenant_id, kind, queue, parameters, status, progress, attempts, created_at, due_at)
VALUES (gen_random_uuid(), $1, $2, 'jobs', json_build_object('device_id', $3::text), 'running', 0, $4, now(), now())
RETURNING id
"""


def test_a_job_whose_lease_ended_runs_again_through_all_its_pages(stack, tenant, wearer):
    wearer.send(steady(T0, 20 * 1440, 10, step_s=600))
    stack.sql("DELETE FROM hours WHERE device_id = $1", wearer.device_id)
    (job,) = stack.sql(LEFT_RUNNING, tenant.id, "recompute", wearer.device_id, 1)
    tenant.finish(job)
    assert [wearer.window(T0 + day * DAY)["mean"] for day in range(1, 21)] == [10] * 20


def test_a_job_that_keeps_killing_its_worker_fails_visibly(stack, tenant, wearer):
    (job,) = stack.sql(LEFT_RUNNING, tenant.id, "recompute", wearer.device_id, 4)
    assert "worker stopped" in tenant.wait_for(job)["error"]


def test_a_job_that_raises_fails_without_showing_internals(stack, tenant):
    (job,) = stack.sql(LEFT_RUNNING, tenant.id, "recompute", "not a UUID", 0)
    ended = tenant.wait_for(job)
    assert (ended["status"], "UUID" in ended["error"]) == ("failed", False)


@pytest.mark.parametrize(
    "taken_over", ["attempts = attempts + 1", "parameters = parameters || '{\"start_minute\": 5}'"]
)
def test_a_worker_that_lost_its_claim_cannot_end_the_job(stack, tenant, with_database, taken_over):
    # A queue of its own, which no worker serves.
    (job,) = stack.sql(LEFT_RUNNING.replace("'jobs'", f"'{tenant.id}'"), tenant.id, "recompute", tenant.id, 0)

    async def overtaken(run, _work):
        async with run.backends.database.across_tenants() as connection:
            await connection.execute(f"UPDATE jobs SET {taken_over} WHERE id = $1", run.job_id)
        return {"by": "the first worker"}

    assert with_database(
        lambda database: run_next(SimpleNamespace(database=database, redis=None), tenant.id, {Recompute: overtaken})
    )
    left = stack.sql("DELETE FROM jobs WHERE id = $1 RETURNING status, result", job["id"])
    assert list(map(tuple, left)) == [("running", None)]


def test_a_job_that_waits_for_a_lock_gives_way_to_another_tenants(stack, tenant, wearer, outsider):
    leaver = Wearer(outsider)
    wearer.send(steady(T0, 1, 10))
    with holding_device(wearer):
        (blocked,) = stack.sql(LEFT_RUNNING, tenant.id, "recompute", wearer.device_id, 0)
        outsider.finish(outsider.delete(f"/users/{leaver.id}"), 60)
    tenant.finish(blocked)
