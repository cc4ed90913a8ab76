from breathzone.alerts.sweep import sweep_episodes
from breathzone.kit.times import now_minute
from tests.support.client import DAY, Wearer, iso, steady


def sweep_silence(database):
    return sweep_episodes(database, now_minute())


def last_heard(wearer, hours_ago):
    query = "UPDATE device_states SET last_upload_at = now() - $2 * interval '1 hour' WHERE device_id = $1"
    wearer.tenant.stack.sql(query, wearer.device_id, hours_ago)


def summary(wearer):
    return [(alert["kind"], alert["outcome"]) for alert in wearer.get("alerts")["items"]]


def test_a_day_of_silence_is_one_episode_and_a_night_is_none(with_database, tenant, ago):
    silent, sleeping, unused = Wearer(tenant), Wearer(tenant), Wearer(tenant)
    last_heard(silent, 25)
    last_heard(sleeping, 16)
    with_database(sweep_silence)
    with_database(sweep_silence)
    [alert] = tenant.get("/alerts")["items"]
    assert (alert["user_id"], alert["kind"], alert["device_id"]) == (silent.id, "device_silent", silent.device_id)
    assert summary(unused) == []
    silent.send(steady(ago(0), 1, 5))
    assert summary(silent) == [("device_silent", "cleared")]


def test_a_backlog_ends_the_silence_too(with_database, wearer, ago):
    last_heard(wearer, 25)
    with_database(sweep_silence)
    wearer.send(steady(ago(600), 5, 5))
    with_database(sweep_silence)
    assert summary(wearer) == [("device_silent", "cleared")]


def import_history(wearer, start):
    rows = "".join(f"{iso(start + 60 * minute)},{5 + minute}\n" for minute in range(10))
    wearer.tenant.post(f"/devices/{wearer.device_id}/imports", f"time,pm25\n{rows}".encode())
    wearer.tenant.stack.settle(wearer.tenant.id)


def test_a_finished_studys_devices_are_not_silent_a_day_after_its_import(with_database, wearer, ago):
    import_history(wearer, ago(0) - 30 * DAY)
    last_heard(wearer, 25)
    with_database(sweep_silence)
    assert summary(wearer) == []


def test_importing_history_does_not_end_a_silence(with_database, wearer, ago):
    wearer.send(steady(ago(0) - 2 * DAY, 5, 5))
    last_heard(wearer, 47)
    with_database(sweep_silence)
    import_history(wearer, ago(0) - 30 * DAY)
    with_database(sweep_silence)
    assert summary(wearer) == [("device_silent", None)]


def test_handing_the_device_on_ends_its_silence_and_its_high_air(with_database, wearer, ago):
    wearer.send(steady(ago(9), 5, 80))
    last_heard(wearer, 25)
    with_database(sweep_silence)
    assert summary(wearer) == [("device_silent", None), ("high_now", None)]

    tenant = wearer.tenant
    successor = tenant.post("/users", {"name": "Next"})["id"]
    tenant.post(f"/devices/{wearer.device_id}/assignments", {"user_id": successor, "start": iso(ago(1))})
    with_database(sweep_silence)
    assert summary(wearer) == [("device_silent", "unassigned"), ("high_now", "unassigned")]
    assert tenant.get("/alerts", open=True)["items"] == []
