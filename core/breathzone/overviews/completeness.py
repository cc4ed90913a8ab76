"""How much of each local day each person measured."""

from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID

from pydantic import Field

from breathzone.exposure.days import MAX_DAYS, Date, elapsed_minutes, measure_days
from breathzone.exposure.stretches.listing import Among, Person
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import Text
from breathzone.kit.times import now
from breathzone.store.paging import Paging

DEFAULT_DAYS = 14
# A long range has fewer people to a page.
MAX_CELLS = 10_000

_PEOPLE = """
SELECT id, name, external_id, timezone FROM users
WHERE tenant_id = $1 AND {whose} AND strpos(lower(concat_ws(chr(10), name, external_id)), lower($4)) > 0
    AND ($5::uuid IS NULL OR (lower(name), id) > (SELECT lower(name), id FROM users WHERE tenant_id = $1 AND id = $5))
ORDER BY lower(name), id LIMIT $6
"""
_VALID_COVERAGE = "SELECT valid_coverage FROM tenants WHERE id = $1"


class CompletenessQuery(Paging):
    user_id: UUID | None = None
    group_id: UUID | None = None
    search: Text | None = Field(None, description="Only names and external ids that contain this, in any letter case.")
    start: Date | None = Field(None, description="By default, 13 days before `end`.")
    end: Date | None = Field(None, description="Included. By default, today in UTC.")


@dataclass(slots=True)
class PersonDays:
    """One entry for each of `dates`, in the person's own time zone. A day that has not begun has no coverage."""

    user_id: UUID
    name: str
    external_id: str | None
    timezone: str
    coverage: list[float | None]
    mean: list[float | None]


@dataclass(slots=True)
class Completeness:
    dates: list[date]
    valid_coverage: float
    items: list[PersonDays]
    next: str | None


async def read_completeness(among: Among, wanted: CompletenessQuery) -> Completeness:
    last = wanted.end or now().date()
    first = wanted.start or last - timedelta(DEFAULT_DAYS - 1)
    if not 0 < (count := (last - first).days + 1) <= MAX_DAYS:
        raise Invalid(f"end must not be before start, and the range may have at most {MAX_DAYS} days.")
    people, cursor = await _people_by_name(among, wanted, min(wanted.limit, MAX_CELLS // count))
    items = [PersonDays(*person, [None] * count, [None] * count) for person in people]
    wearers = [(person.id, person.timezone) for person in people]
    async with among.reading() as connection:
        valid_coverage = await connection.fetchval(_VALID_COVERAGE, among.tenant_id)
        async for block, owners in measure_days(connection, among.tenant_id, wearers, first, last):
            elapsed = elapsed_minutes(block)
            for (place, span), so_far, figures in zip(owners, elapsed, block.figures(elapsed), strict=True):
                item, day = items[place], (span.date - first).days
                item.coverage[day], item.mean[day] = figures.coverage if so_far else None, figures.mean
    dates = [first + timedelta(day) for day in range(count)]
    return Completeness(dates, valid_coverage, items, str(cursor) if cursor else None)


async def _people_by_name(among: Among, wanted: CompletenessQuery, limit: int) -> tuple[list[Person], UUID | None]:
    query = _PEOPLE.format(whose=among.whose("id"))
    async with among.reading() as connection:
        found = await connection.fetch(query, *among.owners, wanted.search or "", wanted.cursor, limit + 1)
    return list(map(Person._make, found[:limit])), found[limit - 1]["id"] if len(found) > limit else None
