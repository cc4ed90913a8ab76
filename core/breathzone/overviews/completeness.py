"""How much of each local day each person measured."""

from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID

from pydantic import Field

from breathzone.exposure.days import MAX_DAYS, Date, elapsed_minutes, measure_days
from breathzone.exposure.stretches.listing import Among, fetch_people
from breathzone.kit.errors import Invalid
from breathzone.kit.times import now
from breathzone.store.paging import Paging

DEFAULT_DAYS = 14
# A long range has fewer people to a page.
MAX_CELLS = 10_000

_VALID_COVERAGE = "SELECT valid_coverage FROM tenants WHERE id = $1"


class CompletenessQuery(Paging):
    user_id: UUID | None = None
    group_id: UUID | None = None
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
    people, cursor = await fetch_people(among, wanted.cursor, min(wanted.limit, MAX_CELLS // count))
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
