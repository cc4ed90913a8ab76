"""A wearer's peaks in a range, each with its share of what they breathed in it."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import numpy as np

from breathzone.exposure.diary.timeline import Diary
from breathzone.exposure.peaks.finding import Rise, find_rises
from breathzone.exposure.stretches.listing import Among
from breathzone.exposure.stretches.measuring import Stretch, measure
from breathzone.kit.arrays import Floats
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES, time_of

MAX_DAYS = 366


@dataclass(slots=True)
class Peak:
    """`exposure_share` is its part above `background`, over the sum of all the measured minutes in the range.

    `half_life_minutes` is null unless it decayed smoothly. `label` is that of the activity at its start, or else at
    its top.
    """

    start: datetime
    end: datetime
    peak: float
    peak_at: datetime
    background: float
    exposure_share: float
    half_life_minutes: float | None
    label: str | None


@dataclass(slots=True)
class Peaks:
    items: list[Peak]


async def read_peaks(among: Among, user_id: UUID) -> Peaks:
    """Look at whole hours from a day before until a day after, so that a peak is the same in any range."""
    origin = (among.start_minute - DAY_MINUTES) // HOUR_MINUTES * HOUR_MINUTES
    stop = (among.end_minute + DAY_MINUTES) // HOUR_MINUTES * HOUR_MINUTES
    async with among.reading() as connection:
        (block,) = [block async for block in measure(connection, among.tenant_id, [Stretch(user_id, origin, stop)])]
    asked = slice(among.start_minute - origin, among.end_minute - origin)
    return Peaks(await asyncio.to_thread(_peaks, block.means[0], block.diary(0), origin, asked))


def _peaks(means: Floats, diary: Diary, origin: int, asked: slice) -> list[Peak]:
    total = float(np.nansum(means[asked], dtype=np.float64))
    return [
        Peak(
            time_of(origin + rise.start),
            time_of(origin + rise.end),
            round(float(means[rise.top]), 3),
            time_of(origin + rise.top),
            round(rise.background, 3),
            round(excess / total, 4),
            rise.half_life_minutes,
            diary.label_at(origin + rise.start) or diary.label_at(origin + rise.top),
        )
        for rise in find_rises(means)
        if (excess := _excess_within(rise, asked))
    ]


def _excess_within(rise: Rise, asked: slice) -> float:
    return float(rise.excess[max(asked.start - rise.start, 0) : max(asked.stop - rise.start, 0)].sum())
