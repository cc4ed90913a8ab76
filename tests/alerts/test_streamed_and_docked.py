"""The record of a week of shifts does not depend on when its readings arrived."""

from collections import Counter
from uuid import UUID

import numpy as np

from breathzone.accounts.users.changes import Touched
from breathzone.alerts.evaluation import evaluate, evaluate_late
from breathzone.alerts.review import review
from breathzone.forecasts.outlooks import gather
from breathzone.kit.times import time_of
from breathzone.store.subjects import Subjects
from tests.support.client import T0, Wearer

PAIRS, DAYS, SHIFT_MINUTES, UPLOAD_MINUTES = 10, 7, 480, 12
START = T0 // 60
LIMITS = [{"hours": 1, "pm25": 90}, {"hours": 8, "pm25": 60}, {"hours": 24, "pm25": 22}]

_ARRIVE = 'UPDATE assignments SET "end" = $2 WHERE device_id = ANY($1)'
_RECORD = """
SELECT kind, window_hours, opened_at, closed_at, outcome, level, peak FROM alerts WHERE user_id = $1 ORDER BY 3, 1, 2
"""


def week_of_shifts(random):
    """Stretches of clean air, dust and gaps, each of any length."""
    readings = []
    for day in range(DAYS):
        levels = random.choice([np.nan, 5, 5, 20, 31, 37, 70, 150, 500], 60)
        shift = np.repeat(levels, random.choice([1, 2, 3, 8, 15, 35, 70, 160], 60))[:SHIFT_MINUTES]
        shift = (shift * random.uniform(0.9, 1.1, len(shift))).round(1).tolist()
        readings += [{"time": T0 + (day * 1440 + at) * 60, "pm25": pm25} for at, pm25 in enumerate(shift) if pm25 >= 0]
    return readings


async def replay(connection, streamed, docked):
    """Play the week through the fold's alert step. Each device's assignment ends where its uploads have got to."""
    tenant_id = UUID(streamed[0].tenant.id)
    streaming, docking = (Subjects.of("user", tenant_id, [UUID(w.id) for w in own]) for own in (streamed, docked))

    async def arrive(wearers, minute):
        await connection.execute(_ARRIVE, [wearer.device_id for wearer in wearers], time_of(minute))

    async def sweep(users, minute):
        await review(connection, users, [minute] * PAIRS, minute)

    await arrive(streamed + docked, START)
    for start in range(START, START + DAYS * 1440, 1440):
        end = start + SHIFT_MINUTES
        for minute in range(start + UPLOAD_MINUTES, end + 1, UPLOAD_MINUTES):
            await arrive(streamed, minute)
            timelines = (await gather(connection, streaming, [minute, minute + 1])).timelines
            await evaluate(connection, streaming, [minute - UPLOAD_MINUTES] * PAIRS, timelines, minute)
        await sweep(docking, end)
        await arrive(docked, end)
        await evaluate_late(connection, Touched(docking, [start] * PAIRS, [end - 1] * PAIRS, b""), end + 90)
        for minute in (end + 100, end + 500, end + 950):
            await sweep(streaming, minute)
            await sweep(docking, minute)
    return [[[tuple(row) for row in await connection.fetch(_RECORD, w.id)] for w in own] for own in (streamed, docked)]


def test_a_week_of_shifts_leaves_the_same_record_streamed_or_docked(tenant, with_database):
    random = np.random.default_rng(12)
    streamed, docked = ([Wearer(tenant, {"limits": LIMITS}, interval_s=60) for _ in range(PAIRS)] for _ in range(2))
    for pair in zip(streamed, docked, strict=True):
        readings = week_of_shifts(random)
        for wearer in pair:
            wearer.device.post("/readings", {"readings": readings})
            tenant.post("/devices", {"name": "Keeps them a wearer when the other's time ends", "user_id": wearer.id})
    tenant.stack.settle(tenant.id)
    assert tenant.get("/alerts")["items"] == [], "What is older than a week is not recorded."

    async def uncommitted(database):
        """So that the service's own sweep, which knows the true time, sees none of it."""
        async with database.across_tenants() as connection:
            await connection.execute("BEGIN")
            try:
                return await replay(connection, streamed, docked)
            finally:
                await connection.execute("ROLLBACK")

    as_streamed, as_docked = with_database(uncommitted)
    assert as_streamed == as_docked
    seen = Counter((kind, outcome) for record in as_docked for kind, _, _, _, outcome, _, _ in record)
    assert all(
        seen[kind, outcome] > 10 for kind in ("high_now", "limit_exceeded") for outcome in ("cleared", "no_data")
    )
