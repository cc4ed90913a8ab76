"""List episodes, the latest to open first. A late one is recorded after those that followed it, so ids do not do."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field

from breathzone.alerts.repository import COLUMNS, alert_of
from breathzone.alerts.schemas import AlertRead, Kind
from breathzone.kit.batching import Batcher
from breathzone.kit.errors import NotFound
from breathzone.kit.schemas import Moment, Page
from breathzone.kit.times import floor_minute, time_of
from breathzone.store.batch_reads import reading_by_tenant
from breathzone.store.database import Connection, Database
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.alerts import ENDS_AT

_CONDITIONS = {"kind": "kind = {}", "late": "late = {}", "start": f"{ENDS_AT} >= {{}}", "end": "opened_at < {}"}
_IN_GROUP = """
(SELECT true FROM memberships WHERE tenant_id = alerts.tenant_id AND group_id = $2 AND user_id = alerts.user_id)
"""
_GROUP_EXISTS = "SELECT true FROM groups WHERE tenant_id = $1 AND id = $2"
# A user with no episodes gives one row of nulls.
_OF_USERS = f"""
SELECT place - 1, alert.* FROM {BATCH}
    CROSS JOIN LATERAL (SELECT FROM users WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0) AS wearer
    LEFT JOIN LATERAL ({{page}}) AS alert ON true
"""


class AlertFilter(BaseModel, frozen=True):
    cursor: str | None = Field(
        None, pattern=r"^[0-9]{1,9}\.[0-9a-f]{32}$", description="The `next` of the page before."
    )
    limit: int = Field(100, ge=1, le=1000)
    open: bool | None = Field(None, description="Only open episodes, or only closed ones.")
    kind: Kind | None = None
    late: bool | None = Field(None, description="Only those that were over before they were recorded, or the rest.")
    start: Moment | None = Field(None, description="Only those that were still open at this time, or opened later.")
    end: Moment | None = Field(None, description="Only those that opened before this time.")


class TenantAlertFilter(AlertFilter, frozen=True):
    group_id: UUID | None = Field(None, description="Only those of this group's members.")


class AlertReader:
    """Answers concurrent requests for users' episodes with one query."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher = Batcher(self._read, max_batch=32, max_waiting=5000)

    async def read(self, tenant_id: UUID, user_id: UUID, wanted: AlertFilter) -> Page[AlertRead]:
        page = await self._batcher.submit(wanted, (tenant_id, user_id))
        if page is None:
            raise NotFound("user")
        return page

    async def _read(self, wanted: AlertFilter, asked: list[tuple[UUID, UUID]]) -> list[Page[AlertRead] | None]:
        users, slots = Subjects.by_tenant("user", asked)
        query, arguments = _page_query(wanted, "tenant_id = batch.tenant_id AND user_id = batch.id", 3)
        async with reading_by_tenant(self._database) as reader:
            rows = await reader.fetch(_OF_USERS.format(page=query), users.tenant_ids, users.ids, *arguments)
        found: dict[int, list[AlertRead]] = defaultdict(list)
        for slot, *values in rows:
            found[slot] += [alert_of(values)] if values[0] else []
        return [_page(found[slot], wanted) if slot in found else None for slot in slots]


async def tenant_alerts(connection: Connection, tenant_id: UUID, wanted: TenantAlertFilter) -> Page[AlertRead]:
    """The connection's scope decides whose episodes are seen."""
    owner, whose = [tenant_id], "tenant_id = $1"
    if wanted.group_id:
        owner, whose = [tenant_id, wanted.group_id], f"{whose} AND {_IN_GROUP}"
        if not await connection.fetchval(_GROUP_EXISTS, *owner):
            raise NotFound("group")
    query, arguments = _page_query(wanted, whose, len(owner) + 1)
    return _page(list(map(alert_of, await connection.fetch(query, *owner, *arguments))), wanted)


def _page_query(wanted: AlertFilter, whose: str, first_parameter: int) -> tuple[str, list[Any]]:
    """Only the conditions that are given go into the text, so that each kind of question has its own plan."""
    given = wanted.model_dump(include=set(_CONDITIONS), exclude_none=True)
    conditions, arguments = [whose, *(_CONDITIONS[name] for name in given)], list(given.values())
    if wanted.open is not None:
        conditions.append("closed_at IS NULL" if wanted.open else "closed_at IS NOT NULL")
    if wanted.cursor:
        minute, alert_id = wanted.cursor.split(".")
        conditions.append("(opened_at, id) < ({}, {})")
        arguments += [time_of(int(minute)), UUID(alert_id)]
    arguments.append(wanted.limit + 1)
    query = f"SELECT {COLUMNS} FROM alerts WHERE {' AND '.join(conditions)} ORDER BY opened_at DESC, id DESC LIMIT {{}}"
    return query.format(*(f"${first_parameter + index}" for index in range(len(arguments)))), arguments


def _page(alerts: Sequence[AlertRead], wanted: AlertFilter) -> Page[AlertRead]:
    last = alerts[wanted.limit - 1] if len(alerts) > wanted.limit else None
    cursor = f"{floor_minute(last.opened_at)}.{last.id.hex}" if last else None
    return Page(items=list(alerts[: wanted.limit]), next=cursor)
