"""Parts are killed during uploads. `Traffic` then checks that each acknowledged reading is counted once."""

import signal

import pytest

from breathzone.store.jobs.runner import LEASE_S
from tests.faults.parts import family_of, kill, send
from tests.faults.traffic import Traffic
from tests.support.client import T0, eventually, steady
from tests.support.stored import blocked_sessions, holding, holding_device


@pytest.mark.parametrize("name", ["api", "fold", "postgres", "redis", "models", "scheduler"])
def test_a_killed_part_loses_nothing(stack, name):
    with Traffic(stack) as traffic:
        traffic.wait_for_uploads()
        kill(stack, name)
        traffic.wait_for_uploads()


def test_killing_everything_at_once_loses_nothing(stack):
    with Traffic(stack) as traffic:
        traffic.wait_for_uploads()
        kill(stack, *stack.manifest["parts"])
        traffic.wait_for_uploads()


def test_wiping_redis_loses_nothing_and_the_sweeps_go_on(stack, wearer):
    with Traffic(stack) as traffic:
        for _ in range(3):
            traffic.wait_for_uploads()
            stack.redis.flushall()
    with holding_device(wearer):
        wearer.device.post("/readings", steady(T0, 1, 5))
        stack.redis.flushall()
    stack.settle(wearer.tenant.id)


def test_a_fold_that_is_killed_halfway_is_done_again(stack):
    with Traffic(stack) as traffic:
        # A fold locks the wearers last, when it has written everything else.
        with holding(stack, "SELECT FROM users WHERE tenant_id = $1 FOR NO KEY UPDATE", traffic.tenant.id):
            blocked_sessions(stack)
            send(family_of(stack, "fold")[1:], signal.SIGKILL)
        traffic.wait_for_uploads()


def test_a_job_whose_worker_is_killed_runs_again(stack, tenant, wearer):
    wearer.send(steady(T0, 60, 10))
    with holding(stack, "SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE", wearer.id):
        tenant.post(f"/devices/{wearer.device_id}/calibrations", {"calibration": "epa"})
        blocked_sessions(stack)
        (job,) = tenant.get("/jobs")["items"]
        assert job["status"] == "running"
        send(family_of(stack, "jobs")[1:], signal.SIGKILL)
    # Spares the test most of the wait for the lease to end.
    stack.sql(f"UPDATE jobs SET due_at = due_at - interval '{LEASE_S - 2} s' WHERE id = $1", job["id"])
    tenant.finish(job)
    assert stack.sql("SELECT attempts FROM jobs WHERE id = $1", job["id"])[0]["attempts"] == 2

    def calibrated():
        assert wearer.window(T0 + 3600)["mean"] != 10

    eventually(calibrated)
