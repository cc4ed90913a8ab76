"""Calendar days in each wearer's own time zone, for a batch of wearers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.figures import Figures, figures_of
from breathzone.exposure.provenance import CalibrationUsed, Flag, calibrations_of, flags_of
from breathzone.kit.times import ceil_minute, time_of
from breathzone.record.minutes.loading import first_with_data, load
from breathzone.record.minutes.series import means_so_far
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

MAX_DAYS = 1000
# What is loaded at once, which bounds memory and the time that the event loop waits.
_BLOCK_USERS = 16
_BLOCK_DAYS = 7

_SETTINGS = f"""
SELECT place - 1, timezone, activity FROM {BATCH},
    LATERAL (SELECT * FROM users WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0) AS wearer
"""


@dataclass(slots=True)
class Day:
    """`minutes` is the day's length and `coverage` the share of it that has a value. `peak` is the highest minute."""

    date: date
    minutes: int
    mean: float | None
    coverage: float
    peak: float | None
    dose_ug: float | None
    flags: list[Flag]
    calibrations: list[CalibrationUsed]


@dataclass(slots=True)
class DaysPage:
    items: list[Day]
    next: str | None


class Span(NamedTuple):
    date: date
    start_minute: int
    end_minute: int


def local_date(minute: int, timezone: str) -> date:
    return time_of(minute).astimezone(ZoneInfo(timezone)).date()


def first_minute_of(day: date, timezone: str) -> int:
    """Where the clocks skip midnight this is the moment of the change, and where they repeat it, the first."""
    return ceil_minute(datetime.combine(day, time(), ZoneInfo(timezone)))


def spans_of(first: date, last: date, timezone: str) -> list[Span]:
    """Leave out a date that never was, as when a country crossed the date line."""
    dates = [first + timedelta(days) for days in range((last - first).days + 2)]
    bounds = pairwise(first_minute_of(day, timezone) for day in dates)
    return [Span(day, start, end) for day, (start, end) in zip(dates, bounds, strict=False) if start < end]


async def local_days(connection: Connection, users: Subjects, first: date, last: date) -> dict[int, list[Day]]:
    """Return, by slot, every day from `first` to `last` of each user that exists. A day with no data has no mean."""
    by_zone: dict[str, list[tuple[int, Activity]]] = {}
    for slot, timezone, activity in await connection.fetch(_SETTINGS, users.tenant_ids, users.ids):
        by_zone.setdefault(timezone, []).append((slot, activity))
    days: dict[int, list[Day]] = {}
    for timezone, wearers in by_zone.items():
        spans = spans_of(first, last, timezone)
        for at in range(0, len(wearers), _BLOCK_USERS):
            slots, activities = zip(*wearers[at : at + _BLOCK_USERS], strict=True)
            days.update(zip(slots, await _days(connection, users.take(slots), activities, spans), strict=True))
    return days


async def read_days(connection: Connection, wearer: Subjects, first: date, last: date, limit: int) -> DaysPage:
    following = first + timedelta(limit)
    days = await local_days(connection, wearer, first, min(last, following - timedelta(1)))
    return DaysPage(days.get(0, []), following.isoformat() if following <= last else None)


async def _days(
    connection: Connection, users: Subjects, activities: Sequence[Activity], spans: list[Span]
) -> list[list[Day]]:
    days: list[list[Day]] = [[] for _ in activities]
    while remaining := spans[len(days[0]) :]:
        first = await first_with_data(connection, users, remaining[0].start_minute, remaining[-1].end_minute)
        if empty := [span for span in remaining if first is None or span.end_minute <= first]:
            for own in days:
                own += [_day(span, Figures(), [], []) for span in empty]
        if block := remaining[len(empty) : len(empty) + _BLOCK_DAYS]:
            origin, stop = block[0].start_minute, block[-1].end_minute
            timelines = await load(connection, users, origin, stop)
            means = means_so_far(timelines, origin, stop)
            for span in block:
                _, start, end = span
                figures = figures_of(means[:, start - origin : end - origin], activities)
                flags, calibrations = flags_of(timelines, start, end), calibrations_of(timelines, start, end)
                for slot, own in enumerate(days):
                    own.append(_day(span, figures[slot], flags[slot], calibrations[slot]))
    return days


def _day(span: Span, figures: Figures, flags: list[Flag], calibrations: list[CalibrationUsed]) -> Day:
    return Day(span.date, span.end_minute - span.start_minute, *figures, flags, calibrations)
