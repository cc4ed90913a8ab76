"""Everything on a wearer's home screen, in one answer."""

import math
from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

import numpy as np

from breathzone.accounts.users.schemas import Activity
from breathzone.alerts.repository import open_alerts
from breathzone.alerts.schemas import AlertRead
from breathzone.exposure.days import first_minute_of, local_date
from breathzone.exposure.figures import figures_of
from breathzone.exposure.indices import EuropeanIndex, UsAqi, european_index_of, us_aqi_of
from breathzone.exposure.windows import Exposure, exposures_of, limits_of, old_currents, reach_minutes
from breathzone.forecasts.answers import Forecast
from breathzone.forecasts.reader import ForecastReader
from breathzone.kit.errors import NotFound
from breathzone.kit.times import HOUR_MINUTES, time_of
from breathzone.overviews.time_left import TimeLeft, time_left
from breathzone.record.minutes.loading import load_as_of
from breathzone.record.minutes.series import Point, means_so_far
from breathzone.store.database import Database
from breathzone.store.subjects import Subjects

_WEARER = "SELECT id, name, timezone, activity, episode_pm25 FROM user_settings WHERE tenant_id = $1 AND id = $2"


@dataclass(slots=True)
class Wearer:
    id: UUID
    name: str
    timezone: str
    activity: Activity
    alert_pm25: float


@dataclass(slots=True)
class Today:
    """The local day so far, which `coverage` is a share of. `dose_ug` is what was breathed in while measured."""

    date: date
    start: datetime
    mean: float | None
    coverage: float
    peak: float | None
    dose_ug: float | None


@dataclass(slots=True)
class Summary:
    """`last_hour` leaves gaps out. `time_left` is in the order of `exposure.windows`. `alerts` are those open now."""

    at: datetime
    user: Wearer
    exposure: Exposure
    forecast: Forecast
    last_hour: list[Point]
    us_aqi: UsAqi
    european_index: EuropeanIndex
    today: Today
    time_left: list[TimeLeft]
    alerts: list[AlertRead]


async def read_summary(
    database: Database, forecasts: ForecastReader, tenant_id: UUID, user_id: UUID, at_minute: int
) -> Summary:
    # Asked first, since it may need a connection of its own: holding two at once could starve the pool.
    forecast = await forecasts.for_user(tenant_id, user_id, at_minute)
    users = Subjects.of("user", tenant_id, [user_id])
    async with database.reading(tenant_id) as connection:
        row = await connection.fetchrow(_WEARER, tenant_id, user_id)
        limits = (await limits_of(connection, users)).get(0)
        if row is None or limits is None:
            raise NotFound("user")
        wearer = Wearer(*row)
        day = local_date(at_minute, wearer.timezone)
        midnight, reach_start = first_minute_of(day, wearer.timezone), at_minute - reach_minutes(limits)
        start = min(midnight, reach_start)
        timelines = await load_as_of(connection, users, start, at_minute)
        (exposure,) = exposures_of(timelines, [limits], reach_start, at_minute)
        exposure.current = exposure.current or (await old_currents(connection, users, at_minute)).get(0)
        alerts = (await open_alerts(connection, users)).get(0, [])

    means = means_so_far(timelines, start, at_minute)[0]
    hour_start = at_minute - HOUR_MINUTES
    hour = np.stack([means[-HOUR_MINUTES:], timelines.values("median", hour_start, at_minute)[0]], 1, dtype=np.float64)
    return Summary(
        exposure.at,
        wearer,
        exposure,
        forecast,
        [
            Point(time_of(minute), mean, 1, median)
            for minute, (mean, median) in enumerate(hour.round(3).tolist(), hour_start)
            if not math.isnan(mean)
        ],
        us_aqi_of(means),
        european_index_of(means),
        Today(day, time_of(midnight), *figures_of(means[None, midnight - start :], [wearer.activity])[0]),
        [time_left(window, means, forecast.forecasts, at_minute) for window in exposure.windows],
        alerts,
    )
