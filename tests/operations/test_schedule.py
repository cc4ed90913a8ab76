from importlib import import_module

from celery.beat import Scheduler

from tests.support.client import eventually

SILENT_SINCE = "UPDATE device_states SET last_upload_at = now() - interval '2 days' WHERE device_id = $1"


def test_the_scheduled_sweep_reaches_a_worker_and_finds_a_silent_device(stack, wearer, with_database):
    stack.sql(SILENT_SINCE, wearer.device_id)
    scheduler = Scheduler(import_module("breathzone_workers.aggregation").app)
    scheduler.apply_async(scheduler.schedule["alerts.sweep"], producer=scheduler.producer)

    def found():
        assert [alert["kind"] for alert in wearer.get("alerts")["items"]] == ["device_silent"]

    eventually(found, 20)
