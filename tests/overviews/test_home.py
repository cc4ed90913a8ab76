import pytest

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
    assert [left["minutes"] for left in home["time_left"]] == pytest.approx([96, 376], rel=0.15)


def test_silence_never_looks_like_good_air(wearer):
    wearer.send(steady(T0, 180, 3))
    home = wearer.get("summary", at=iso(T0 + 3 * DAY))
    assert home["exposure"]["current"] == {"time": iso(T0 + 179 * 60), "pm25": 3, "stale": True}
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
