"""Who and what a tenant's record holds, for a client to choose its dates and its choices from."""

from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version

from breathzone.exposure.stretches.listing import Among
from breathzone.kit.times import time_of

_VERSION = version("breathzone")

_PEOPLE = "SELECT count(*), mode() WITHIN GROUP (ORDER BY timezone) FROM users WHERE tenant_id = $1 AND {own}"
_ATTRIBUTES = """
SELECT jsonb_object_keys(attributes) FROM users WHERE tenant_id = $1 AND {own}
UNION SELECT jsonb_object_keys(attributes) FROM periods WHERE tenant_id = $1 AND {whose} ORDER BY 1
"""
# The hour of a handover may hold only the other wearer's readings, so it counts only beside a whole hour of this one's.
_MEASURED = """
SELECT min(CASE WHEN first - start_minute < 60 THEN start_minute ELSE first END),
    max(CASE WHEN end_minute - last < 120 THEN end_minute - 1 ELSE last END)
FROM wearings, LATERAL (
    SELECT min(hours.start_minute) AS first, max(hours.start_minute) AS last FROM hours
    WHERE hours.tenant_id = $1 AND hours.device_id = wearings.device_id
        AND hours.start_minute BETWEEN wearings.start_minute AND wearings.end_minute - 60
) AS measured
WHERE tenant_id = $1 AND {whose}
"""


@dataclass(slots=True)
class Outline:
    """`timezone` is the one that most of the people have. The times are to about an hour.

    `attributes` are the names that those people and their periods have. `version` is the service's.
    """

    people: int
    timezone: str
    first_reading_at: datetime | None
    last_reading_at: datetime | None
    attributes: list[str]
    version: str


async def read_outline(among: Among) -> Outline:
    conditions = {"own": among.whose("id"), "whose": among.whose()}
    async with among.reading() as connection:
        [(people, timezone)], [minutes], names = [
            await connection.fetch(query.format(**conditions), *among.owners)
            for query in (_PEOPLE, _MEASURED, _ATTRIBUTES)
        ]
    first, last = (None if minute is None else time_of(minute) for minute in minutes)
    return Outline(people, timezone or "UTC", first, last, [name for (name,) in names], _VERSION)
