"""Each wearer's current level and rolling windows, for a whole batch at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from breathzone.accounts.limits import Status, StoredLimit, status_of, window_minutes
from breathzone.exposure.provenance import CalibrationUsed, Flag, calibrations_of, flags_of
from breathzone.kit.arrays import Floats
from breathzone.kit.times import DAY_MINUTES, time_of
from breathzone.record.minutes.loading import Latest, latest_values, load_as_of
from breathzone.record.minutes.series import mean_and_coverage
from breathzone.record.minutes.timelines import Timelines, last_valued
from breathzone.store.batch_reads import BatchReader
from breathzone.store.subjects import BATCH, Subjects

STALE_AFTER_MINUTES = 15

_LIMITS = f"""
SELECT place - 1, limits FROM {BATCH},
    LATERAL (SELECT limits FROM user_settings WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0) AS wearer
"""


@dataclass(slots=True)
class Current:
    """The latest minute. It is stale once it is more than 15 minutes older than `at`."""

    time: datetime
    pm25: float
    stale: bool


@dataclass(slots=True)
class Window:
    """`mean` is over the minutes with a value, `coverage` is their share, and `lower_bound` counts gaps as zero."""

    hours: float
    limit: float
    source: str
    mean: float | None
    peak: float | None
    coverage: float
    lower_bound: float
    status: Status


@dataclass(slots=True)
class Exposure:
    """`flags` and `calibrations` cover the 24 hours before `at`, or the longest window if that is longer."""

    at: datetime
    current: Current | None
    windows: list[Window]
    flags: list[Flag]
    calibrations: list[CalibrationUsed]


async def limits_of(reader: BatchReader, users: Subjects) -> dict[int, list[StoredLimit]]:
    """Return the limits in force for each user that exists, by slot."""
    return {row[0]: row[1] for row in await reader.fetch(_LIMITS, users.tenant_ids, users.ids)}


def reach_minutes(limits: Sequence[StoredLimit]) -> int:
    """Return how far back an exposure answer looks."""
    return max(DAY_MINUTES, *map(window_minutes, limits))


async def recent_exposures(reader: BatchReader, users: Subjects, at_minute: int) -> dict[int, Exposure]:
    """Return the exposure of each user that exists, by slot. One with no value within reach has no `current`."""
    by_reach: dict[int, dict[int, list[StoredLimit]]] = {}
    for slot, limits in (await limits_of(reader, users)).items():
        by_reach.setdefault(reach_minutes(limits), {})[slot] = limits
    answers: dict[int, Exposure] = {}
    for reach, limits_by_slot in by_reach.items():
        group, start_minute = users.take(limits_by_slot), at_minute - reach
        timelines = await load_as_of(reader, group, start_minute, at_minute)
        found = exposures_of(timelines, list(limits_by_slot.values()), start_minute, at_minute)
        answers.update(zip(limits_by_slot, found, strict=True))
    return answers


async def old_currents(reader: BatchReader, users: Subjects, at_minute: int) -> dict[int, Current]:
    """Return, by slot, the last value of users who have none within reach, however old."""
    found = await latest_values(reader, users, at_minute - DAY_MINUTES)
    return {slot: _current(latest, at_minute) for slot, latest in found.items()}


def windows_of(means: Floats, limits: Sequence[Sequence[StoredLimit]]) -> list[list[Window]]:
    """Measure each row of minute means, which end at the moment asked about, against that row's limits."""
    measured: dict[int, list[tuple[float, float, float]]] = {}
    for length in {window_minutes(limit) for own in limits for limit in own}:
        mean, coverage = mean_and_coverage(means[:, -length:])
        peak = np.fmax.reduce(means[:, -length:], axis=1).astype(np.float64)
        measured[length] = list(zip(mean.round(3).tolist(), peak.round(3).tolist(), coverage.tolist(), strict=True))
    return [[_window(limit, *measured[window_minutes(limit)][row]) for limit in own] for row, own in enumerate(limits)]


def exposures_of(
    timelines: Timelines, limits: Sequence[Sequence[StoredLimit]], start_minute: int, at_minute: int
) -> list[Exposure]:
    means = timelines.values("mean", start_minute, at_minute)
    lasts = last_valued(means)
    last_means = means[np.arange(len(means)), lasts]
    latest = map(Latest, (start_minute + lasts).tolist(), last_means.tolist())
    at = time_of(at_minute)
    return [
        Exposure(at, _current(last, at_minute) if last.minute >= start_minute else None, windows, flags, calibrations)
        for last, windows, flags, calibrations in zip(
            latest,
            windows_of(means, limits),
            flags_of(timelines, start_minute, at_minute),
            calibrations_of(timelines, start_minute, at_minute),
            strict=True,
        )
    ]


def _current(latest: Latest, at_minute: int) -> Current:
    return Current(time_of(latest.minute), round(latest.pm25, 3), at_minute - latest.minute > STALE_AFTER_MINUTES)


def _window(limit: StoredLimit, mean: float, peak: float, coverage: float) -> Window:
    hours, pm25, source = limit["hours"], limit["pm25"], limit["source"]
    hours = hours if hours % 1 else int(hours)
    if not coverage:
        return Window(hours, pm25, source, None, None, 0, 0, "insufficient_data")
    status = status_of(pm25, mean, coverage)
    return Window(hours, pm25, source, mean, peak, round(coverage, 4), round(mean * coverage, 3), status)
