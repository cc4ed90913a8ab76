"""What is remembered from one of a device's messages to the next, in PostgreSQL, since any process may get that one."""

import zlib
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

import msgspec

from breathzone.kit.batching import Batcher
from breathzone.record.quantities import SLOW_QUANTITIES
from breathzone.record.readings.screening import Reading
from breathzone.store.database import Database

Result = TypeVar("Result")

# How long a value from a message of its own serves the readings that lack one.
MAX_LENDING_S = 3900
# A device that has sent PM2.5 this lately is not at fault for a message without it.
PM25_EXPECTED_S = 3 * 3600
_PM25_NOTED_EVERY_S = 3600

_READ = """
SELECT device_id, memory FROM unnest($1::uuid[], $2::uuid[]) AS wanted (tenant, device), LATERAL (
    SELECT * FROM sender_memories WHERE tenant_id = tenant AND device_id = device OFFSET 0
) AS found
"""
_WRITE = """
INSERT INTO sender_memories (tenant_id, device_id, memory)
SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::jsonb[]) AS given (tenant, device, memory)
WHERE EXISTS (SELECT FROM devices WHERE tenant_id = tenant AND id = device) ORDER BY device
ON CONFLICT (tenant_id, device_id) DO UPDATE SET memory = excluded.memory
"""


class Memory(msgspec.Struct, omit_defaults=True):
    lent: dict[str, tuple[float, float]] = {}  # A quantity's latest time and value.
    pm25_s: float = 0
    was_blamed: bool = False
    clock_s: float = 0
    clock_first_sent_s: float = 0
    clock_checksum: int | None = None  # None once that time has come with other values too.

    def keep(self, reading: Reading, sent_s: float) -> bool:
        """Keep the values of a message with no PM2.5. Return whether the device is known to send that apart."""
        values = {name: getattr(reading, name) for name in SLOW_QUANTITIES}
        self.lent |= {
            name: (sent_s, float(value)) for name, value in values.items() if value is not None and abs(value) < 1e9
        }
        self.was_blamed = sent_s - self.pm25_s > PM25_EXPECTED_S
        return not self.was_blamed

    def complete(self, readings: list[Reading], sent_s: float) -> bool:
        """Fill in what readings of PM2.5 lack. Return whether the device had been blamed for sending none."""
        for reading in readings if self.lent else ():
            time = reading.time or sent_s
            time_s = (time.timestamp() if time.tzinfo else sent_s) if isinstance(time, datetime) else time
            for name, (lent_s, value) in self.lent.items():
                if getattr(reading, name) is None and abs(time_s - lent_s) <= MAX_LENDING_S:
                    setattr(reading, name, value)
        if sent_s - self.pm25_s > _PM25_NOTED_EVERY_S:
            self.pm25_s = sent_s
        was_blamed, self.was_blamed = self.was_blamed, False
        return was_blamed

    def is_frozen(self, clock_s: float, pm25: list[float], sent_s: float) -> bool:
        """A later uplink with the same time is the same reading again if it has the same values, and else a new one."""
        checksum = zlib.crc32(repr(pm25).encode())
        if clock_s != self.clock_s:
            self.clock_s, self.clock_first_sent_s, self.clock_checksum = clock_s, sent_s, checksum
        if sent_s == self.clock_first_sent_s or checksum == self.clock_checksum:
            return False
        self.clock_checksum = None
        return True


class _Visit(NamedTuple):
    tenant_id: UUID
    device_id: UUID
    use: Callable[[Memory], Any]


class Memories:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._visits = Batcher(self._visit, max_batch=1000, max_waiting=20_000)

    async def use(self, tenant_id: UUID, device_id: UUID, use: Callable[[Memory], Result]) -> Result:
        """Call `use` with the device's memory, in the order of asking, and save what it changes. It must not raise."""
        result: Result = await self._visits.submit(None, _Visit(tenant_id, device_id, use), owner=tenant_id)
        return result

    async def _visit(self, _group: None, visits: list[_Visit]) -> list[Any]:
        tenants = {visit.device_id: visit.tenant_id for visit in visits}
        async with self._database.across_tenants() as connection:
            rows = await connection.fetch(_READ, list(tenants.values()), list(tenants))
            stored = {row["device_id"]: row["memory"] for row in rows}
            before, memories = (
                {one: msgspec.convert(stored.get(one, {}), Memory) for one in tenants} for _ in range(2)
            )
            results = [visit.use(memories[visit.device_id]) for visit in visits]
            if changed := [device_id for device_id in tenants if memories[device_id] != before[device_id]]:
                texts = [msgspec.json.encode(memories[device_id]).decode() for device_id in changed]
                await connection.execute(_WRITE, [tenants[device_id] for device_id in changed], changed, texts)
        return results
