from uuid import UUID

import numpy as np

from breathzone.alerts.forecast_high import watch_forecasts
from breathzone.alerts.standing import load_standing
from breathzone.forecasts.outlooks import Outlook, Outlooks, gather
from breathzone.store.subjects import Subjects
from tests.support.client import steady
from tests.support.push import subscribed


def forecast(with_database, wearer, pm25, at, times=1):
    """Follow a fold with this forecast, as `times` workers that all saw the same standing."""
    users, minute = Subjects.of("user", UUID(wearer.tenant.id), [UUID(wearer.id)]), at // 60
    outlooks = [Outlooks("v", None, None, [Outlook(minute, minute, None, np.full(12, pm25, np.float32).tobytes())])]

    async def work(database):
        async with database.across_tenants() as connection:
            question = await gather(connection, users, [minute, minute + 1])
            standing = await load_standing(connection, users, minute - 135)
        for _ in range(times):
            await watch_forecasts(database, users, standing, question, outlooks)

    with_database(work)


def test_a_forecast_that_comes_true_is_one_episode_and_one_push(stack, with_database, wearer, ago):
    with subscribed(wearer) as browser:
        wearer.send(steady(ago(20), 21, 20))
        forecast(with_database, wearer, 70, ago(0), times=2)
        [warning] = wearer.get("alerts")["items"]
        assert (warning["kind"], warning["peak"]) == ("forecast_high", 70)
        assert browser.messages(1)[0]["title"] == "PM2.5 may be high soon"

        wearer.send(steady(ago(-1), 4, 60))
        [alert] = wearer.get("alerts")["items"]
        assert (alert["id"], alert["kind"], alert["peak"], alert["closed_at"]) == (warning["id"], "high_now", 60, None)
        assert len(stack.sql("SELECT FROM deliveries WHERE tenant_id = $1", wearer.tenant.id)) == 1


def test_a_warning_that_does_not_come_true_clears_and_is_not_repeated_at_once(with_database, wearer, ago):
    wearer.send(steady(ago(60), 61, 20))
    forecast(with_database, wearer, 70, ago(40))
    forecast(with_database, wearer, 20, ago(30))
    assert [alert["outcome"] for alert in wearer.get("alerts")["items"]] == [None]
    forecast(with_database, wearer, 20, ago(10))
    forecast(with_database, wearer, 70, ago(0))
    assert [alert["outcome"] for alert in wearer.get("alerts")["items"]] == ["cleared"]
