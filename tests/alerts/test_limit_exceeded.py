from breathzone.alerts.sweep import sweep_episodes
from tests.support.client import Wearer, iso, steady

HOURLY = {"alert_pm25": 5000, "limits": [{"hours": 1, "pm25": 20}]}


def episodes(wearer):
    alerts = wearer.get("alerts", kind="limit_exceeded")["items"]
    return sorted((alert["window_hours"], alert["threshold"], alert["outcome"] or "open") for alert in alerts)


def test_each_exceeded_limit_has_one_episode(wearer, ago):
    wearer.send(steady(ago(1440), 960, 20) + steady(ago(480), 479, 45))
    wearer.send(steady(ago(1), 3, 45))
    assert episodes(wearer) == [(8, 40, "open"), (24, 25, "open")]


def test_live_minutes_use_up_the_headroom_and_later_clear_it(tenant, ago):
    wearer = Wearer(tenant, HOURLY)
    wearer.send(steady(ago(85), 60, 15))
    assert episodes(wearer) == []
    wearer.send(steady(ago(25), 5, 150))
    assert episodes(wearer) == [(1, 20, "open")]
    assert wearer.window(ago(20), hours=1)["status"] == "exceeded"
    wearer.send(steady(ago(20), 20, 0))
    assert episodes(wearer) == [(1, 20, "open")]
    wearer.send(steady(ago(0), 5, 0))
    assert episodes(wearer) == [(1, 20, "open")]
    wearer.send(steady(ago(55) + 30, 30, 0))
    assert episodes(wearer) == [(1, 20, "cleared")]


def test_a_changed_limit_counts_from_the_next_upload(wearer, ago):
    wearer.send(steady(ago(1440), 1440, 18))
    wearer.tenant.patch("/tenant", {"limits": "who"})
    wearer.send(steady(ago(0), 1, 18))
    assert episodes(wearer) == [(24, 15, "open")]
    wearer.tenant.patch(f"/users/{wearer.id}", {"limits": "us"})
    wearer.send(steady(ago(-1), 1, 18))
    assert episodes(wearer) == [(24, 15, "limit_removed")]


def test_a_backlog_counts_at_once_from_the_minute_that_passed_the_limit(wearer, ago):
    wearer.send(steady(ago(400), 200, 150))
    [alert] = wearer.get("alerts", kind="limit_exceeded")["items"]
    # 129 minutes at 150 are the first to pass 480 at 40.
    assert (alert["window_hours"], alert["opened_at"], alert["closed_at"]) == (8, iso(ago(400 - 128)), None)


def test_an_episode_outlasts_the_readings_until_its_dose_rolls_out(with_database, tenant, ago):
    wearer = Wearer(tenant, {"alert_pm25": 5000, "limits": [{"hours": 24, "pm25": 25}]})
    wearer.send(steady(ago(1430), 40, 1200))
    with_database(lambda database: sweep_episodes(database, ago(-15) // 60))
    assert episodes(wearer) == [(24, 25, "open")]
    with_database(lambda database: sweep_episodes(database, ago(-25) // 60))
    [alert] = wearer.get("alerts")["items"]
    assert (alert["outcome"], alert["closed_at"]) == ("no_data", iso(ago(-19)))


def test_a_corrected_handover_counts_at_once(wearer, ago):
    tenant = wearer.tenant
    spare = tenant.post("/devices", {"name": "Spare"})
    tenant.using(spare["key"]).post("/readings", steady(ago(400), 200, 150))
    wearer.send(steady(ago(10), 10, 5))
    tenant.post(f"/devices/{spare['id']}/assignments", {"user_id": wearer.id, "start": iso(ago(400))})
    assert episodes(wearer) == [(8, 40, "open")]


def test_a_new_calibration_counts_at_once(tenant, ago):
    wearer = Wearer(tenant, HOURLY, calibration="epa")
    wearer.send(steady(ago(60), 60, 25, rh=50))
    assert episodes(wearer) == []
    tenant.finish(tenant.post(f"/devices/{wearer.device_id}/calibrations", {"calibration": "none"})["job"])
    assert episodes(wearer) == [(1, 20, "open")]
