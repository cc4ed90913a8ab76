"""Minutes as they would be with no calibration, to look at a sensor or to scale it."""

from dataclasses import replace

import numpy as np

from breathzone.kit.arrays import Floats
from breathzone.kit.errors import Invalid
from breathzone.kit.times import DAY_MINUTES, floor_minute
from breathzone.record.calibrations.repository import load_calibrations
from breathzone.record.minutes.loading import stretches
from breathzone.record.minutes.series import STEP_MINUTES, Point, SeriesPage, Step, mean_and_coverage, means_so_far
from breathzone.record.minutes.summarising import summarise
from breathzone.record.minutes.timelines import Timelines
from breathzone.record.readings.blocks import BLOCK_MINUTES, block_keys
from breathzone.record.readings.repository import stored_pages
from breathzone.record.readings.spikes import find_spikes
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

MAX_RAW_DAYS = 62


async def raw_means(connection: Connection, subject: Subjects, start_minute: int, end_minute: int) -> Floats:
    """Return one subject's minutes, with the gaps of the calibrated ones and of any whose raw readings have expired."""
    if end_minute - start_minute > MAX_RAW_DAYS * DAY_MINUTES:
        raise Invalid(f"Raw readings are read for at most {MAX_RAW_DAYS} days at a time.")
    means = np.full(end_minute - start_minute, np.nan, np.float32)
    async for start, end, timelines in stretches(connection, subject, start_minute, end_minute):
        for wearing, device_id in enumerate(timelines.device_ids):
            await _uncalibrate(
                connection, Subjects.of("device", subject.tenant_ids[0], [device_id]), timelines, wearing
            )
        means[start - start_minute : end - start_minute] = means_so_far(timelines, start, end)[0]
    return means


async def as_raw(connection: Connection, device: Subjects, page: SeriesPage, step: Step) -> SeriesPage:
    if not page.items:
        return page
    width, first = STEP_MINUTES[step], floor_minute(page.items[0].time)
    minutes = await raw_means(connection, device, first, floor_minute(page.items[-1].time) + width)
    means, coverages = (each.tolist() for each in mean_and_coverage(minutes.reshape(-1, width)))
    places = [(floor_minute(item.time) - first) // width for item in page.items]
    items = [
        Point(item.time, round(means[at], 3), round(coverages[at], 4), None)
        for item, at in zip(page.items, places, strict=True)
        if coverages[at]
    ]
    return SeriesPage(items, page.next)


async def _uncalibrate(connection: Connection, device: Subjects, timelines: Timelines, wearing: int) -> None:
    if not len(observed := np.flatnonzero(timelines.marks[wearing])):
        return
    minutes, means = timelines.start_minute + observed, timelines.records["mean"][wearing]
    table = await load_calibrations(connection, device)
    table = replace(table, corrections=replace(table.corrections, methods=np.zeros_like(table.versions)))
    first, last = block_keys(minutes[[0, -1]]).tolist()
    means[observed] = np.nan
    async for readings in stored_pages(connection, device.tenant_ids[0], device.ids[0], first, last + BLOCK_MINUTES):
        if len(readings):
            raw = summarise(readings, table, await find_spikes(connection, device, readings))
            wanted = np.isin(raw.keys, minutes)
            means[raw.keys[wanted] - timelines.start_minute] = raw.records["mean"][wanted]
