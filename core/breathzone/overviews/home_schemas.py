"""What a wearer's home screen is given."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from breathzone.accounts.users.schemas import Activity
from breathzone.alerts.schemas import AlertRead
from breathzone.exposure.indices import EuropeanIndex, UsAqi
from breathzone.exposure.periods.standing import PeriodStanding
from breathzone.exposure.provenance import Flag, FlagCode
from breathzone.exposure.windows import Exposure
from breathzone.forecasts.answers import Forecast
from breathzone.overviews.time_left import TimeLeft
from breathzone.record.minutes.series import Point


@dataclass(slots=True)
class Wearer:
    """Episodes open at `alert_pm25`, the lower of the next two. `has_periods` looks two weeks either way."""

    id: UUID
    name: str
    timezone: str
    activity: Activity
    alert_pm25: float
    tenant_alert_pm25: float
    own_alert_pm25: float | None
    device_ids: list[UUID]
    has_periods: bool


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
    """`last_hour` leaves gaps out. `time_left` is in the order of `exposure.windows`.

    `doubts` are the flags that put the current level in doubt. `period` is the one under way. `alerts` are those open
    now, without a `limit_exceeded` whose window is not exceeded.
    """

    at: datetime
    user: Wearer
    exposure: Exposure
    doubts: list[Flag]
    forecast: Forecast
    last_hour: list[Point]
    us_aqi: UsAqi
    european_index: EuropeanIndex
    today: Today
    period: PeriodStanding | None
    time_left: list[TimeLeft]
    alerts: list[AlertRead]


@dataclass(slots=True)
class PeriodTimes:
    id: UUID
    label: str | None
    start: datetime
    end: datetime


@dataclass(slots=True)
class SensorStatus:
    """`stale` is also true when nothing was ever measured. `faults` leaves out those that would tell a level."""

    device_ids: list[UUID]
    measured_at: datetime | None
    stale: bool
    faults: list[FlagCode]
    period: PeriodTimes | None
    has_periods: bool
