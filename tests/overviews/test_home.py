from concurrent.futures import ThreadPoolExecutor

from tests.support.client import DAY, HOUR, T0, Wearer, eventually, iso, steady, this_minute


def test_one_call_fills_the_home_screen(tenant):
    wearer, at = Wearer(tenant, user={"name": "Ada", "timezone": "Europe/Paris"}), iso(T0 + 4 * HOUR)
    wearer.send(steady(T0, 200, 60) + steady(T0 + 215 * 60, 25, 60))
    home = wearer.phone().get(f"/users/{wearer.id}/summary", at=at)
    assert home["user"].items() >= {"name": "Ada", "timezone": "Europe/Paris", "alert_pm25": 35}.items()
    assert home["exposure"] == wearer.get("exposure", at=at)
    assert home["forecast"] == wearer.get("forecast", at=at)
    assert home["last_hour"] == wearer.get("series", start=iso(T0 + 3 * HOUR), end=at)["items"]
    assert home["us_aqi"] == {"value": 154, "category": "unhealthy", "nowcast": 60, "coverage": 0.3125}
    assert home["european_index"] == {"band": "poor", "pm25": 60, "coverage": 0.75}
    assert home["today"].items() >= {"start": iso(T0 - HOUR), "coverage": 0.75, "dose_ug": 162}.items()
    # At a steady 60, the windows pass their limits after 96 and 376 more minutes.
    assert [left["prospect"] for left in home["time_left"]] == ["approaching"] * 2
    for left, by_hand in zip(home["time_left"], [96, 376], strict=True):
        assert left["present_pm25"] == 60
        assert left["minutes"] == by_hand if left["basis"] == "present" else 0.8 * by_hand < left["minutes"] <= by_hand
    assert (home["user"]["device_ids"], home["period"]) == ([wearer.device_id], None)


def test_silence_never_looks_like_good_air(wearer):
    wearer.send(steady(T0, 180, 3))
    home = wearer.get("summary", at=iso(T0 + 3 * DAY))
    last = iso(T0 + 179 * 60)
    assert home["exposure"]["current"] == {"time": last, "pm25": 3, "stale": True, "measured_at": last}
    assert (home["us_aqi"]["value"], home["european_index"]["band"], home["today"]["dose_ug"]) == (None, None, None)
    assert [(left["prospect"], left["minutes"]) for left in home["time_left"]] == [("unknown", None)] * 2
    assert home["last_hour"] == []


def test_each_window_has_its_own_prospect(tenant):
    wearer = Wearer(tenant, user={"limits": [{"hours": 1, "pm25": 10}, {"hours": 72, "pm25": 100}]})
    wearer.send(steady(T0, 60, 20))
    left = wearer.get("summary", at=iso(T0 + HOUR))["time_left"]
    assert [(each["prospect"], each["minutes"]) for each in left] == [("exceeded", 0), ("not_reached", None)]


def test_open_alerts_are_shown(wearer):
    wearer.send(steady(this_minute() - 600, 11, 90))

    def alerted():
        assert "high_now" in [alert["kind"] for alert in wearer.get("summary")["alerts"]]

    eventually(alerted, 10)


def test_a_limits_alert_is_never_shown_beside_a_window_that_is_within_it(tenant):
    wearer, now = Wearer(tenant, user={"limits": [{"hours": 1, "pm25": 20}]}), this_minute()
    wearer.send(steady(now - 2 * HOUR, 60, 25) + steady(now - HOUR, 62, 19.5))
    assert [alert["kind"] for alert in wearer.get("alerts", open=True, kind="limit_exceeded")["items"]]
    home = wearer.get("summary")
    assert home["exposure"]["windows"][0]["status"] == "within"
    assert "limit_exceeded" not in [alert["kind"] for alert in home["alerts"]]


