"""Whose data an export covers, and how its pages are handed on."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from breathzone.exposure.stretches.listing import Among
from breathzone.kit.times import END_MINUTE, HOUR_MINUTES, minutes_touched
from breathzone.record.minutes.filling import MAX_HOLD_MINUTES
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.store.database import Connection, Database
from breathzone.store.scope import EVERYONE, Scope
from breathzone.store.subjects import Subjects

PAGE_OWNERS = 200

# Builds one Arrow record batch from what was read. It runs in a thread, after the transaction has ended.
Page = Callable[[], Any]

_HOUR = f"""
SELECT start_minute FROM hours WHERE tenant_id = $1 AND device_id = worn.device_id
    AND start_minute > greatest(worn.start, $4::int - {MAX_HOLD_MINUTES}) - {HOUR_MINUTES}
    AND start_minute < least(worn.stop, $5::int)
ORDER BY start_minute
"""
_WEARERS = f"""
SELECT id, name, external_id, timezone, first, stop FROM (
    SELECT * FROM users WHERE tenant_id = $1 AND id >= $2 AND id <= $3 ORDER BY id LIMIT {PAGE_OWNERS + 1}
) AS wearer, LATERAL (
    SELECT min(greatest(first.start_minute, worn.start, $4)) AS first,
        max(least(last.start_minute + {HOUR_MINUTES + MAX_HOLD_MINUTES}, worn.stop, $5)) AS stop
    FROM (
        SELECT device_id, start_minute AS start, end_minute AS stop
        FROM wearings WHERE tenant_id = $1 AND user_id = wearer.id OFFSET 0
    ) AS worn, LATERAL ({_HOUR} LIMIT 1) AS first, LATERAL ({_HOUR} DESC LIMIT 1) AS last
) AS extent
ORDER BY id
"""


@dataclass(frozen=True)
class Selection:
    """One user, one group, or everyone whom the caller reaches, from `start_ms` until `end_ms`.

    `scope` is narrowed to that user or group, so row-level security leaves everyone else out.
    """

    database: Database
    tenant_id: UUID
    user_id: UUID | None
    start_ms: int = 0
    end_ms: int = END_MINUTE * MINUTE_MS
    scope: Scope = EVERYONE
    is_for_wearer: bool = False

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        return self.database.reading(self.tenant_id, self.scope)

    @property
    def is_whole_tenant(self) -> bool:
        return self.scope.everyone

    @property
    def has_end(self) -> bool:
        return self.minutes[1] < END_MINUTE

    @property
    def among(self) -> Among:
        return Among(self.database, self.tenant_id, self.scope, self.user_id, None, *self.minutes)

    @property
    def minutes(self) -> tuple[int, int]:
        return minutes_touched(self.start_ms, self.end_ms)


class Wearer(NamedTuple):
    """Of the minutes that were asked for, none before `start_minute` or from `end_minute` on has a value."""

    id: UUID
    name: str
    external_id: str | None
    timezone: str
    start_minute: int
    end_minute: int


@dataclass(frozen=True)
class Group:
    """Wearers who are read together over the same minutes."""

    users: Subjects
    wearers: list[Wearer]
    start_minute: int
    end_minute: int


async def groups(selection: Selection, start_minute: int, end_minute: int, page_minutes: int) -> AsyncIterator[Group]:
    """Yield the users who have data, by id, as many together as have `page_minutes` between them, or else alone."""
    together: list[Wearer] = []
    start, end = END_MINUTE, 0
    async for wearer in _wearers(selection, start_minute, end_minute):
        span = max(end, wearer.end_minute) - min(start, wearer.start_minute) + 2 * HOUR_MINUTES
        if together and (len(together) + 1) * span > page_minutes:
            yield _group(selection, together, start, end)
            together, start, end = [], END_MINUTE, 0
        together.append(wearer)
        start, end = min(start, wearer.start_minute), max(end, wearer.end_minute)
    if together:
        yield _group(selection, together, start, end)


def _group(selection: Selection, wearers: list[Wearer], start_minute: int, end_minute: int) -> Group:
    return Group(
        Subjects.of("user", selection.tenant_id, [each.id for each in wearers]), wearers, start_minute, end_minute
    )


async def _wearers(selection: Selection, start_minute: int, end_minute: int) -> AsyncIterator[Wearer]:
    first_id: UUID | None = selection.user_id or UUID(int=0)
    last_id = selection.user_id or UUID(int=2**128 - 1)
    while first_id:
        async with selection.reading() as connection:
            rows = await connection.fetch(_WEARERS, selection.tenant_id, first_id, last_id, start_minute, end_minute)
        for row in rows[:PAGE_OWNERS]:
            if row["first"] is not None and row["first"] < row["stop"]:
                yield Wearer._make(row)
        first_id = rows[-1]["id"] if len(rows) > PAGE_OWNERS else None
