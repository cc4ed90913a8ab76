import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from breathzone.alerts.sweep import sweep_episodes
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


def test_a_shift_that_ends_in_high_air_does_not_silence_the_next(wearer, ago):
    wearer.send(steady(ago(0) - DAY - HOUR, 60, 70))
    wearer.send(steady(ago(21), 21, 95))
    assert [(alert["opened_at"], alert["closed_at"], alert["outcome"], alert["late"]) for alert in high(wearer)] == [
        (iso(ago(21)), None, None, False),
        (iso(ago(0) - DAY - HOUR), iso(ago(1) - DAY), "no_data", True),
    ]


def test_a_clock_that_is_35_minutes_slow_still_warns(wearer, ago):
    wearer.send(steady(ago(45), 10, 80))
    assert [(alert["closed_at"], alert["late"]) for alert in high(wearer)] == [(None, False)]


def test_an_hour_without_readings_ends_an_episode_and_its_missing_readings_continue_it(with_database, wearer, ago):
    wearer.send(steady(ago(50), 10, 80))
    [opened] = high(wearer)
    with_database(lambda database: sweep_episodes(database, ago(-20) // 60))
    assert high(wearer) == [opened | {"closed_at": iso(ago(41)), "outcome": "no_data"}]
    wearer.send(steady(ago(40), 40, 80))
    assert high(wearer) == [opened]


def test_a_new_level_ends_an_episode_as_it_was_and_judges_only_later_readings(wearer, ago):
    wearer.send(steady(ago(50), 20, 50) + steady(ago(30), 1, 95) + steady(ago(29), 19, 50))
    [before] = high(wearer)
    wearer.tenant.patch(f"/users/{wearer.id}", {"alert_pm25": 100})
    [ended] = high(wearer)
    assert ended == before | {"closed_at": ended["closed_at"], "outcome": "level_changed"}
    assert ended["closed_at"] >= iso(ago(0))

    wearer.send(steady(ago(300), 10, 60) + steady(ago(290), 10, 5))
    wearer.send(steady(ago(10), 5, 60) + steady(ago(5), 5, 150))
    found = [(alert["opened_at"], alert["threshold"], alert["peak"]) for alert in high(wearer)]
    assert found == [(iso(ago(5)), 100, 150), (iso(ago(50)), 35, 95), (iso(ago(300)), 35, 60)]


def test_an_episode_goes_on_under_a_new_level_that_is_still_passed(wearer, ago):
    wearer.send(steady(ago(300), 1, 900) + steady(ago(299), 287, 400))
    [before] = high(wearer)
    for level in (30, 25):
        wearer.phone().patch(f"/users/{wearer.id}", {"alert_pm25": level})
        assert high(wearer) == [before | {"threshold": level}]
        assert before["id"] in [alert["id"] for alert in wearer.get("summary")["alerts"]]
    wearer.send(steady(ago(12), 2, 28) + steady(ago(10), 10, 5))
    assert high(wearer) == [before | {"threshold": 25, "closed_at": iso(ago(10)), "outcome": "cleared"}]
    assert (before["opened_at"], before["peak"]) == (iso(ago(300)), 900)


def test_an_episode_that_outlasts_a_raised_level_still_ends_at_its_last_reading(with_database, wearer, ago):
    wearer.send(steady(ago(50), 10, 95))
    [before] = high(wearer)
    wearer.tenant.patch("/tenant", {"alert_pm25": 50})
    assert high(wearer) == [before | {"threshold": 50}]
    with_database(lambda database: sweep_episodes(database, ago(-25) // 60))
    assert high(wearer) == [before | {"threshold": 50, "closed_at": iso(ago(41)), "outcome": "no_data"}]


@pytest.mark.parametrize(("old", "new", "expected"), [(35, 100, [(35, 80, "cleared")]), (100, 35, [])])
def test_a_badge_docked_after_a_change_is_judged_by_the_level_of_its_time(tenant, ago, old, new, expected):
    wearer = Wearer(tenant, {"alert_pm25": old})
    wearer.send(steady(ago(2040), 480, 10))
    tenant.patch(f"/users/{wearer.id}", {"alert_pm25": new})
    wearer.send(steady(ago(600), 120, 80) + steady(ago(480), 360, 5))
    assert [(alert["threshold"], alert["peak"], alert["outcome"]) for alert in high(wearer)] == expected


def test_a_new_wearers_level_judges_their_history(wearer, ago):
    wearer.tenant.patch(f"/users/{wearer.id}", {"alert_pm25": 15})
    wearer.send(steady(ago(600), 10, 20))
    assert [alert["threshold"] for alert in high(wearer)] == [15]


def test_a_new_level_counts_at_once_behind_a_steadily_slow_clock(wearer, ago):
    for _ in range(2):
        wearer.send([{"time": round(time.time() - 40 * 60, 3), "pm25": 5}])
    wearer.tenant.patch(f"/users/{wearer.id}", {"alert_pm25": 15})
    wearer.send(steady(ago(37), 5, 20))
    assert [(alert["threshold"], alert["outcome"]) for alert in high(wearer)] == [(15, None)]


def test_an_episode_that_rested_on_a_half_filled_minute_is_withdrawn(wearer, ago):
    wearer.send(steady(ago(30), 3, 50))
    [opened] = high(wearer)
    wearer.send([{"time": ago(28) + 30, "pm25": 4}, *steady(ago(27), 27, 4)])
    assert high(wearer) == [opened | {"closed_at": opened["opened_at"], "outcome": "withdrawn", "peak": None}]


@pytest.mark.parametrize("minutes", [5, 60])
def test_a_slow_devices_lone_high_reading_is_cleared_by_the_next_and_stays_on_record(tenant, ago, minutes):
    wearer, start = Wearer(tenant, interval_s=minutes * 60), ago(minutes + 15)
    wearer.send([{"time": start - minutes * 60, "pm25": 5}, {"time": start, "pm25": 200}])
    [opened] = high(wearer)
    wearer.send(steady(ago(15), 15, 4, minutes * 60))
    assert high(wearer) == [opened | {"closed_at": iso(ago(15)), "outcome": "cleared"}]
    assert (opened["opened_at"], opened["closed_at"], opened["peak"]) == (iso(start), None, 200)


def test_a_spike_raises_nothing_before_or_after_the_next_reading(tenant, ago):
    wearer = Wearer(tenant, interval_s=300)
    wearer.send(steady(ago(65), 60, 7, 300) + steady(ago(5), 1, 43521))
    assert wearer.get("alerts")["items"] == []
    wearer.send(steady(ago(0), 1, 7))
    assert wearer.get("alerts")["items"] == []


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


def test_lists_are_filtered_by_group_time_and_lateness(tenant, outsider, ago):
    group = tenant.post("/groups", {"name": "Crew"})["id"]
    member, other = Wearer(tenant, {"group_ids": [group]}), Wearer(tenant)
    member.send(steady(ago(5), 6, 50))
    other.send(steady(ago(4), 5, 50))
    member.send(steady(ago(200), 6, 50))

    def openings(client, **wanted):
        return [alert["opened_at"] for alert in client.get("/alerts", kind="high_now", **wanted)["items"]]

    scoped = tenant.using(tenant.post("/keys", {"role": "viewer", "group_ids": [group]})["key"])
    assert openings(tenant, group_id=group) == openings(scoped) == [iso(ago(5)), iso(ago(200))]
    assert openings(tenant, late=True) == openings(tenant, start=iso(ago(198)), end=iso(ago(5))) == [iso(ago(200))]
    assert openings(tenant, start=iso(ago(100))) == [iso(ago(4)), iso(ago(5))]
    assert outsider.call("GET", "/alerts", group_id=group).status_code == 404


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
