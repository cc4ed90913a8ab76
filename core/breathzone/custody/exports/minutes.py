"""Each wearer's calibrated minutes, by user and time. Gaps are left out."""

from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from breathzone.custody.exports.columns import MINUTES, calibration_label, derived, labels
from breathzone.custody.exports.selection import Page, Selection, Wearer, groups
from breathzone.kit.arrays import Ints, Mask, run_lengths, run_starts
from breathzone.kit.times import now_minute
from breathzone.record.calibrations.equations import METHODS
from breathzone.record.minutes import layout
from breathzone.record.minutes.loading import first_with_data, load
from breathzone.record.minutes.timelines import Timelines
from breathzone.record.readings.blocks import MINUTE_MS

PAGE_MINUTES = 42_000


async def pages(selection: Selection) -> AsyncIterator[Page]:
    start_minute, end_minute = selection.minutes
    async for group in groups(selection, start_minute, min(end_minute, now_minute() + 1), PAGE_MINUTES):
        start: int | None = group.start_minute
        while start is not None:
            end = min(group.end_minute, start + PAGE_MINUTES)
            async with selection.database.reading(selection.tenant_id) as connection:
                page = partial(_batch, group.wearers, await load(connection, group.users, start, end), start, end)
                is_last = end == group.end_minute
                start = None if is_last else await first_with_data(connection, group.users, end, group.end_minute)
            yield page


def _batch(wearers: list[Wearer], timelines: Timelines, start_minute: int, end_minute: int) -> pa.RecordBatch:
    wearing_count = len(timelines.owners)
    apart = replace(timelines, subject_count=wearing_count, owners=np.arange(wearing_count))
    wearing_means = apart.values("mean", start_minute, end_minute)
    means = timelines.average(wearing_means)
    medians = timelines.average(apart.values("median", start_minute, end_minute))
    valued = np.isfinite(means)
    slots, columns = np.nonzero(valued)

    # A held minute has the calibration of the last one that was measured.
    measured = timelines.marks != 0
    last_measured = np.maximum.accumulate(measured * np.arange(measured.shape[1]), axis=1)
    asked = slice(start_minute - timelines.start_minute, end_minute - timelines.start_minute)
    marks = np.take_along_axis(timelines.marks, last_measured[:, asked], axis=1) * np.isfinite(wearing_means)
    any_measured = timelines.average(measured[:, asked].astype(np.float32)) > 0
    devices, calibrations, origins = _origins(timelines, marks, valued)
    return pa.record_batch(
        [
            labels([str(wearer.id) for wearer in wearers], slots),
            labels([wearer.name for wearer in wearers], slots),
            (start_minute + columns) * MINUTE_MS,
            derived(means[valued]),
            derived(medians[valued]),
            labels(["held", "measured"], any_measured[valued].astype(np.int64)),
            labels(devices, origins),
            labels(calibrations, origins),
        ],
        schema=MINUTES,
    )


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
