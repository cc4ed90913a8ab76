from tests.support.client import Wearer, iso, steady

HOURLY = {"limits": [{"hours": 1, "pm25": 20}]}


def episodes(wearer):
    alerts = [alert for alert in wearer.get("alerts")["items"] if alert["kind"] != "forecast_high"]
    return sorted((alert["kind"], alert["outcome"] or "open", alert["peak"]) for alert in alerts)


def delete(wearer, start, end):
    wearer.tenant.finish(wearer.tenant.delete(f"/devices/{wearer.device_id}/readings", start=iso(start), end=iso(end)))


def test_undoing_an_upload_withdraws_its_alerts_and_a_corrected_one_opens_its_own(tenant, ago):
    wearer = Wearer(tenant, HOURLY)
    wearer.send(steady(ago(30), 30, 900))
    delete(wearer, ago(30), ago(0))
    withdrawn = [("high_now", "withdrawn", None), ("limit_exceeded", "withdrawn", None)]
    assert episodes(wearer) == withdrawn
    wearer.send(steady(ago(30), 30, 90))
    assert episodes(wearer) == sorted([*withdrawn, ("high_now", "open", 90), ("limit_exceeded", "open", 90)])


def test_alerts_stand_while_high_readings_are_left(tenant, ago):
    wearer = Wearer(tenant, HOURLY)
    wearer.send(steady(ago(30), 30, 90))
    delete(wearer, ago(30), ago(20))
    tenant.post(f"/devices/{wearer.device_id}/assignments", {"user_id": Wearer(tenant).id, "start": iso(ago(2))})
    assert [outcome for _, outcome, _ in episodes(wearer) if outcome in ("withdrawn", "cleared")] == []
    assert len(episodes(wearer)) == 2


def test_a_backdated_handover_takes_the_alert_from_the_wrong_person(tenant, wearer, ago):
    wearer.send(steady(ago(90), 60, 5) + steady(ago(30), 30, 90))
    tenant.post(f"/devices/{wearer.device_id}/assignments", {"user_id": Wearer(tenant).id, "start": iso(ago(30))})
    assert episodes(wearer) == [("high_now", "withdrawn", None)]


def test_a_handover_typed_days_late_moves_closed_episodes_to_the_right_person(tenant, wearer, ago):
    other = Wearer(tenant)
    wearer.send(
        [each for day in (3, 2) for each in steady(ago(day * 1440), 20, 90) + steady(ago(day * 1440 - 20), 20, 5)]
    )
    tenant.post(f"/devices/{wearer.device_id}/assignments", {"user_id": other.id, "start": iso(ago(3000))})
    assert episodes(wearer) == [("high_now", "cleared", 90), ("high_now", "withdrawn", None)]
    assert episodes(other) == [("high_now", "cleared", 90)]


def test_excluding_its_peak_amends_an_episode_and_undoing_that_restores_it(tenant, wearer, ago):
    wearer.send(steady(ago(900), 200, 40) + steady(ago(700), 3, 400) + steady(ago(697), 20, 5))
    [before] = wearer.get("alerts")["items"]
    stretch = {"user_id": wearer.id, "start": iso(ago(700)), "end": iso(ago(697)), "reason": "Dropped in dust"}
    exclusion = tenant.post("/exclusions", stretch)
    assert wearer.get("alerts")["items"] == [before | {"level": 1, "peak": 40}]
    tenant.delete(f"/exclusions/{exclusion['id']}")
    assert wearer.get("alerts")["items"] == [before]
    assert (before["level"], before["peak"]) == (3, 400)


def test_undoing_an_exclusion_reopens_the_episode_that_it_ended(tenant, wearer, ago):
    wearer.send(steady(ago(120), 120, 50))
    [before] = wearer.get("alerts", kind="high_now")["items"]
    for minutes, outcome in [(90, "no_data"), (120, "withdrawn")]:
        stretch = {"user_id": wearer.id, "start": iso(ago(minutes)), "end": iso(ago(0)), "reason": "Not worn"}
        exclusion = tenant.post("/exclusions", stretch)
        assert [ending for _, ending, _ in episodes(wearer)] == [outcome]
        tenant.delete(f"/exclusions/{exclusion['id']}")
        [again] = wearer.get("alerts", kind="high_now", open=True)["items"]
        assert again | {"id": before["id"]} == before
        assert (again["id"] == before["id"]) == (outcome == "no_data")


def test_deleting_a_faulty_device_withdraws_its_alerts(tenant, wearer, ago):
    wearer.send(steady(ago(30), 30, 900))
    tenant.finish(tenant.delete(f"/devices/{wearer.device_id}", delete_history=True))
    assert episodes(wearer) == [("high_now", "withdrawn", None), ("limit_exceeded", "withdrawn", None)]
