"""Each wearer's calibrated minutes, by user and time. Gaps are left out, unless an exclusion made them."""

from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from breathzone.custody.exports.columns import MINUTES, UNIT, calibration_label, derived, labels, local_times
from breathzone.custody.exports.selection import Group, Page, Selection, groups
from breathzone.exposure.diary.timeline import Diary, load_diaries
from breathzone.exposure.provenance import flagged_minutes
from breathzone.kit.arrays import Ints, Mask, run_lengths, run_starts
from breathzone.kit.times import now_minute
from breathzone.record.calibrations.equations import METHODS
from breathzone.record.minutes import layout
from breathzone.record.minutes.loading import first_with_data, load, load_exactly
from breathzone.record.minutes.timelines import Timelines
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH

PAGE_MINUTES = 42_000

_PERIODS = f"""
SELECT place - 1, start_minute, end_minute, period.id::text, label FROM {BATCH}, LATERAL (
    SELECT * FROM periods
    WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND end_minute > $3 AND start_minute < $4 OFFSET 0
) AS period
ORDER BY start_minute, end_minute DESC
"""

Columns = dict[str, pa.Array]


class _Period(NamedTuple):
    slot: int
    start_minute: int
    end_minute: int
    id: str
    label: str | None


class _Read(NamedTuple):
    """`unexcluded` is the same time as `timelines` with nothing left out, if anything is."""

    group: Group
    start_minute: int
    end_minute: int
    timelines: Timelines
    unexcluded: Timelines | None
    diaries: dict[int, Diary]
    periods: list[_Period]


async def pages(selection: Selection) -> AsyncIterator[Page]:
    start_minute, end_minute = selection.minutes
    async for group in groups(selection, start_minute, min(end_minute, now_minute() + 1), PAGE_MINUTES):
        start: int | None = group.start_minute
        while start is not None:
            end = min(group.end_minute, start + PAGE_MINUTES)
            async with selection.reading() as connection:
                page = partial(_batch, await _read(connection, group, start, end))
                is_last = end == group.end_minute
                start = None if is_last else await first_with_data(connection, group.users, end, group.end_minute)
            yield page


async def _read(connection: Connection, group: Group, start: int, end: int) -> _Read:
    users = group.users
    timelines, unexcluded = await load(connection, users, start, end), None
    if timelines.has_exclusions:
        unexcluded = await load_exactly(
            connection, users, timelines.start_minute, timelines.end_minute, with_excluded=True
        )
    diaries = await load_diaries(connection, users, start, end)
    periods = await connection.fetch(_PERIODS, users.tenant_ids, users.ids, start, end)
    return _Read(group, start, end, timelines, unexcluded, diaries, list(map(_Period._make, periods)))


def _batch(read: _Read) -> pa.RecordBatch:
    span = read.start_minute, read.end_minute
    valued = np.isfinite(read.timelines.values("mean", *span))
    counted = _columns(read, read.timelines, valued)
    nothing = pa.nulls(len(counted["pm25"]), pa.float64())
    batch = _in_order(counted | {"excluded": pa.repeat(False, len(nothing)), "pm25_excluded": nothing})
    if read.unexcluded is None:
        return batch
    # An excluded minute has its value in a column of its own, so that no mean of `pm25` takes it in by mistake.
    excluded = np.isfinite(read.unexcluded.values("mean", *span)) & ~valued
    left_out = _columns(read, read.unexcluded, excluded)
    nothing = pa.nulls(len(left_out["pm25"]), pa.float64())
    moved = {"pm25": nothing, "median": nothing, "pm25_excluded": left_out["pm25"]}
    both = pa.concat_batches([batch, _in_order(left_out | moved | {"excluded": pa.repeat(True, len(nothing))})])
    return both.take(np.concatenate([np.flatnonzero(valued), np.flatnonzero(excluded)]).argsort())


def _in_order(columns: Columns) -> pa.RecordBatch:
    return pa.record_batch([columns[name] for name in MINUTES.names], schema=MINUTES)


def _columns(read: _Read, timelines: Timelines, kept: Mask) -> Columns:
    """Return a row for each of [wearers, minutes] that is kept."""
    wearers, (slots, offsets) = read.group.wearers, np.nonzero(kept)
    minutes = read.start_minute + offsets
    return {
        "user_id": labels([str(wearer.id) for wearer in wearers], slots),
        "name": labels([wearer.name for wearer in wearers], slots),
        "external_id": labels([wearer.external_id for wearer in wearers], slots),
        "time": minutes * MINUTE_MS,
        "local_time": local_times(minutes, [wearer.timezone for wearer in wearers], slots),
        "unit": pa.repeat(UNIT, len(slots)),
        "flags": _flags(timelines, read.start_minute, read.end_minute, kept),
        **_levels(timelines, read.start_minute, read.end_minute, kept),
        **_context(read, kept),
    }


