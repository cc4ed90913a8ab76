"""Rank a tenant's wearers, and page through them."""

import heapq
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field

from breathzone.accounts.keys.callers import Caller
from breathzone.exposure.windows import STALE_AFTER_MINUTES, old_currents
from breathzone.kit.errors import NotFound
from breathzone.kit.schemas import Moment, Text
from breathzone.kit.times import now_minute, time_of
from breathzone.overviews.cohort.attention import Rank
from breathzone.overviews.cohort.estimates import estimate
from breathzone.overviews.cohort.members import Member, members_of, rank_of
from breathzone.overviews.cohort.orders import CURSOR_PATTERN, Counts, first_part, later_part
from breathzone.store.database import Database
from breathzone.store.subjects import Subjects

# Measuring a wearer reads a day of their minutes. Further down than this, the estimate of their place stands.
MEASURED = 1000
# Small enough that the event loop is never held for long.
_BLOCK = 50
_GROUP = "SELECT true FROM groups WHERE tenant_id = $1 AND id = $2"


class CohortQuery(BaseModel):
    sort: Literal["attention", "name"] = "attention"
    search: Text | None = Field(None, description="Only names and external ids that contain this, in any letter case.")
    group_id: UUID | None = None
    only: Literal["attention", "on_shift"] | None = None
    at: Moment | None = Field(None, description="Now by default. Only the whole minutes before it are used.")
    limit: int = Field(100, ge=1, le=1000)
    cursor: str | None = Field(None, pattern=CURSOR_PATTERN, description="The `next` of the page before.")


@dataclass(slots=True)
class CohortPage:
    """`total` counts the wearers on all pages."""

    at: datetime
    total: int
    counts: Counts
    items: list[Member]
    next: str | None


async def read_cohort(database: Database, caller: Caller, wanted: CohortQuery, at_minute: int) -> CohortPage:
    if wanted.cursor:
        part = await later_part(database, caller, wanted.cursor, wanted.limit)
    else:
        ranks = await _ranks(database, caller, wanted, at_minute)
        ranks.sort(key=Rank.by_name if wanted.sort == "name" else Rank.by_attention)
        subsets = {
            None: ranks,
            "attention": [rank for rank in ranks if rank.reasons],
            "on_shift": [rank for rank in ranks if rank.is_on_shift],
        }
        counts, order = Counts(*map(len, subsets.values())), [rank.user_id for rank in subsets[wanted.only]]
        part = await first_part(database, caller, order, counts, wanted.limit)
    items = [member async for member in _measure(database, caller, part.user_ids, at_minute)]
    if silent := [member for member in items if member.current is None]:
        async with database.reading(caller.tenant_id, caller.scope) as connection:
            users = Subjects.of("user", caller.tenant_id, [member.id for member in silent])
            for slot, current in (await old_currents(connection, users, at_minute)).items():
                silent[slot].current = current
    return CohortPage(time_of(at_minute), part.total, part.counts, items, part.next)


async def _ranks(database: Database, caller: Caller, wanted: CohortQuery, at_minute: int) -> list[Rank]:
    async with database.reading(caller.tenant_id, caller.scope) as connection:
        if wanted.group_id and not await connection.fetchval(_GROUP, caller.tenant_id, wanted.group_id):
            raise NotFound("group")
        estimated, unchecked = await estimate(connection, caller.tenant_id, wanted.search, wanted.group_id, at_minute)
    # Alerts and checks say nothing of the past.
    count = len(estimated) if now_minute() - at_minute > STALE_AFTER_MINUTES else MEASURED
    to_measure = {rank.user_id for rank in heapq.nsmallest(count, estimated, Rank.by_attention)}.union(unchecked)
    measured = [rank_of(member) async for member in _measure(database, caller, list(to_measure), at_minute)]
    return measured + [rank for rank in estimated if rank.user_id not in to_measure]


async def _measure(
    database: Database, caller: Caller, user_ids: Sequence[UUID], at_minute: int
) -> AsyncIterator[Member]:
    for start in range(0, len(user_ids), _BLOCK):
        # A connection for each block, so that uploads and other reads get their turn at the pool.
        async with database.reading(caller.tenant_id, caller.scope) as connection:
            members = await members_of(connection, caller.tenant_id, user_ids[start : start + _BLOCK], at_minute)
        for member in members:
            yield member
