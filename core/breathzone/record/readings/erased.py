"""The time of erased people, in which a device's readings must not enter the record."""

from dataclasses import dataclass
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints, Mask
from breathzone.kit.times import END_MINUTE
from breathzone.record.minutes.repository import past_retention
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.record.readings.repository import stored_stretch
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

_SLOT_START = f"(place - 1) * {END_MINUTE * MINUTE_MS}"
_SPANS = f"""
SELECT hold_id, {_SLOT_START} + start_ms, {_SLOT_START} + end_ms FROM {BATCH}, LATERAL (
    SELECT * FROM erased_spans WHERE tenant_id = batch.tenant_id AND device_id = batch.id OFFSET 0
) AS span
"""

Span = tuple[int, int]


@dataclass(frozen=True)
class ErasedTime:
    """Spans of reading keys: those that are closed for good, and those of each hold."""

    closed: list[Span]
    held: dict[UUID, list[Span]]

    def covers(self, keys: Ints) -> Mask:
        return within(keys, self.closed + [span for spans in self.held.values() for span in spans])


def within(keys: Ints, spans: list[Span]) -> Mask:
    """The spans may overlap."""
    if not spans:
        return np.zeros(len(keys), np.bool_)
    starts, ends = np.sort(np.array(spans).T)
    inside: Mask = np.searchsorted(starts, keys, "right") != np.searchsorted(ends, keys, "right")
    return inside


async def erased_time(connection: Connection, devices: Subjects) -> ErasedTime:
    erased = ErasedTime([], {})
    for hold_id, start, end in await connection.fetch(_SPANS, devices.tenant_ids, devices.ids):
        (erased.held.setdefault(hold_id, []) if hold_id else erased.closed).append((start, end))
    return erased


async def dropped_among(connection: Connection, tenant_id: UUID, device_id: UUID, times_ms: Ints) -> Mask:
    """Say which of these sorted times the fold would keep out: erased ones, and those in a minute past retention."""
    device, minutes = Subjects.of("device", tenant_id, [device_id]), times_ms // MINUTE_MS
    dropped, done = (await erased_time(connection, device)).covers(times_ms), 0
    while done < len(minutes):
        stretch = await stored_stretch(connection, tenant_id, device_id, int(minutes[done]), int(minutes[-1]) + 1)
        page = slice(done, int(np.searchsorted(minutes, stretch.end_minute)))
        dropped[page] |= await past_retention(connection, device, minutes[page], stretch.readings)
        done = page.stop
    return dropped
