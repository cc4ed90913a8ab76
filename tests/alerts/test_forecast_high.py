from uuid import UUID

import numpy as np
import pytest

from breathzone.alerts import forecast_high
from breathzone.alerts.states import load_states
from breathzone.alerts.sweep import sweep_episodes
from breathzone.forecasts.outlooks import Outlooks, gather
from breathzone.store.subjects import Subjects
from tests.forecasts.rooms import kitchen
from tests.support.client import eventually, iso, steady
from tests.support.push import subscribed


@pytest.fixture
def forecast(with_database, monkeypatch):
    """Follow a fold with this chance of high air, as `times` workers that all saw the same states."""

    def follow(wearer, chance, at, times=1):
        users, minute = Subjects.of("user", UUID(wearer.tenant.id), [UUID(wearer.id)]), at // 60
        monkeypatch.setattr(forecast_high, "high_chances", lambda *_: np.array([chance]))

        async def work(database):
            async with database.across_tenants() as connection:
                inputs = await gather(connection, users, [minute, minute + 1])
                states = await load_states(connection, users, minute - 135)
            for _ in range(times):
                await forecast_high.watch_forecasts(database, users, states, inputs, [Outlooks("v", None, None, [0])])

        with_database(work)

    return follow


def outcomes(wearer):
    return [alert["outcome"] for alert in wearer.get("alerts")["items"]]


def test_rising_smoke_opens_a_warning_with_the_forecasts_chance(wearer, ago):
    wearer.send(kitchen(ago(104), 105))

    def warned():
        [warning] = wearer.get("alerts")["items"] or [{}]
        assert warning.get("kind") == "forecast_high"
        return warning

    high = wearer.get("forecast", at=iso(ago(-1)))["high"]
    assert high["warn"]
    assert eventually(warned)["chance"] == pytest.approx(high["chance"], abs=0.02)


def test_a_warning_that_comes_true_is_one_episode_and_the_phone_then_says_so(forecast, wearer, ago):
    with subscribed(wearer) as browser:
        wearer.send(steady(ago(20), 21, 5))
        forecast(wearer, 0.55, ago(0), times=2)
        [warning] = wearer.get("alerts")["items"]
        assert (warning["kind"], warning["chance"], warning["expires_at"]) == ("forecast_high", 0.55, iso(ago(-30)))
        assert browser.messages(1)[0]["body"] == "About an even chance of passing 35 µg/m³ in the next half hour."

        wearer.send(steady(ago(-1), 4, 100))
        [alert] = wearer.get("alerts")["items"]
        assert (alert["id"], alert["kind"], alert["peak"], alert["closed_at"]) == (warning["id"], "high_now", 100, None)
        told = [(message["title"], message["tag"]) for message in browser.messages(2)]
        assert told == [("PM2.5 may be high soon", alert["id"]), ("PM2.5 is high", alert["id"])]


def test_a_warning_stands_half_an_hour_after_it_was_last_given_and_is_not_repeated_at_once(forecast, wearer, ago):
    wearer.send(steady(ago(70), 71, 5))
    forecast(wearer, 0.02, ago(59))
    assert outcomes(wearer) == []
    forecast(wearer, 0.9, ago(40))
    forecast(wearer, 0.9, ago(32))
    forecast(wearer, 0.02, ago(5))
    assert outcomes(wearer) == [None]
    forecast(wearer, 0.02, ago(2))
    forecast(wearer, 0.9, ago(0))
    assert outcomes(wearer) == ["cleared"]


def test_a_warning_expires_when_the_sensor_dies(forecast, with_database, wearer, ago):
    wearer.send(steady(ago(60), 21, 5))
    forecast(wearer, 0.9, ago(40))
    with_database(lambda database: sweep_episodes(database, ago(0) // 60))
    [alert] = wearer.get("alerts")["items"]
    assert (alert["outcome"], alert["closed_at"]) == ("expired", iso(ago(10)))


@pytest.mark.parametrize(("gap_minutes", "warnings"), [(2, 1), (40, 0)])
def test_a_warning_needs_most_of_the_last_quarter_hour(forecast, wearer, ago, gap_minutes, warnings):
    wearer.send(steady(ago(33 + gap_minutes), 30, 5) + steady(ago(3), 4, 20))
    forecast(wearer, 0.9, ago(0))
    assert len(outcomes(wearer)) == warnings
