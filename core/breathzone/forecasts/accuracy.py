"""A wearer's track record: the model in service, run again over recent minutes that it was not trained on."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from breathzone.forecasts.answers import ModelUsed
from breathzone.forecasts.backends import ModelBackends
from breathzone.forecasts.client import ModelsDown
from breathzone.forecasts.history import recent_series
from breathzone.forecasts.registry import in_service
from breathzone.forecasts.scores import HorizonScore, score_forecasts
from breathzone.forecasts.shape import HISTORY_MINUTES
from breathzone.forecasts.windows import windows_since
from breathzone.kit.times import DAY_MINUTES, floor_minute, time_of
from breathzone.store.subjects import Subjects
from breathzone.store.tables.accounts import User

MAX_CHECKED_FORECASTS = 2000

_SHARED_SAW = """
SELECT trained_through FROM shared_models WHERE version = $1 AND NOT shipped
"""


@dataclass(frozen=True)
class TrackRecord:
    """`start` and `end` bound the moments that were forecast from. With nothing to check, `horizons` is empty."""

    model: ModelUsed
    start: datetime | None
    end: datetime | None
    horizons: list[HorizonScore]


async def track_record(backends: ModelBackends, tenant_id: UUID, user_id: UUID, days: int) -> TrackRecord:
    wearer = Subjects.of("user", tenant_id, [user_id])
    async with backends.database.transaction(tenant_id) as transaction:
        await transaction.get(User, user_id)
        models = await in_service(transaction.connection, wearer)
        if models.shared is None:
            raise ModelsDown("The model service has not started yet.")
        series = await recent_series(transaction.connection, wearer, days * DAY_MINUTES + HISTORY_MINUTES)
        # The shipped model saw no tenant's data. One that the operator retrained may have seen this wearer's.
        shared_saw = await transaction.connection.fetchval(_SHARED_SAW, models.shared.version)
    own = models.personal.get(0)
    seen = [floor_minute(moment) + 1 for moment in (shared_saw, own and own.trained_through) if moment]
    since = max([int(series.minutes[-1]) - days * DAY_MINUTES if len(series) else 0, *seen])
    windows = windows_since(series, since, MAX_CHECKED_FORECASTS)
    used = own or models.shared
    model = ModelUsed("attention-lstm", used.version, own is not None, used.trained_through)
    if not len(windows):
        return TrackRecord(model, None, None, [])
    parts = [own.part if own else None] * len(windows)
    forecasts = await backends.models.minutes(models.shared.version, windows.histories, windows.last_minutes, parts)
    first, last = windows.last_minutes[[0, -1]].tolist()
    return TrackRecord(model, time_of(first), time_of(last), score_forecasts(windows, forecasts))
