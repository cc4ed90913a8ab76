import numpy as np

from breathzone.alerts.limit_exceeded import due_rows
from breathzone.alerts.recent import Recent
from breathzone.alerts.standing import WEARER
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


def test_a_backlog_counts_from_the_next_live_upload(wearer, ago):
    wearer.send(steady(ago(10), 10, 5))
    wearer.send(steady(ago(400), 200, 150))
    assert episodes(wearer) == []
    wearer.send(steady(ago(0), 1, 5))
    assert episodes(wearer) == [(8, 40, "open")]


def test_a_corrected_handover_counts_from_the_next_upload(wearer, ago):
    tenant = wearer.tenant
    spare = tenant.post("/devices", {"name": "Spare"})
    tenant.using(spare["key"]).post("/readings", steady(ago(400), 200, 150))
    wearer.send(steady(ago(10), 10, 5))
    tenant.post(f"/devices/{spare['id']}/assignments", {"user_id": wearer.id, "start": iso(ago(400))})
    wearer.send(steady(ago(0), 1, 5))
    assert episodes(wearer) == [(8, 40, "open")]


def test_a_new_calibration_counts_from_the_next_upload(tenant, ago):
    wearer = Wearer(tenant, HOURLY, calibration="epa")
    wearer.send(steady(ago(60), 60, 25, rh=50))
    assert episodes(wearer) == []
    tenant.finish(tenant.post(f"/devices/{wearer.device_id}/calibrations", {"calibration": "none"})["job"])
    wearer.send(steady(ago(0), 1, 25, rh=50))
    assert episodes(wearer) == [(1, 20, "open")]


def test_a_fleet_that_is_due_at_once_takes_turns_from_the_highest_dose_down():
    count = 2000
    wearers = np.zeros(count, WEARER)
    wearers["limits_hash"] = 7
    means = np.repeat(np.arange(count, dtype=np.float32)[:, None], 100, axis=1)
    first_changed = np.full(count, 99)
    first_changed[3] = 0
    recent = Recent(None, 99, 0, means, np.full(count, 100), first_changed, wearers, None)
    assert due_rows(recent, count) == [3, *range(1999, 1899, -1)]
