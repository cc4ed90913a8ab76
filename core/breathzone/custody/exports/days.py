"""Each wearer's days in their own time zone, by user and date. A day with no data is left out."""

from collections.abc import AsyncIterator
from datetime import date, timedelta
from functools import partial

import pyarrow as pa

from breathzone.custody.exports.columns import DAYS, calibration_label
from breathzone.custody.exports.selection import Group, Page, Selection, Wearer, groups
from breathzone.exposure.days import Day, local_date, local_days
from breathzone.kit.times import DAY_MINUTES, now_minute

PAGE_DAYS = 250
# No local day is longer than this.
_MARGIN_MINUTES = 2 * DAY_MINUTES


async def pages(selection: Selection) -> AsyncIterator[Page]:
    """A day that the range touches is given whole."""
    start_minute, end_minute = selection.minutes
    end_minute = min(end_minute, now_minute() + 1)
    searched = start_minute - _MARGIN_MINUTES, end_minute + _MARGIN_MINUTES
    async for group in groups(selection, *searched, PAGE_DAYS * DAY_MINUTES):
        start, end = max(group.start_minute, start_minute), min(group.end_minute, end_minute)
        wanted = {
            zone: (local_date(start_minute, zone), local_date(end_minute - 1, zone))
            for zone in {wearer.timezone for wearer in group.wearers}
        }
        first = min(local_date(start, zone) for zone in wanted)
        last = max(local_date(end - 1, zone) for zone in wanted)
        wearers = [(wearer.id, wearer.timezone) for wearer in group.wearers]
        while first <= last:
            through = min(last, first + timedelta(PAGE_DAYS))
            async with selection.database.reading(selection.tenant_id) as connection:
                days = await local_days(connection, selection.tenant_id, wearers, first, through)
            yield partial(_batch, group, days, wanted)
            first = through + timedelta(1)


def _batch(group: Group, days: list[list[Day]], wanted: dict[str, tuple[date, date]]) -> pa.RecordBatch:
    rows = [
        _row(wearer, day)
        for slot, wearer in enumerate(group.wearers)
        for day in days[slot]
        if day.mean is not None and wanted[wearer.timezone][0] <= day.date <= wanted[wearer.timezone][1]
    ]
    return pa.RecordBatch.from_pylist(rows, DAYS)


def _row(wearer: Wearer, day: Day) -> dict[str, object]:
    return {
        "user_id": str(wearer.id),
        "name": wearer.name,
        "timezone": wearer.timezone,
        **{name: getattr(day, name) for name in ("date", "minutes", "mean", "coverage", "peak", "dose_ug")},
        "flags": ";".join(sorted({flag.code for flag in day.flags})),
        "device_id": ";".join(str(used.device_id) for used in day.calibrations),
        "calibration": ";".join(calibration_label(used.method, used.version) for used in day.calibrations),
    }
