"""Calendar days in each wearer's own time zone, for a batch of wearers."""

from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
from pydantic import Field

from breathzone.exposure.provenance import CalibrationUsed, Flag
from breathzone.exposure.stretches.measuring import Block, Stretch, measure
from breathzone.kit.errors import Invalid, NotFound
from breathzone.kit.schemas import EARLIEST, LATEST
from breathzone.kit.times import ceil_minute, now_minute, time_of
from breathzone.store.database import Connection

MAX_DAYS = 1000

Date = Annotated[date, Field(ge=EARLIEST.date(), le=LATEST.date())]

_ZONE = "SELECT timezone FROM users WHERE tenant_id = $1 AND id = $2"


@dataclass(slots=True)
class Day:
    """`minutes` is the day's length, and `coverage` the share of its `elapsed_minutes` that has a value.

    `peak` is the highest minute.
    """

    date: date
    minutes: int
    elapsed_minutes: int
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


@lru_cache(4096)
def first_minute_of(day: date, timezone: str) -> int:
    """Where the clocks skip midnight this is the moment of the change, and where they repeat it, the first."""
    return ceil_minute(datetime.combine(day, time(), ZoneInfo(timezone)))


def spans_of(first: date, last: date, timezone: str) -> list[Span]:
    """Leave out a date that never was, as when a country crossed the date line."""
    dates = [first + timedelta(days) for days in range((last - first).days + 2)]
    bounds = pairwise(first_minute_of(day, timezone) for day in dates)
    return [Span(day, start, end) for day, (start, end) in zip(dates, bounds, strict=False) if start < end]


async def timezone_of(connection: Connection, tenant_id: UUID, user_id: UUID) -> str:
    timezone: str | None = await connection.fetchval(_ZONE, tenant_id, user_id)
    if timezone is None:
        raise NotFound("user")
    return timezone


def days_of(block: Block, spans: Iterable[Span]) -> list[Day]:
    """A day with no data has no mean."""
    elapsed = elapsed_minutes(block)
    measured = zip(spans, elapsed, block.figures(elapsed), *block.provenance(), strict=True)
    return [
        Day(span.date, span.end_minute - span.start_minute, so_far, *figures, flags, calibrations)
        for span, so_far, figures, flags, calibrations in measured
    ]


async def measure_days(
    connection: Connection, tenant_id: UUID, wearers: Sequence[tuple[UUID, str]], first: date, last: date
) -> AsyncIterator[tuple[Block, list[tuple[int, Span]]]]:
    """Take (user id, time zone). Yield blocks in time order, with each row's wearer, by place, and day."""
    spans = {timezone: spans_of(first, last, timezone) for timezone in {timezone for _, timezone in wearers}}
    owners = [(place, span) for place, (_, timezone) in enumerate(wearers) for span in spans[timezone]]
    wanted = [Stretch(wearers[place][0], span.start_minute, span.end_minute) for place, span in owners]
    async for block in measure(connection, tenant_id, wanted):
        yield block, [owners[place] for place in block.places]


def elapsed_minutes(block: Block) -> list[int]:
    """Return how much of each stretch has passed. The minute that is still open counts once it has a value."""
    minute = now_minute()
    return [
        minute - start + int(np.isfinite(block.means[row, minute - start]))
        if start <= minute < end
        else (end - start) * (end <= minute)
        for row, (_, start, end) in enumerate(block.stretches)
    ]


async def read_days(
    connection: Connection, tenant_id: UUID, user_id: UUID, first: date | None, last: date | None, limit: int
) -> DaysPage:
    """By default, the week that ends today."""
    timezone = await timezone_of(connection, tenant_id, user_id)
    last = last or local_date(now_minute(), timezone)
    first = first or last - timedelta(6)
    if first > last:
        raise Invalid("end must not be before start.")
    following = first + timedelta(limit)
    blocks = measure_days(connection, tenant_id, [(user_id, timezone)], first, min(last, following - timedelta(1)))
    days = [day async for block, owners in blocks for day in days_of(block, (span for _, span in owners))]
    return DaysPage(days, following.isoformat() if following <= last else None)
