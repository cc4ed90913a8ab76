"""Write minutes into the rows that hold a device's hours."""

from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints, Mask, Records, run_lengths, run_starts
from breathzone.kit.times import DAY_MINUTES, END_MINUTE, HOUR_MINUTES, now_minute
from breathzone.record.calibrations.repository import load_calibrations
from breathzone.record.minutes.layout import CLOCK_BEHIND, MINUTE
from breathzone.record.minutes.summarising import summarise
from breathzone.record.readings.blocks import BLOCK_MINUTES, Readings
from breathzone.record.readings.repository import Stretch, distinct_keys, stored_stretch
from breathzone.record.readings.spikes import find_spikes
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

_HOUR_BYTES = HOUR_MINUTES * MINUTE.itemsize
_EMPTY_HOUR = bytes(_HOUR_BYTES)

_EXISTING = """
SELECT (SELECT minutes FROM hours WHERE tenant_id = wanted.tenant_id AND device_id = id AND start_minute = minute)
FROM unnest($1::uuid[], $2::uuid[], $3::int[]) AS wanted (tenant_id, id, minute)
"""
_SAVE = f"""
INSERT INTO hours (tenant_id, device_id, start_minute, minutes)
SELECT tenant_id, id, minute, substring($4::bytea FROM (place::int - 1) * {_HOUR_BYTES} + 1 FOR {_HOUR_BYTES})
FROM unnest($1::uuid[], $2::uuid[], $3::int[]) WITH ORDINALITY AS hour (tenant_id, id, minute, place)
ON CONFLICT (tenant_id, device_id, start_minute) DO UPDATE SET minutes = excluded.minutes
"""
_DELETE = "DELETE FROM hours WHERE tenant_id = $1 AND device_id = $2 AND start_minute = $3"


async def derive_minutes(
    connection: Connection, devices: Subjects, readings: Readings, spikes: Mask, misdated_keys: Ints | None = None
) -> None:
    """Replace each minute in which these locked devices' sorted readings fall. Other minutes stay as they are."""
    minutes = summarise(readings, await load_calibrations(connection, devices), spikes)
    hour_keys, stored, places = await _hours_of(connection, devices, minutes.keys)
    # Only an upload's arrival shows a slow clock, so that mark cannot be derived again.
    minutes.records["marks"] |= stored["marks"][places] & CLOCK_BEHIND.mask
    if misdated_keys is not None and len(misdated_keys):
        minutes.records["marks"] |= CLOCK_BEHIND.write(np.isin(minutes.keys, misdated_keys))
    stored[places] = minutes.records
    await connection.execute(_SAVE, *devices.locate(hour_keys), stored.tobytes())


async def derive_again(
    connection: Connection, tenant_id: UUID, device_id: UUID, start_minute: int, end_minute: int
) -> Stretch:
    """Derive the minutes of the first page of a locked device's stored blocks in this range, and return that page."""
    whole_blocks = start_minute // BLOCK_MINUTES * BLOCK_MINUTES, -(-end_minute // BLOCK_MINUTES) * BLOCK_MINUTES
    stretch = await stored_stretch(connection, tenant_id, device_id, *whole_blocks)
    if len(stretch.readings):
        device = Subjects.of("device", tenant_id, [device_id])
        spikes = await find_spikes(connection, device, stretch.readings)
        await derive_minutes(connection, device, stretch.readings, spikes)
    return stretch


async def blank_minutes(connection: Connection, devices: Subjects, minute_keys: Ints) -> None:
    """Make gaps of these sorted minutes of locked devices."""
    hour_keys, stored, places = await _hours_of(connection, devices, minute_keys)
    stored[places] = 0
    hours = stored.reshape(-1, HOUR_MINUTES)
    kept = hours["marks"].any(axis=1)
    await connection.execute(_SAVE, *devices.locate(hour_keys[kept]), hours[kept].tobytes())
    await connection.executemany(_DELETE, zip(*devices.locate(hour_keys[~kept]), strict=True))


async def past_retention(connection: Connection, devices: Subjects, minute_keys: Ints, stored: Readings) -> Mask:
    """Say which of these minutes are stored though their raw readings are not, given the raw readings around them."""
    # Raw readings are kept for a day at least.
    is_old = minute_keys % END_MINUTE < now_minute() - DAY_MINUTES
    if not is_old.any():
        return is_old
    bare = np.setdiff1d(distinct_keys(minute_keys[is_old]), distinct_keys(stored.minute_keys()), assume_unique=True)
    _, minutes, places = await _hours_of(connection, devices, bare)
    return np.isin(minute_keys, bare[minutes["marks"][places] != 0])


async def _hours_of(connection: Connection, devices: Subjects, minute_keys: Ints) -> tuple[Ints, Records, Ints]:
    """Return the keys of the hours that hold these sorted minutes, all their minutes, and the place of each."""
    hour_keys = minute_keys // HOUR_MINUTES * HOUR_MINUTES
    starts = run_starts(hour_keys)
    existing = await connection.fetch(_EXISTING, *devices.locate(hour_keys[starts]))
    stored = np.frombuffer(bytearray().join([row[0] or _EMPTY_HOUR for row in existing]), MINUTE)
    hours = np.repeat(np.arange(len(starts)), run_lengths(starts, len(hour_keys)))
    return hour_keys[starts], stored, hours * HOUR_MINUTES + minute_keys - hour_keys
