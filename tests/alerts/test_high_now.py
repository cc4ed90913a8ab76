from concurrent.futures import ThreadPoolExecutor

from tests.support.client import DAY, HOUR, Wearer, iso, steady


def high(wearer):
    return wearer.get("alerts", kind="high_now")["items"]


def test_an_episode_opens_escalates_and_clears(wearer, ago):
    wearer.send(steady(ago(40), 10, 8) + steady(ago(30), 10, 50))
    [opened] = high(wearer)
    assert (opened["opened_at"], opened["closed_at"]) == (iso(ago(30)), None)
    assert (opened["level"], opened["peak"], opened["threshold"]) == (1, 50, 35)

    wearer.send(steady(ago(20), 5, 150) + steady(ago(15), 5, 30))
    assert high(wearer) == [opened | {"level": 2, "peak": 150}]

    wearer.send(steady(ago(10), 11, 8))
    assert high(wearer) == [opened | {"level": 2, "peak": 150, "closed_at": iso(ago(10)), "outcome": "cleared"}]


def test_an_hour_around_the_threshold_and_a_rise_are_one_episode(wearer, ago):
    wearer.send([{"time": ago(minutes), "pm25": 34 + minutes % 2 * 2} for minutes in range(60, 0, -1)])
    [wavering] = wearer.get("alerts")["items"]
    assert (wavering["kind"], wavering["level"]) == ("high_now", 1)
    wearer.send(steady(ago(0), 5, 150))
    assert high(wearer) == [wavering | {"level": 2, "peak": 150}]


def test_minutes_that_arrive_newest_first_extend_the_episode_backwards(wearer, ago):
    wearer.send(steady(ago(20), 21, 60))
    wearer.send(steady(ago(45), 5, 10) + steady(ago(40), 20, 120))
    [alert] = high(wearer)
    assert (alert["opened_at"], alert["level"], alert["peak"]) == (iso(ago(40)), 2, 120)


def test_splitting_repetition_and_concurrency_change_nothing(tenant, ago):
    parts = [steady(ago(55), 15, 90), steady(ago(40), 20, 5), steady(ago(20), 21, 60)]
    in_order, at_once = Wearer(tenant), Wearer(tenant)
    for part in parts:
        in_order.send(part)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(at_once.send, [[reading for part in parts for reading in part]] * 6))
    expected = [(iso(ago(20)), None, 60), (iso(ago(55)), iso(ago(40)), 90)]
    for wearer in (in_order, at_once):
        found = [(alert["opened_at"], alert["closed_at"], alert["peak"]) for alert in high(wearer)]
        assert found == expected


def test_a_backlog_raises_nothing(wearer, ago):
    wearer.send(steady(ago(0) - DAY, 120, 70) + steady(ago(0) - 2 * HOUR, 30, 200))
    assert wearer.get("alerts")["items"] == []
    wearer.send(steady(ago(90), 91, 5))
    assert wearer.get("alerts")["items"] == []
    assert wearer.window(ago(0))["peak"] == 200


def test_a_peak_follows_its_minute_as_that_fills(wearer, ago):
    wearer.send([*steady(ago(5), 5, 50), {"time": ago(0), "pm25": 90}])
    assert high(wearer)[0]["peak"] == 90
    wearer.send([{"time": ago(0) + 5, "pm25": 30}])
    assert high(wearer)[0]["peak"] == 60


def test_a_slow_device_warns_with_its_first_high_reading(tenant, ago):
    wearer = Wearer(tenant, interval_s=600)
    wearer.send([{"time": ago(10), "pm25": 5}, {"time": ago(0), "pm25": 80}])
    assert [alert["opened_at"] for alert in high(wearer)] == [iso(ago(0))]


def test_lists_follow_each_wearers_level_and_stay_with_their_owner(tenant, outsider, ago):
    wearers = [Wearer(tenant, {"alert_pm25": level}) for level in (10, 15, 35)]
    for wearer in wearers:
        wearer.send(steady(ago(5), 6, 20))
    first = tenant.get("/alerts", open=True, limit=1)
    second = tenant.get("/alerts", open=True, cursor=first["next"])
    assert [alert["user_id"] for alert in first["items"] + second["items"]] == [wearers[1].id, wearers[0].id]
    assert tenant.get("/alerts", open=False)["items"] == outsider.get("/alerts")["items"] == []
    phone = wearers[0].phone()
    assert phone.get(f"/users/{wearers[0].id}/alerts")["items"] == second["items"]
    for stranger in (phone, outsider):
        assert stranger.call("GET", f"/users/{wearers[1].id}/alerts").status_code == 404


def test_a_quiet_minute_writes_nothing(stack, tenant, ago):
    wearers = {Wearer(tenant): 10, Wearer(tenant): 80}
    versions = """
        SELECT xmin::text FROM alerts WHERE tenant_id = $1 UNION ALL
        SELECT xmin::text FROM limit_checks WHERE tenant_id = $1 ORDER BY 1
    """
    for wearer, pm25 in wearers.items():
        wearer.send(steady(ago(1440), 1440, pm25))
    before = stack.sql(versions, tenant.id)
    for wearer, pm25 in wearers.items():
        wearer.send(steady(ago(0), 2, pm25))
    assert len(before) == 5
    assert stack.sql(versions, tenant.id) == before
