"""FALNet's forecast of the next hour, for stations, and for wearers on whose own past it beats persistence."""

from uuid import UUID

import msgspec
import numpy as np

from breathzone.forecasts.answers import NextHour
from breathzone.forecasts.backends import ModelBackends
from breathzone.forecasts.hourly_shape import (
    HISTORY_HOURS,
    MAX_BACKTEST_HOURS,
    MIN_BACKTEST_HOURS,
    POLLUTANTS,
    beats_persistence,
    cut_backtest,
    has_enough_history,
    scorable_hours,
)
from breathzone.kit.arrays import Floats
from breathzone.kit.times import HOUR_MINUTES, now_minute, time_of
from breathzone.record.minutes.loading import load_exactly
from breathzone.record.minutes.series import mean_and_coverage
from breathzone.record.readings.repository import readings_with_extras
from breathzone.store.cache import PERIOD_HOURS, Entries, Topic, cache_key, is_answer, period_start_hour
from breathzone.store.database import Connection
from breathzone.store.scope import Scope
from breathzone.store.subjects import Subjects


class _Cached(msgspec.Struct, array_like=True):
    end_hour: int
    value: float | None


async def for_station(
    backends: ModelBackends, tenant_id: UUID, device_id: UUID, at_minute: int, scope: Scope
) -> NextHour | None:
    end_hour = at_minute // HOUR_MINUTES
    async with backends.database.reading(tenant_id, scope) as connection:
        hours = await _hourly_means(connection, Subjects.of("device", tenant_id, [device_id]), end_hour, HISTORY_HOURS)
        if not has_enough_history(hours):
            return None
        hours[:, 1:] = await _other_pollutants(connection, tenant_id, device_id, end_hour)
    # An hour that the caller's scope hides has no PM2.5, and its other pollutants must not show through.
    if not scope.everyone:
        hours[np.isnan(hours[:, 0])] = np.nan
    return _next_hour(end_hour, float((await backends.models.hours(hours[None]))[0]))


async def for_wearer(
    backends: ModelBackends, tenant_id: UUID, user_id: UUID, at_minute: int, entries: Entries
) -> NextHour | None:
    """`entries` are what the cache held for this wearer."""
    end_hour = at_minute // HOUR_MINUTES
    wearer = Subjects.of("user", tenant_id, [user_id])
    if not await _has_good_record(backends, wearer, end_hour, entries.next_hour_record):
        return None
    if cached := _cached(entries.next_hour, end_hour):
        return _next_hour(end_hour, cached.value)
    async with backends.database.reading(tenant_id) as connection:
        hours = await _hourly_means(connection, wearer, end_hour, HISTORY_HOURS)
    pm25 = float((await backends.models.hours(hours[None]))[0]) if has_enough_history(hours) else None
    await _keep(backends, "next_hour", wearer, entries.next_hour, _Cached(end_hour, pm25))
    return _next_hour(end_hour, pm25)


async def _has_good_record(backends: ModelBackends, wearer: Subjects, hour: int, entry: bytes) -> bool:
    end_hour = period_start_hour("next_hour_record", wearer.ids[0], hour * HOUR_MINUTES)
    if cached := _cached(entry, end_hour):
        return bool(cached.value)
    async with backends.database.reading(wearer.tenant_ids[0]) as connection:
        hours = await _hourly_means(connection, wearer, end_hour, HISTORY_HOURS + MAX_BACKTEST_HOURS)
    is_good = len(scorable_hours(hours)) >= MIN_BACKTEST_HOURS
    if is_good:
        backtest = cut_backtest(hours)
        is_good = beats_persistence(backtest, await backends.models.hours(backtest.histories))
    await _keep(backends, "next_hour_record", wearer, entry, _Cached(end_hour, float(is_good)))
    return is_good


def _cached(entry: bytes, end_hour: int) -> _Cached | None:
    cached = msgspec.msgpack.decode(entry, type=_Cached) if is_answer(entry) else None
    return cached if cached and cached.end_hour == end_hour else None


async def _keep(backends: ModelBackends, topic: Topic, wearer: Subjects, seen: bytes, cached: _Cached) -> None:
    if cached.end_hour == period_start_hour(topic, wearer.ids[0], now_minute()):
        key = cache_key(topic, wearer.tenant_ids[0], wearer.ids[0])
        await backends.cache.fill(key, seen, msgspec.msgpack.encode(cached), PERIOD_HOURS[topic] * 3600)


def _next_hour(hour: int, pm25: float | None) -> NextHour | None:
    if pm25 is None:
        return None
    return NextHour(time_of(hour * HOUR_MINUTES), time_of((hour + 1) * HOUR_MINUTES), round(pm25, 3))


async def _hourly_means(connection: Connection, subject: Subjects, end_hour: int, count: int) -> Floats:
    """Return [count, pollutants] with PM2.5 alone."""
    start, end = (end_hour - count) * HOUR_MINUTES, end_hour * HOUR_MINUTES
    minutes = (await load_exactly(connection, subject, start, end)).values("mean", start, end)
    hours = np.full((count, len(POLLUTANTS)), np.nan, np.float32)
    hours[:, 0] = mean_and_coverage(minutes.reshape(count, HOUR_MINUTES))[0]
    return hours


async def _other_pollutants(connection: Connection, tenant_id: UUID, device_id: UUID, end_hour: int) -> Floats:
    start = (end_hour - HISTORY_HOURS) * HOUR_MINUTES
    readings = await readings_with_extras(connection, tenant_id, device_id, start, end_hour * HOUR_MINUTES)
    hours = (readings.minute_keys() - start) // HOUR_MINUTES
    means = np.empty((HISTORY_HOURS, len(POLLUTANTS) - 1), np.float32)
    for column, name in enumerate(POLLUTANTS[1:]):
        values = readings.extra(name)
        given = np.isfinite(values)
        with np.errstate(invalid="ignore"):
            totals = np.bincount(hours[given], values[given], HISTORY_HOURS)
            means[:, column] = totals / np.bincount(hours[given], minlength=HISTORY_HOURS)
    return means
