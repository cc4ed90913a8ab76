"""A wearer's track record: the model in service, run again over recent minutes that it was not trained on."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import msgspec
import numpy as np

from breathzone.forecasts.answers import ModelUsed
from breathzone.forecasts.backends import ModelBackends
from breathzone.forecasts.history import recent_series
from breathzone.forecasts.replay import wearers_model
from breathzone.forecasts.scores import HorizonScore, score_forecasts
from breathzone.forecasts.shape import HISTORY_MINUTES
from breathzone.forecasts.warning_scores import WarningScore, open_to_warning, score_warnings
from breathzone.forecasts.windows import Timeline, spread_evenly
from breathzone.kit.times import DAY_MINUTES, time_of
from breathzone.store.cache import cache_key, is_answer
from breathzone.store.subjects import Subjects
from breathzone.store.tables.accounts import User

MAX_CHECKED_FORECASTS = 2000
# A change to an earlier hour retires a cached record at once. New readings do not, or a live wearer would have none.
RECORD_TTL_S = 300


@dataclass(frozen=True)
class TrackRecord:
    """`count` forecasts were made from `start` to `end`, and `horizons` scores an even sample of up to 2,000 of them.

    With nothing to check, `horizons` is empty and `warnings` is null.
    """

    model: ModelUsed
    start: datetime | None
    end: datetime | None
    count: int
    horizons: list[HorizonScore]
    warnings: WarningScore | None


class _Cached(msgspec.Struct, array_like=True):
    days: int
    shared_version: str | None
    record: TrackRecord


_decode = msgspec.msgpack.Decoder(_Cached).decode


async def track_record(
    backends: ModelBackends, tenant_id: UUID, user_id: UUID, days: int, shared_version: str | None
) -> TrackRecord:
    key = cache_key("track_record", tenant_id, user_id)
    (entry,) = await backends.cache.get([key])
    if is_answer(entry) and ((cached := _decode(entry)).days, cached.shared_version) == (days, shared_version):
        return cached.record
    record = await _replay(backends, tenant_id, user_id, days)
    if record.count:
        await backends.cache.fill(
            key, entry, msgspec.msgpack.encode(_Cached(days, shared_version, record)), RECORD_TTL_S
        )
    return record


async def _replay(backends: ModelBackends, tenant_id: UUID, user_id: UUID, days: int) -> TrackRecord:
    wearer = Subjects.of("user", tenant_id, [user_id])
    async with backends.database.transaction(tenant_id) as transaction:
        await transaction.get(User, user_id)
        model = await wearers_model(transaction.connection, wearer)
        series = await recent_series(transaction.connection, wearer, days * DAY_MINUTES + HISTORY_MINUTES)
    since = int(series.minutes[-1]) - days * DAY_MINUTES if len(series) else 0
    timeline = Timeline.since(series, max(since, model.unseen_from_minute))
    if not len(timeline.origins):
        return TrackRecord(model.used(), None, None, 0, [], None)

    sampled, near_level = spread_evenly(timeline.origins, MAX_CHECKED_FORECASTS), open_to_warning(timeline, model.level)
    origins = np.union1d(sampled, near_level)
    predictions = await model.predict(backends.models, timeline.windows(origins).histories)
    first, last = timeline.minutes[timeline.origins[[0, -1]]].tolist()
    return TrackRecord(
        model.used(predictions),
        time_of(first),
        time_of(last),
        len(timeline.origins),
        score_forecasts(timeline.windows(sampled), predictions[np.isin(origins, sampled)].medians),
        score_warnings(timeline, predictions[np.isin(origins, near_level)].peaks, model.level),
    )