def _levels(timelines: Timelines, start_minute: int, end_minute: int, kept: Mask) -> Columns:
    wearing_count = len(timelines.owners)
    apart = replace(timelines, subject_count=wearing_count, owners=np.arange(wearing_count))
    wearing_means = apart.values("mean", start_minute, end_minute)
    # A held minute has the calibration of the last one that was measured.
    measured = timelines.marks != 0
    last_measured = np.maximum.accumulate(measured * np.arange(measured.shape[1]), axis=1)
    asked = slice(start_minute - timelines.start_minute, end_minute - timelines.start_minute)
    marks = np.take_along_axis(timelines.marks, last_measured[:, asked], axis=1) * np.isfinite(wearing_means)
    any_measured = timelines.average(measured[:, asked].astype(np.float32)) > 0
    devices, calibrations, origins = _origins(timelines, marks, kept)
    return {
        "pm25": derived(timelines.average(wearing_means)[kept]),
        "median": derived(timelines.average(apart.values("median", start_minute, end_minute))[kept]),
        "source": labels(["held", "measured"], any_measured[kept].astype(np.int64)),
        "device_id": labels(devices, origins),
        "calibration": labels(calibrations, origins),
    }


def _flags(timelines: Timelines, start_minute: int, end_minute: int, kept: Mask) -> pa.Array:
    flagged = sorted(flagged_minutes(timelines, start_minute, end_minute).items())
    bits = np.zeros(kept.shape, np.int64)
    for bit, (_, mask) in enumerate(flagged):
        bits |= (timelines.average(mask.astype(np.float32)) > 0) << bit
    codes = [code for code, _ in flagged]
    sets = [";".join(code for bit, code in enumerate(codes) if each >> bit & 1) for each in range(1 << len(codes))]
    return labels([text or None for text in sets], bits[kept])


def _context(read: _Read, kept: Mask) -> Columns:
    """Of overlapping activities the one made last is given, and of periods the one that started last."""
    start, end = read.start_minute, read.end_minute
    activities: list[str | None] = []
    in_activity, in_period = np.zeros((2, *kept.shape), np.int64)
    for slot in range(len(kept)):
        diary = read.diaries.get(slot) or Diary()
        in_activity[slot] = len(activities) + 1 + diary.holding(start, end)
        activities += [None, *(entry.label for entry in diary.entries)]
    for number, period in enumerate(read.periods, 1):
        in_period[period.slot, max(period.start_minute - start, 0) : period.end_minute - start] = number
    return {
        "activity": labels(activities, in_activity[kept]),
        "period": labels([None, *(period.label for period in read.periods)], in_period[kept]),
        "period_id": labels([None, *(period.id for period in read.periods)], in_period[kept]),
    }


def _origins(
    timelines: Timelines, marks: layout.Marks, valued: Mask
) -> tuple[list[str | None], list[str | None], Ints]:
    """Name the devices and the calibrations behind each run of rows, and return each row's run."""
    stamps = (layout.VERSION.read(marks) * len(METHODS) + layout.METHOD.read(marks)).astype(np.int64)
    devices: list[str | None] = []
    calibrations: list[str | None] = []
    lengths: list[int] = []
    bounds = np.searchsorted(timelines.owners, np.arange(timelines.subject_count + 1)).tolist()
    for slot in np.flatnonzero(valued.any(axis=1)).tolist():
        own = stamps[bounds[slot] : bounds[slot + 1], valued[slot]]
        starts = run_starts(*own)
        lengths += run_lengths(starts, own.shape[1]).tolist()
        for run in own[:, starts].T.tolist():
            used = sorted(
                (timelines.device_ids[wearing], stamp) for wearing, stamp in enumerate(run, bounds[slot]) if stamp
            )
            devices.append(";".join(str(device_id) for device_id, _ in used))
            versions = [divmod(stamp, len(METHODS)) for _, stamp in used]
            calibrations.append(";".join(calibration_label(METHODS[method], version) for version, method in versions))
    return devices, calibrations, np.repeat(np.arange(len(lengths)), lengths)
