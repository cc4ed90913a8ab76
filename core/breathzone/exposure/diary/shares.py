"""Share out what people breathed between the labels in their diaries."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

import numpy as np

from breathzone.exposure.diary.timeline import NO_ENTRY, Diary
from breathzone.exposure.dose import minute_doses_ug
from breathzone.exposure.stretches.listing import Among, every_person
from breathzone.exposure.stretches.measuring import Stretch, measure
from breathzone.kit.arrays import Floats
from breathzone.kit.times import time_of


@dataclass(slots=True)
class ActivityShare:
    """`minutes` are the measured ones. `exposure_share` is of the sum of all measured minutes' levels."""

    label: str | None
    minutes: int
    mean: float | None
    time_share: float | None
    exposure_share: float | None
    dose_ug: float | None
    people: int


@dataclass(slots=True)
class ActivityShares:
    """The largest share is first. The label null is all the time that has none. Letter case is ignored."""

    start: datetime
    end: datetime
    measured_minutes: int
    items: list[ActivityShare]


@dataclass(slots=True)
class _Total:
    label: str | None
    minutes: int = 0
    level_sum: float = 0
    dose_ug: float = 0
    user_ids: set[UUID] = field(default_factory=set)


async def read_shares(among: Among) -> ActivityShares:
    totals: dict[str | None, _Total] = {None: _Total(None)}
    async for people in every_person(among):
        wanted = [Stretch(person.id, among.start_minute, among.end_minute) for person in people]
        async with among.reading() as connection:
            async for block in measure(connection, among.tenant_id, wanted):
                for row, stretch in enumerate(block.stretches if block.parts else []):
                    _add(totals, stretch, block.means[row], block.diary(row))
    minutes, level_sum = sum(each.minutes for each in totals.values()), sum(each.level_sum for each in totals.values())
    items = [
        ActivityShare(
            total.label,
            total.minutes,
            round(total.level_sum / total.minutes, 3) if total.minutes else None,
            round(total.minutes / minutes, 4) if minutes else None,
            round(total.level_sum / level_sum, 4) if level_sum else None,
            round(total.dose_ug, 3) if total.minutes else None,
            len(total.user_ids),
        )
        for total in sorted(totals.values(), key=lambda total: -total.level_sum)
    ]
    return ActivityShares(time_of(among.start_minute), time_of(among.end_minute), minutes, items)


def _add(totals: dict[str | None, _Total], stretch: Stretch, means: Floats, diary: Diary) -> None:
    user_id, start, end = stretch
    labels = [None, *(entry.label for entry in diary.entries)]
    holding, valued = diary.holding(start, end) - NO_ENTRY, np.isfinite(means)
    doses = minute_doses_ug(means, diary.breathing(start, end))
    minutes, level_sums, dose_sums = (
        np.bincount(holding[valued], weights, len(labels)).tolist() for weights in (None, means[valued], doses[valued])
    )
    for index in np.flatnonzero(np.bincount(holding)).tolist():
        label = labels[index]
        total = totals.setdefault(label and label.casefold(), _Total(label))
        total.minutes += minutes[index]
        total.level_sum += level_sums[index]
        total.dose_ug += dose_sums[index]
        if minutes[index]:
            total.user_ids.add(user_id)
