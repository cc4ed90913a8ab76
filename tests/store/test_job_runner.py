from tests.support.client import DAY, T0, steady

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
