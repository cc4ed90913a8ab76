"""Each wearer's days in their own time zone, by user and date. A day with no data is left out."""

from collections.abc import AsyncIterator
from datetime import timedelta
from functools import partial

import pyarrow as pa

from breathzone.custody.exports.columns import DAYS, UNIT, Cells, provenance_cells
from breathzone.custody.exports.selection import Page, Selection, Wearer, groups
from breathzone.exposure.days import Day, days_of, local_date, measure_days
from breathzone.exposure.periods.verdicts import short_term_peak
from breathzone.kit.arrays import Floats
from breathzone.kit.times import DAY_MINUTES, now_minute

PAGE_DAYS = 250
# No local day is longer than this.
_MARGIN_MINUTES = 2 * DAY_MINUTES
_FIGURES = "date", "minutes", "elapsed_minutes", "mean", "coverage", "peak", "dose_ug"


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
            rows: list[list[Cells]] = [[] for _ in wearers]
            async with selection.reading() as connection:
                async for block, owners in measure_days(connection, selection.tenant_id, wearers, first, through):
                    for row, day in enumerate(days_of(block, (span for _, span in owners))):
                        place = owners[row][0]
                        earliest, latest = wanted[group.wearers[place].timezone]
                        if day.mean is not None and earliest <= day.date <= latest:
                            rows[place].append(_row(group.wearers[place], day, block.own_means(row)))
            yield partial(pa.RecordBatch.from_pylist, [row for own in rows for row in own], DAYS)
            first = through + timedelta(1)


def _row(wearer: Wearer, day: Day, means: Floats) -> Cells:
    short_term = short_term_peak(means)
    return {
        "user_id": str(wearer.id),
        **{name: getattr(wearer, name) for name in ("name", "external_id", "timezone")},
        **{name: getattr(day, name) for name in _FIGURES},
        **provenance_cells(day.flags, day.calibrations),
        "peak_15min": short_term[1] if short_term else None,
        "unit": UNIT,
    }
