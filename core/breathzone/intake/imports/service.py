"""Import a file into a device: read it, compare it with what is stored, and write it as uploads."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID
from weakref import WeakValueDictionary

import numpy as np

from breathzone.intake.imports.isolation import read_readings
from breathzone.intake.imports.options import ImportOptions
from breathzone.intake.imports.parsed import BadRow, ParsedFile
from breathzone.intake.uploads.writer import UploadWriter
from breathzone.kit.errors import Invalid, NotFound
from breathzone.record.quantities import EXTRAS
from breathzone.record.readings import inbox, repository
from breathzone.record.readings.blocks import MINUTE_MS, UPLOADED, Readings
from breathzone.record.readings.extras import pack_extras
from breathzone.record.readings.screening import MAX_UPLOAD_READINGS, Screened
from breathzone.store.database import Database

_DEVICE = "SELECT true FROM devices WHERE tenant_id = $1 AND id = $2"


@dataclass
class ImportReceipt:
    """A row that was imported before counts as accepted. `conflicts` counts those whose time already had another
    PM2.5 value, which stands. `rejected` lists the first 100 of `rejected_count` bad rows. `skipped` counts rows with
    no PM2.5 value. `columns` gives the file's name for each field that was taken.
    """

    accepted: int
    conflicts: int
    skipped: int
    rejected_count: int
    rejected: list[BadRow]
    columns: dict[str, str]
    timezones: list[str]
    interval_s: int | None
    first_time: str
    last_time: str
    notes: list[str]


class Importer:
    def __init__(self, database: Database, writer: UploadWriter) -> None:
        self._database = database
        self._writer = writer
        # One file a tenant at a time, so that one study's backlog leaves a worker for the others.
        self._turns: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()

    async def check_device(self, tenant_id: UUID, device_id: UUID) -> None:
        async with self._database.reading(tenant_id) as connection:
            if not await connection.fetchval(_DEVICE, tenant_id, device_id):
                raise NotFound("device")

    async def run(self, tenant_id: UUID, device_id: UUID, data: bytes, options: ImportOptions) -> ImportReceipt:
        """A refused file writes nothing. One that is interrupted while it is written is completed by repeating it."""
        async with self._turns.setdefault(tenant_id, asyncio.Lock()):
            parsed = await self._read(data, options)
            conflicts = await self._count_conflicts(tenant_id, device_id, parsed)
            for screened, interval_s in _uploads(parsed):
                await self._writer.write(tenant_id, device_id, screened, interval_s)
        first, last = np.datetime_as_string(parsed.time_ms[[0, -1]].astype("M8[ms]"), timezone="UTC").tolist()
        return ImportReceipt(
            accepted=len(parsed.time_ms) + parsed.repeated,
            conflicts=conflicts + parsed.conflicts,
            skipped=parsed.skipped,
            rejected_count=parsed.bad_count,
            rejected=parsed.bad_rows,
            columns=parsed.columns,
            timezones=parsed.timezones,
            interval_s=parsed.step_s,
            first_time=first.replace(".000", ""),
            last_time=last.replace(".000", ""),
            notes=parsed.notes,
        )

    async def _read(self, data: bytes, options: ImportOptions) -> ParsedFile:
        parsed = await read_readings(data, options)
        if not len(parsed.time_ms):
            causes = [f"Line {row.line}: {row.detail}" for row in parsed.bad_rows[:1]] or ["No row has a PM2.5 value."]
            raise Invalid(
                f"No row is usable. {causes[0]}",
                code="no_usable_reading",
                accepted=0,
                skipped=parsed.skipped,
                rejected_count=parsed.bad_count,
                rejected=parsed.bad_rows,
                columns=parsed.columns,
            )
        return parsed

    async def _count_conflicts(self, tenant_id: UUID, device_id: UUID, parsed: ParsedFile) -> int:
        standing = parsed.pm25.copy()

        def overlay(earlier: Readings) -> None:
            at = np.searchsorted(parsed.time_ms, earlier.times_ms()).clip(max=len(standing) - 1)
            same_time = parsed.time_ms[at] == earlier.times_ms()
            standing[at[same_time]] = earlier.values[same_time, 0]

        minutes = parsed.time_ms // MINUTE_MS
        async with self._database.reading(tenant_id) as connection:
            async for uploads in inbox.newest_first(connection, tenant_id, device_id):
                await asyncio.to_thread(lambda page: overlay(repository.first_values(page)), uploads)
            done, end = 0, int(minutes[-1]) + 1
            while done < len(minutes):
                stretch = await repository.stored_stretch(connection, tenant_id, device_id, int(minutes[done]), end)
                overlay(stretch.readings)
                done = int(np.searchsorted(minutes, stretch.end_minute))
        return int((standing != parsed.pm25).sum())


def _uploads(parsed: ParsedFile) -> Iterator[tuple[Screened, int | None]]:
    """Pack the readings as `screen` does, in uploads of one interval each."""
    for start in range(0, len(parsed.time_ms), MAX_UPLOAD_READINGS):
        intervals_s = parsed.intervals_s[start : start + MAX_UPLOAD_READINGS]
        for interval_s in np.unique(intervals_s).tolist():
            at = start + np.flatnonzero(intervals_s == interval_s)
            values = np.stack([parsed.pm25[at], parsed.rh[at], parsed.temperature[at]], axis=1)
            rows = np.rec.fromarrays([parsed.time_ms[at], values], dtype=UPLOADED).tobytes()
            extras = np.full((len(at), len(EXTRAS)), np.nan, "<f4")
            for place, name in enumerate(EXTRAS):
                if name in parsed.extras:
                    extras[:, place] = parsed.extras[name][at]
            yield Screened(rows, pack_extras(extras)[0], len(at), []), interval_s or None
