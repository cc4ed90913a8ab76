"""Find devices for gateways, which name them by `external_id` or by their id."""

import re
import time
from typing import NamedTuple
from uuid import UUID

from breathzone.kit.batching import Batcher
from breathzone.kit.errors import NotFound
from breathzone.store.database import Database

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_FIND = """
SELECT id::text, id, field_map, interval_s FROM devices WHERE tenant_id = $1 AND id = ANY($3)
UNION ALL
SELECT external_id, id, field_map, interval_s FROM devices WHERE tenant_id = $1 AND external_id = ANY($2)
"""
_NOTE_FAULT = "UPDATE devices SET last_fault = $3, last_fault_at = now() WHERE tenant_id = $1 AND id = $2"
_WITHDRAW_FAULT = """
UPDATE devices SET last_fault = NULL, last_fault_at = NULL
WHERE tenant_id = $1 AND id = $2 AND starts_with(last_fault, $3)
"""
# A fault comes with each of a device's messages, and is not worth a write for each.
_SAME_FAULT_S = 60


class KnownDevice(NamedTuple):
    id: UUID
    field_map: dict[str, str]
    interval_s: int | None


class Directory:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._lookups = Batcher(self._look_up, max_batch=1000, max_waiting=20_000)
        self._noted: dict[UUID, str] = {}
        self._noted_until_s = 0.0

    async def find(self, tenant_id: UUID, external_id: str) -> KnownDevice | None:
        # What PostgreSQL cannot take as text would fail the whole batch.
        return await self._lookups.submit(tenant_id, external_id.strip().lower()) if external_id.isprintable() else None

    async def note_fault(self, tenant_id: UUID, device_id: UUID, reason: str) -> None:
        """Keep, for the device's owner, why a message gave no reading, or what was wrong with it."""
        if time.monotonic() > self._noted_until_s:
            self._noted, self._noted_until_s = {}, time.monotonic() + _SAME_FAULT_S
        if self._noted.get(device_id) == reason:
            return
        async with self.database.transaction(tenant_id) as transaction:
            printable = "".join(filter(str.isprintable, reason[:500]))
            await transaction.connection.execute(_NOTE_FAULT, tenant_id, device_id, printable)
        self._noted[device_id] = reason

    async def withdraw_fault(self, tenant_id: UUID, device_id: UUID, beginning: str) -> None:
        """Take back a fault that has turned out to be none."""
        self._noted.pop(device_id, None)
        async with self.database.transaction(tenant_id) as transaction:
            await transaction.connection.execute(_WITHDRAW_FAULT, tenant_id, device_id, beginning)

    async def get(self, tenant_id: UUID, device_id: UUID) -> KnownDevice:
        if device := await self.find(tenant_id, str(device_id)):
            return device
        raise NotFound("device")

    async def _look_up(self, tenant_id: UUID, external_ids: list[str]) -> list[KnownDevice | None]:
        async with self.database.reading(tenant_id) as connection:
            rows = await connection.fetch(_FIND, tenant_id, external_ids, list(filter(_ID.fullmatch, external_ids)))
        # An id stands before another device's external_id that looks like it.
        found = {name: KnownDevice(*device) for name, *device in reversed(rows)}
        return [found.get(name) for name in external_ids]