def test_clean_minutes_that_roll_out_after_switch_off_are_no_exceedance(tenant):
    limits, start = {"alert_pm25": 100, "limits": [{"hours": 8, "pm25": 40}]}, this_minute() - 590 * 60
    kept, passed = Wearer(tenant, limits), Wearer(tenant, limits)
    kept.send(steady(start, 120, 2) + steady(start + 2 * HOUR, 120, 20) + steady(start + 4 * HOUR, 240, 60))
    passed.send(steady(start, 480, 45))
    attention = {member["id"]: member["attention"] for member in tenant.get("/cohort")["items"]}
    for wearer, prospect, episodes in [(kept, "unknown", 0), (passed, "exceeded", 1)]:
        home = wearer.get("summary")
        [window], [left] = home["exposure"]["windows"], home["time_left"]
        assert (window["status"], left["prospect"]) == ("exceeded", prospect)
        assert window["lower_bound"] < 40
        assert len(home["alerts"]) == len(wearer.get("alerts")["items"]) == episodes
        assert attention[wearer.id].count("limit_exceeded") == episodes


def test_an_hourly_sensor_says_when_it_measured(tenant):
    wearer, then = Wearer(tenant, interval_s=3600), this_minute() - 50 * 60 + 17
    wearer.send([{"time": then, "pm25": 4}])
    for current in (wearer.get("exposure")["current"], wearer.get("summary")["exposure"]["current"]):
        assert (current["measured_at"], current["stale"]) == (iso(then), False)
        assert current["time"] >= iso(then + 48 * 60)


def test_a_doubt_stands_beside_the_level_only_while_it_holds(wearer):
    wearer.send(
        steady(T0, 240, 37) + [{"time": T0 + 60 * minute, "pm25": 5 + minute % 3} for minute in range(240, 300)]
    )
    assert [flag["code"] for flag in wearer.get("summary", at=iso(T0 + 4 * HOUR))["doubts"]] == ["stuck"]
    later = wearer.get("summary", at=iso(T0 + 5 * HOUR))
    assert ([flag["code"] for flag in later["exposure"]["flags"]], later["doubts"]) == (["stuck"], [])


def test_during_a_period_it_has_that_shifts_standing(tenant, wearer):
    period = tenant.post("/periods", {"user_id": wearer.id, "start": iso(T0), "end": iso(T0 + 8 * HOUR)})
    wearer.send(steady(T0, 120, 60))
    during, after = (wearer.get("summary", at=iso(T0 + hours * HOUR)) for hours in (2, 9))
    assert during["period"].items() >= {"id": period["id"], "twa_8h_so_far": 15, "minutes_left": 360}.items()
    assert (after["period"], after["user"]["has_periods"]) == (None, True)


def test_a_blinded_wearer_sees_only_that_their_sensor_works(tenant):
    group = tenant.post("/groups", {"name": "Arm A", "blinded": True})["id"]
    wearer, then = Wearer(tenant, {"group_ids": [group]}), this_minute() - 60
    wearer.send(steady(then, 1, 80))
    phone = wearer.phone()
    assert phone.call("GET", f"/users/{wearer.id}/summary").json()["code"] == "blinded"
    assert phone.get(f"/users/{wearer.id}/sensor") == {
        "device_ids": [wearer.device_id],
        "measured_at": iso(then),
        "stale": False,
        "faults": [],
        "period": None,
        "has_periods": False,
    }


def test_those_who_ask_together_get_what_each_would_alone(tenant, outsider):
    settings = [{}, {"timezone": "Asia/Tokyo"}, {"limits": [{"hours": 72, "pm25": 15}]}, {"activity": "high"}]
    wearers, at = [Wearer(owner, user) for owner in (tenant, outsider) for user in settings], iso(T0 + HOUR)
    for index, wearer in enumerate(wearers[1:]):
        wearer.send(steady(T0, 50 + index, 20 * index))

    def without_forecast(wearer):
        """Its last digits depend on the size of the model's batch."""
        return wearer.get("summary", at=at) | {"forecast": None, "time_left": None}

    alone = list(map(without_forecast, wearers))
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(without_forecast, wearers * 4)) == alone * 4
    assert outsider.call("GET", f"/users/{wearers[0].id}/summary").status_code == 404
