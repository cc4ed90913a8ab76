"""Find devices for gateways, which name them by `external_id` or by their id."""

import re
from typing import NamedTuple
from uuid import UUID

from breathzone.kit.batching import Batcher
from breathzone.store.database import Database

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_FIND = """
SELECT id::text, id, field_map, interval_s FROM devices WHERE tenant_id = $1 AND id = ANY($3)
UNION ALL
SELECT external_id, id, field_map, interval_s FROM devices WHERE tenant_id = $1 AND external_id = ANY($2)
"""
_NOTE_FAULT = "UPDATE devices SET last_fault = $3, last_fault_at = now() WHERE tenant_id = $1 AND id = $2"


class KnownDevice(NamedTuple):
    id: UUID
    field_map: dict[str, str]
    interval_s: int | None


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lookups = Batcher(self._look_up, max_batch=1000, max_waiting=20_000)

    async def find(self, tenant_id: UUID, external_id: str) -> KnownDevice | None:
        # What PostgreSQL cannot take as text would fail the whole batch.
        return await self._lookups.submit(tenant_id, external_id.strip().lower()) if external_id.isprintable() else None

    async def note_fault(self, tenant_id: UUID, device_id: UUID, reason: str) -> None:
        """Keep, for the device's owner, why a message gave no reading."""
        async with self._database.transaction(tenant_id) as transaction:
            printable = "".join(filter(str.isprintable, reason[:500]))
            await transaction.connection.execute(_NOTE_FAULT, tenant_id, device_id, printable)

    async def _look_up(self, tenant_id: UUID, external_ids: list[str]) -> list[KnownDevice | None]:
        async with self._database.reading(tenant_id) as connection:
            rows = await connection.fetch(_FIND, tenant_id, external_ids, list(filter(_ID.fullmatch, external_ids)))
        found = {name: KnownDevice(*device) for name, *device in rows}
        return [found.get(name) for name in external_ids]
