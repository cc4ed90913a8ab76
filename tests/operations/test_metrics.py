from breathzone.overviews import monitoring
from tests.operations.replicas import api_replica
from tests.support.client import T0, Wearer, eventually, steady
from tests.support.metrics import scrape
from tests.support.receiver import Receiver
from tests.support.stored import holding_device

UPLOADS = ("breathzone_request_seconds_count", "upload_readings", "202")


def test_the_backlog_shows_its_size_and_age(stack, admin, wearer):
    with holding_device(wearer):
        for minute in range(3):
            wearer.device.post("/readings", steady(T0 + 60 * minute, 1, 5))
        stack.sql("UPDATE inbox SET received_at = now() - interval '1 hour' WHERE device_id = $1", wearer.device_id)
        held = scrape(admin)
    stack.settle(wearer.tenant.id)
    assert held["breathzone_backlog_uploads"] >= 3
    assert 3600 <= held["breathzone_backlog_age_seconds"] < 3700
    assert scrape(admin)["breathzone_backlog_age_seconds"] < 3600


def test_a_backlog_too_long_to_count_is_estimated(stack, wearer, with_database, monkeypatch):
    async def backlog(database):
        async with database.across_tenants() as connection:
            gauges = await monitoring.waiting_work(connection)
        return next(gauge for gauge in gauges if gauge.name == "breathzone_backlog_uploads").samples[0].value

    monkeypatch.setattr(monitoring, "MAX_COUNTED", 5)
    with holding_device(wearer):
        wearer.device.post("/readings", steady(T0, 1, 5))
        stack.sql(
            "INSERT INTO inbox (tenant_id, device_id, rows) "
            "SELECT tenant_id, device_id, rows FROM inbox, generate_series(1, 999) WHERE device_id = $1",
            wearer.device_id,
        )
        stack.sql("ANALYZE inbox")
        assert with_database(backlog) > 500


def test_failed_jobs_and_pending_deliveries_are_counted(stack, admin, tenant, wearer):
    failed = scrape(admin)["breathzone_jobs", "failed"]
    assert tenant.wait_for(tenant.post("/admin/retrain", {"user_id": wearer.id}))["status"] == "failed"
    with Receiver() as endpoint:
        endpoint.answering.clear()
        webhook = tenant.post("/webhooks", {"url": endpoint.url})
        tenant.post(f"/webhooks/{webhook['id']}/ping")
        after = scrape(admin)
    assert after["breathzone_jobs", "failed"] > failed
    assert after["breathzone_pending_deliveries"] >= 1


def test_any_process_of_a_replica_gives_the_totals_of_all(stack):
    with api_replica(stack, "--workers=2") as replica:
        wearer = Wearer(replica.admin.new_tenant())
        uploads, processes = 0, set()

        def upload():
            nonlocal uploads
            uploads += 1
            answer = wearer.device.call("POST", "/readings", {"pm25": 5})
            processes.add(answer.headers["x-request-id"].partition("-")[0])
            assert len(processes) == 2

        eventually(upload, 120)
        assert {scrape(replica.admin)[UPLOADS] for _ in range(4)} == {uploads}
