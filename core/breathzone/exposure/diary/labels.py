"""Guess what a wearer was doing from what they have noted at like times before."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.days import timezone_of
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES, time_of
from breathzone.store.database import Connection

MAX_LABELS = 20
_ENTRIES_USED = 500
_SPREAD_MINUTES = 60
_HALF_LIFE = timedelta(days=30)
# What an entry counts for at another time of day, and on the other kind of day, where a perfect match counts 1.
_OTHER_TIME = 0.05
_OTHER_DAY = 0.5
_SATURDAY = 5

_LATEST = f"""
SELECT start_minute, end_minute, label, exertion FROM activities WHERE tenant_id = $1 AND user_id = $2
ORDER BY end_minute DESC LIMIT {_ENTRIES_USED}
"""


@dataclass(slots=True)
class Label:
    """The spelling and the `exertion` are those of its latest use. `uses` is of the last 500 entries."""

    label: str
    exertion: Activity | None
    uses: int


@dataclass(slots=True)
class Labels:
    items: list[Label]


async def likeliest_labels(connection: Connection, tenant_id: UUID, user_id: UUID, moment: datetime) -> Labels:
    zone = ZoneInfo(await timezone_of(connection, tenant_id, user_id))
    labels: dict[str, Label] = {}
    scores: dict[str, float] = {}
    for start, end, label, exertion in await connection.fetch(_LATEST, tenant_id, user_id):
        key = label.casefold()
        labels.setdefault(key, Label(label, exertion, 0)).uses += 1
        scores[key] = scores.get(key, 0) + _likeness(
            moment.astimezone(zone), time_of(start).astimezone(zone), end - start
        )
    return Labels([labels[key] for key in sorted(scores, key=lambda key: -scores[key])[:MAX_LABELS]])


def _likeness(moment: datetime, start: datetime, length_minutes: int) -> float:
    after_start = ((moment.hour - start.hour) * HOUR_MINUTES + moment.minute - start.minute) % DAY_MINUTES
    apart_minutes = max(0, min(after_start - length_minutes, DAY_MINUTES - after_start))
    by_time = max(_OTHER_TIME, math.exp(-((apart_minutes / _SPREAD_MINUTES) ** 2) / 2))
    by_day = 1 if (moment.weekday() >= _SATURDAY) == (start.weekday() >= _SATURDAY) else _OTHER_DAY
    return by_time * by_day * math.pow(0.5, abs(moment - start) / _HALF_LIFE)
