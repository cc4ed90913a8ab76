"""Write minutes into the rows that hold a device's hours."""

import numpy as np

from breathzone.kit.arrays import run_lengths, run_starts
from breathzone.kit.times import HOUR_MINUTES
from breathzone.record.calibrations.repository import load_calibrations
from breathzone.record.minutes.layout import MINUTE
from breathzone.record.minutes.summarising import summarise
from breathzone.record.readings.blocks import Readings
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


async def derive_minutes(connection: Connection, devices: Subjects, readings: Readings) -> None:
    """Replace each minute in which these locked devices' sorted readings fall. Other minutes stay as they are."""
    minutes = summarise(readings, await load_calibrations(connection, devices))
    hour_keys = minutes.keys // HOUR_MINUTES * HOUR_MINUTES
    starts = run_starts(hour_keys)
    located = devices.locate(hour_keys[starts])
    existing = await connection.fetch(_EXISTING, *located)
    packed = bytearray().join([row[0] or _EMPTY_HOUR for row in existing])
    hours = np.repeat(np.arange(len(starts)), run_lengths(starts, len(hour_keys)))
    np.frombuffer(packed, MINUTE)[hours * HOUR_MINUTES + minutes.keys - hour_keys] = minutes.records
    await connection.execute(_SAVE, *located, packed)
