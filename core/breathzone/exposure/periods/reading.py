"""The figures of periods: recorded ones in bulk, or any stretch of one person's time."""

import asyncio
from collections.abc import Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any
from uuid import UUID

import numpy as np

from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.diary.timeline import Diary
from breathzone.exposure.figures import Figures
from breathzone.exposure.periods import verdicts
from breathzone.exposure.periods.schemas import Period, PeriodPage, PeriodPaging, PeriodRead
from breathzone.exposure.periods.verdicts import MAX_SHIFT_MINUTES, RULES_SQL, SHIFT_MINUTES, Rules
from breathzone.exposure.periods.wearing import worn_shares
from breathzone.exposure.provenance import CalibrationUsed, Flag
from breathzone.exposure.stretches.listing import PAGE_ROWS, Among, cursor_at, fetch_page
from breathzone.exposure.stretches.measuring import Block, Stretch, measure
from breathzone.exposure.stretches.schemas import MAX_DAYS
from breathzone.kit.arrays import Floats
from breathzone.kit.errors import Invalid, NotFound
from breathzone.kit.times import DAY_MINUTES, floor_minute, now_minute, time_of
from breathzone.record.exclusions.repository import Spans, covered, load_excluded
from breathzone.store.database import Connection

# A few milliseconds of work, after which uploads get their turn.
_PERIODS_A_TURN = 20

_WITH_USER = f"""
SELECT periods.*, wearer.* FROM periods, LATERAL (
    SELECT users.name, external_id, timezone, users.attributes AS user_attributes, {RULES_SQL}
    FROM users, tenants WHERE users.tenant_id = $1 AND users.id = user_id AND tenants.id = $1 OFFSET 0
) AS wearer
WHERE tenant_id = $1
"""
ROWS = f"{_WITH_USER} AND {{whose}}"
_HAS_TEXT = "strpos(lower(concat_ws(chr(10), label, name, external_id)), lower($N)) > 0"
_RULES = f"SELECT {RULES_SQL} FROM users, tenants WHERE users.tenant_id = $1 AND users.id = $2 AND tenants.id = $1"

_figures_of = attrgetter(*(field.name for field in fields(Period)))
_IDENTITY = [field.name for field in fields(PeriodRead)][len(fields(Period)) :]


async def page(among: Among, paging: PeriodPaging) -> PeriodPage:
    query, more = ROWS, list[object]()
    for condition, value in (("roster_id = $N", paging.roster_id), (_HAS_TEXT, paging.search)):
        if value:
            more.append(value)
            query += " AND " + condition.replace("$N", f"${8 + len(more)}")
    periods, cursor = list[PeriodRead](), paging.cursor
    size = max(paging.limit, PAGE_ROWS) if paging.status else paging.limit
    while True:
        rows, cursor = await fetch_page(among, query, cursor, size, *more, newest_first=paging.newest_first)
        async with among.reading() as connection:
            measured = await describe(connection, among.tenant_id, rows)
        periods += [period for period in measured if paging.status in (None, period.status)]
        if not (cursor and paging.status) or len(periods) > paging.limit:
            break
    if len(periods) > paging.limit:
        del periods[paging.limit :]
        cursor = cursor_at(floor_minute(periods[-1].start), periods[-1].id)
    # Attributes are the staff's notes, and may say which arm of a trial the wearer is in.
    return PeriodPage([replace(each, attributes={}) for each in periods] if among.scope.user_id else periods, cursor)


async def read_one(connection: Connection, tenant_id: UUID, period_id: UUID) -> PeriodRead:
    if not (rows := await connection.fetch(f"{_WITH_USER} AND id = $2", tenant_id, period_id)):
        raise NotFound("period")
    return (await describe(connection, tenant_id, rows))[0]


