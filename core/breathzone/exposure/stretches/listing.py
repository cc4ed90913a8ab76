"""Page through periods, activities or exclusions in the order of their starts, or through their people."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self
from uuid import UUID

from breathzone.exposure.stretches.schemas import Range
from breathzone.kit.errors import Invalid, NotFound
from breathzone.kit.times import END_MINUTE, ceil_minute, floor_minute, now_minute
from breathzone.store.database import Connection, Database
from breathzone.store.scope import Scope

PAGE_ROWS = 500
PAGE_PEOPLE = 50

_PAGE = """
SELECT * FROM ({rows}) AS stretch
WHERE end_minute > $4 AND start_minute < $5 AND (start_minute, id) {beyond} ($6, $7)
ORDER BY start_minute {order}, id {order} LIMIT $8
"""
_PEOPLE = """
SELECT id, name, external_id, timezone FROM users WHERE tenant_id = $1 AND {whose} AND id > $4 ORDER BY id LIMIT $5
"""
_EXISTS = "SELECT true FROM {noun}s WHERE tenant_id = $1 AND id = $2"


class Person(NamedTuple):
    id: UUID
    name: str
    external_id: str | None
    timezone: str


@dataclass(frozen=True)
class Among:
    """Whose time is asked about, and when. `scope` is the caller's own, and bounds the rest."""

    database: Database
    tenant_id: UUID
    scope: Scope
    user_id: UUID | None = None
    group_id: UUID | None = None
    start_minute: int = 0
    end_minute: int = END_MINUTE

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        return self.database.reading(self.tenant_id, self.scope)

    async def narrowed(self, wanted: Range, user_id: UUID | None = None, group_id: UUID | None = None) -> Self:
        """Refuse a user or a group that the caller cannot see, where an empty list would hide the mistake."""
        if wanted.start and wanted.end and wanted.start > wanted.end:
            raise Invalid("end must not be before start.")
        for noun, named in (("user", user_id), ("group", group_id)):
            if named:
                async with self.reading() as connection:
                    if not await connection.fetchval(_EXISTS.format(noun=noun), self.tenant_id, named):
                        raise NotFound(noun)
        return replace(
            self,
            user_id=user_id,
            group_id=group_id,
            start_minute=floor_minute(wanted.start) if wanted.start else 0,
            end_minute=ceil_minute(wanted.end) if wanted.end else END_MINUTE,
        )

    def so_far(self) -> Self:
        return replace(self, end_minute=min(self.end_minute, now_minute() + 1))

    def whose(self, column: str = "user_id") -> str:
        """Return a condition on a user's id, over the parameters `$1` to `$3` that `owners` gives.

        Each case has a text of its own, since a plan made for all of them could use no index.
        """
        members = "SELECT user_id FROM memberships WHERE tenant_id = $1 AND group_id = $3"
        user = f"{column} = $2" if self.user_id else "$2::uuid IS NULL"
        return f"{user} AND {f'{column} IN ({members})' if self.group_id else '$3::uuid IS NULL'}"

    @property
    def owners(self) -> tuple[UUID, UUID | None, UUID | None]:
        return self.tenant_id, self.user_id, self.group_id


async def fetch_page(
    among: Among, rows: str, cursor: str | None, limit: int, *more: object, newest_first: bool = False
) -> tuple[Sequence[Any], str | None]:
    """Return a page of the query `rows`, in which `{whose}` is filled in and `more` are `$9` onwards."""
    outset, beyond, order = (END_MINUTE + 1, "<", "DESC") if newest_first else (-1, ">", "ASC")
    minute, _, row_id = (cursor or cursor_at(outset, UUID(int=0))).partition("_")
    query = _PAGE.format(rows=rows.format(whose=among.whose()), beyond=beyond, order=order)
    bounds = among.start_minute, among.end_minute, int(minute), UUID(row_id), limit + 1
    async with among.reading() as connection:
        found = await connection.fetch(query, *among.owners, *bounds, *more)
    if len(found) <= limit:
        return found, None
    return found[:limit], cursor_at(found[limit - 1]["start_minute"], found[limit - 1]["id"])


def cursor_at(start_minute: int, row_id: UUID) -> str:
    return f"{start_minute}_{row_id.hex}"


async def every_page(among: Among, rows: str) -> AsyncIterator[Sequence[Any]]:
    cursor = None
    while True:
        found, cursor = await fetch_page(among, rows, cursor, PAGE_ROWS)
        yield found
        if cursor is None:
            return


async def fetch_people(among: Among, after: UUID | None, limit: int) -> tuple[list[Person], UUID | None]:
    """Return a page of people by id, and the cursor of the next."""
    query = _PEOPLE.format(whose=among.whose("id"))
    async with among.reading() as connection:
        found = await connection.fetch(query, *among.owners, after or UUID(int=0), limit + 1)
    return list(map(Person._make, found[:limit])), found[limit - 1]["id"] if len(found) > limit else None


async def every_person(among: Among) -> AsyncIterator[list[Person]]:
    cursor = None
    while True:
        people, cursor = await fetch_people(among, cursor, PAGE_PEOPLE)
        yield people
        if cursor is None:
            return
