"""Exposure over any period: a shift, a commute, a whole study."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE
from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.figures import figures_of, rolling_levels
from breathzone.exposure.provenance import CalibrationUsed, Flag, calibrations_of, flags_of
from breathzone.kit.arrays import Floats
from breathzone.kit.errors import Invalid
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES, time_of
from breathzone.record.minutes.loading import stretches
from breathzone.record.minutes.series import means_so_far
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

MAX_PERIOD_DAYS = 1100
SHORT_TERM_MINUTES = 15
_SHIFT_MINUTES = 8 * HOUR_MINUTES


@dataclass(slots=True)
class Period:
    """`twa_8h` is `mean` × the period's hours ÷ 8, so it takes gaps to be like the measured time.

    `peak` is the highest minute. `peak_15min` is the highest mean of 15 minutes in a row, and is null unless some 15
    have a value in 12. `dose_ug` counts measured minutes only.
    """

    start: datetime
    end: datetime
    minutes: int
    mean: float | None
    coverage: float
    peak: float | None
    dose_ug: float | None
    twa_8h: float | None
    peak_15min: float | None
    peak_15min_start: datetime | None
    flags: list[Flag]
    calibrations: list[CalibrationUsed]


async def read_period(
    connection: Connection, wearer: Subjects, activity: Activity, start_minute: int, end_minute: int
) -> Period:
    length = end_minute - start_minute
    if length <= 0:
        raise Invalid("end must be in a later minute than start.")
    if length > MAX_PERIOD_DAYS * DAY_MINUTES:
        raise Invalid(f"A period may be at most {MAX_PERIOD_DAYS} days long.")
    means = np.full((1, length), np.nan, np.float32)
    flags: list[Flag] = []
    calibrations: list[CalibrationUsed] = []
    async for start, end, timelines in stretches(connection, wearer, start_minute, end_minute):
        means[:, start - start_minute : end - start_minute] = means_so_far(timelines, start, end)
        flags += flags_of(timelines, start, end)[0]
        calibrations += calibrations_of(timelines, start, end)[0]
    (figures,) = figures_of(means, [activity])
    twa_8h = None if figures.mean is None else round(figures.mean * length / _SHIFT_MINUTES, 3)
    peak = short_term_peak(means[0])
    return Period(
        time_of(start_minute),
        time_of(end_minute),
        length,
        *figures,
        twa_8h,
        peak[1] if peak else None,
        time_of(start_minute + peak[0]) if peak else None,
        list(dict.fromkeys(flags)),
        list(dict.fromkeys(calibrations)),
    )


def short_term_peak(means: Floats) -> tuple[int, float] | None:
    """Return where the highest 15 minutes begin, and their mean.

    With under 75 % coverage they count by their lower bound, so that a gap beside a spike neither hides nor inflates
    it. If none has that coverage the peak is unknown, since a lower bound alone would read gaps as clean air.
    """
    levels, coverages = rolling_levels(means, SHORT_TERM_MINUTES)
    if not (coverages >= MIN_COVERAGE).any():
        return None
    highest = np.flatnonzero(levels == levels.max())
    start = int(highest[coverages[highest].argmax()])
    return start, float(levels[start])