async def describe(connection: Connection, tenant_id: UUID, rows: Sequence[Any]) -> list[PeriodRead]:
    """Take rows of `ROWS`."""
    periods: dict[int, Period] = {}
    async for block in measure(connection, tenant_id, list(map(stretch_of, rows))):
        rules = [rules_of(rows[place]) for place in block.places]
        periods.update(zip(block.places, await _judge(connection, block, rules), strict=True))
    return [PeriodRead(*_figures_of(periods[place]), *map(row.get, _IDENTITY)) for place, row in enumerate(rows)]


async def read_any(connection: Connection, tenant_id: UUID, stretch: Stretch, activity: Activity | None) -> Period:
    """`activity` sets the breathing rate throughout, in place of the diary."""
    if (rules := await connection.fetchrow(_RULES, tenant_id, stretch.user_id)) is None:
        raise NotFound("user")
    if stretch.end_minute <= stretch.start_minute:
        raise Invalid("end must be in a later minute than start.")
    if stretch.end_minute - stretch.start_minute > MAX_DAYS * DAY_MINUTES:
        raise Invalid(f"A period may be at most {MAX_DAYS} days long.")
    (block,) = [block async for block in measure(connection, tenant_id, [stretch])]
    if activity:
        block = replace(block, diaries={0: Diary(activity)})
    return (await _judge(connection, block, [rules_of(rules)]))[0]


def stretch_of(row: Any) -> Stretch:
    return Stretch(row["user_id"], row["start_minute"], row["end_minute"])


def rules_of(row: Any) -> Rules:
    return Rules(row["limits"], row["alert_pm25"], row["valid_coverage"])


async def _judge(connection: Connection, block: Block, rules: Sequence[Rules]) -> list[Period]:
    excluded = await load_excluded(connection, block.users, block.start_minute, block.end_minute)
    periods = []
    for row, measured in enumerate(zip(block.figures(), worn_shares(block), *block.provenance(), strict=True)):
        spans = excluded.get(block.slots[row], [])
        periods.append(_period(block.stretches[row], block.own_means(row), rules[row], spans, *measured))
        if len(periods) % _PERIODS_A_TURN == 0:
            await asyncio.sleep(0)
    return periods


def _period(
    stretch: Stretch,
    means: Floats,
    rules: Rules,
    excluded_spans: Spans,
    figures: Figures,
    worn_share: float | None,
    flags: list[Flag],
    calibrations: list[CalibrationUsed],
) -> Period:
    _, start, end = stretch
    valued = np.isfinite(means)
    ordered = np.sort(means[valued]).astype(np.float64).round(3)
    minutes, measured = len(means), len(ordered)
    excluded = int(np.count_nonzero(covered(excluded_spans, start, end) & ~valued)) if excluded_spans else 0
    is_valid = rules.is_valid(measured, minutes)
    twa_8h = verdicts.twa_8h(figures.mean, minutes) if is_valid else None
    short_term = verdicts.short_term_peak(means) if measured else None
    exceedances = verdicts.exceedances(means, rules, twa_8h, is_shift=minutes <= MAX_SHIFT_MINUTES)
    return Period(
        time_of(start),
        time_of(end),
        minutes,
        measured,
        excluded,
        *figures,
        p95=round(float(np.interp(0.95 * (measured - 1), np.arange(measured), ordered)), 3) if measured else None,
        peak_at=time_of(start + int(np.where(valued, means, -1).argmax())) if measured else None,
        peak_15min=short_term[1] if short_term else None,
        peak_15min_start=time_of(start + short_term[0]) if short_term else None,
        minutes_above=measured - int(ordered.searchsorted(rules.alert_pm25, "right")),
        worn_share=worn_share,
        valid=is_valid,
        invalid_reason=verdicts.invalid_reason(rules, minutes, now_minute() - start, measured, excluded),
        twa_8h=twa_8h,
        limit_8h=rules.limit_over(SHIFT_MINUTES),
        status=verdicts.verdict(exceedances, is_valid=is_valid),
        exceedances=exceedances,
        device_ids=list(dict.fromkeys(used.device_id for used in calibrations)),
        flags=flags,
        calibrations=calibrations,
    )
