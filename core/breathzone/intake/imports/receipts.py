"""Compare a file with what its device already has, and say what importing it does."""

import asyncio
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from breathzone.intake.imports.parsed import ParsedFile
from breathzone.intake.imports.schemas import ImportReceipt, RowRead
from breathzone.intake.wearers import NOBODY, Wearings, counted
from breathzone.kit.arrays import Floats, Mask
from breathzone.record.readings import inbox, repository
from breathzone.record.readings.blocks import MINUTE_MS, Readings, is_repeat
from breathzone.record.readings.erased import dropped_among
from breathzone.store.database import Transaction

_FIRST_ROWS = 10


@dataclass(frozen=True)
class Comparison:
    standing_pm25: Floats  # For each of the file's times, or NaN where it has no reading yet.
    is_dropped: Mask
    wearings: Wearings
    is_scoped: bool

    @property
    def is_new(self) -> Mask:
        return np.isnan(self.standing_pm25)


async def compare(transaction: Transaction, device_id: UUID, parsed: ParsedFile) -> Comparison:
    connection, tenant_id = transaction.connection, transaction.tenant_id
    standing = np.full(len(parsed.time_ms), np.nan, np.float32)

    def overlay(earlier: Readings) -> None:
        at = np.searchsorted(parsed.time_ms, earlier.times_ms()).clip(max=len(standing) - 1)
        same_time = parsed.time_ms[at] == earlier.times_ms()
        standing[at[same_time]] = earlier.values[same_time, 0]

    async with transaction.whole_tenant():
        async for uploads in inbox.newest_first(connection, tenant_id, device_id):
            await asyncio.to_thread(lambda page: overlay(repository.first_values(page)), uploads)
        minutes, done = parsed.time_ms // MINUTE_MS, 0
        while done < len(minutes):
            start, end = int(minutes[done]), int(minutes[-1]) + 1
            stretch = await repository.stored_stretch(connection, tenant_id, device_id, start, end)
            overlay(stretch.readings)
            done = int(np.searchsorted(minutes, stretch.end_minute))
        is_dropped = await dropped_among(connection, tenant_id, device_id, parsed.time_ms)
    wearings = await Wearings.of(connection, tenant_id, device_id)
    return Comparison(standing, is_dropped, wearings, not transaction.scope.everyone)


def receipt_of(import_id: UUID | None, parsed: ParsedFile, found: Comparison) -> ImportReceipt:
    is_row = ~is_repeat(parsed.intervals_s)
    is_kept = is_row & ~found.is_dropped
    places = found.wearings.places(parsed.time_ms)
    # A key that is limited to groups must not learn what the device recorded while nobody had it.
    is_new = found.is_new | ((places == NOBODY) & found.is_scoped)
    counts, unassigned_ms = counted(places[is_kept]), parsed.time_ms[is_kept & (places == NOBODY)]
    times_ms, pm25 = parsed.time_ms[is_row], parsed.pm25[is_row]
    return ImportReceipt(
        id=import_id,
        accepted=len(times_ms) + parsed.repeated,
        added=int((is_kept & is_new).sum()),
        conflicts=int((is_kept & ~is_new & (found.standing_pm25 != parsed.pm25)).sum()) + parsed.conflicts,
        dropped=int((is_row & found.is_dropped).sum()),
        skipped=parsed.skipped,
        rejected_count=parsed.bad_count,
        rejected=parsed.bad_rows,
        wearers=found.wearings.shares(counts),
        unassigned=counts[NOBODY],
        unassigned_start=rfc_3339(unassigned_ms[0]) if len(unassigned_ms) else None,
        unassigned_end=rfc_3339(unassigned_ms[-1]) if len(unassigned_ms) else None,
        columns=parsed.columns,
        file_columns=parsed.file_columns,
        timezones=parsed.timezones,
        time_is=parsed.time_is,
        interval_s=parsed.step_s,
        first_time=rfc_3339(times_ms[0]),
        last_time=rfc_3339(times_ms[-1]),
        mean_pm25=round(float(pm25.mean(dtype=np.float64)), 3),
        max_pm25=round(float(pm25.max()), 3),
        first_rows=[_row_read(parsed, at) for at in np.flatnonzero(is_row)[:_FIRST_ROWS]],
        notes=parsed.notes,
    )


def rfc_3339(time_ms: int) -> str:
    return str(np.datetime_as_string(np.datetime64(int(time_ms), "ms"), timezone="UTC")).replace(".000", "")


def _row_read(parsed: ParsedFile, at: int) -> RowRead:
    rh, temperature = (
        None if np.isnan(one[at]) else round(float(one[at]), 3) for one in (parsed.rh, parsed.temperature)
    )
    return RowRead(
        int(parsed.lines[at]), rfc_3339(parsed.time_ms[at]), round(float(parsed.pm25[at]), 3), rh, temperature
    )
