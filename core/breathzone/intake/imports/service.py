"""Import a file into a device: read it, compare it with what is stored, and write what is new, all or nothing."""

import asyncio
from collections.abc import Iterator
from uuid import UUID
from weakref import WeakValueDictionary

import numpy as np

from breathzone.accounts.keys.callers import Caller
from breathzone.accounts.reach import require_own_time
from breathzone.intake.imports.isolation import read_readings
from breathzone.intake.imports.parsed import ParsedFile
from breathzone.intake.imports.receipts import Comparison, compare, receipt_of
from breathzone.intake.imports.schemas import ImportReceipt, ImportRequest
from breathzone.intake.uploads.writer import PackedUpload, write_imported
from breathzone.kit.arrays import Ints, run_starts
from breathzone.kit.errors import Conflict, Invalid, NotFound
from breathzone.kit.times import time_of
from breathzone.record.quantities import EXTRAS
from breathzone.record.readings import imported
from breathzone.record.readings.blocks import MINUTE_MS, UPLOADED
from breathzone.record.readings.extras import pack_extras
from breathzone.record.readings.repository import lock_device
from breathzone.record.readings.screening import MAX_UPLOAD_READINGS
from breathzone.store.audit import service as audit
from breathzone.store.database import Database, Transaction
from breathzone.store.scope import EVERYONE
from breathzone.store.tables.imports import Import

_FIELD_MAP = "SELECT field_map FROM devices WHERE tenant_id = $1 AND id = $2"
_IS_UNDOING = """
SELECT true FROM imports WHERE tenant_id = $1 AND device_id = $2 AND is_being_undone
    AND last_ms >= $3 AND first_ms <= $4
"""


class Importer:
    def __init__(self, database: Database) -> None:
        self._database = database
        # One file a tenant at a time, so that one study's backlog leaves a worker for the others.
        self._turns: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()

    async def field_map_of(self, tenant_id: UUID, device_id: UUID) -> dict[str, str]:
        async with self._database.reading(tenant_id) as connection:
            field_map: dict[str, str] | None = await connection.fetchval(_FIELD_MAP, tenant_id, device_id)
        if field_map is None:
            raise NotFound("device")
        return field_map

    async def run(
        self, caller: Caller, device_id: UUID, data: bytes, request: ImportRequest, field_map: dict[str, str]
    ) -> ImportReceipt:
        # A device's own key may send any of its time, as it may with an upload.
        scope = EVERYONE if caller.kind == "device" else caller.scope
        async with self._turns.setdefault(caller.tenant_id, asyncio.Lock()):
            parsed = await read_readings(data, request.options(), field_map)
            _require_readings(parsed)
            async with self._database.transaction(caller.tenant_id, caller.key_id, scope) as transaction:
                # Locked first, so that no handover or fold comes between the checks and the write.
                if not request.dry_run and not await lock_device(transaction.connection, caller.tenant_id, device_id):
                    raise NotFound("device")
                await _require_free_time(transaction, device_id, int(parsed.time_ms[0]), int(parsed.time_ms[-1]))
                found = await compare(transaction, device_id, parsed)
                import_id = None if request.dry_run else await _store(transaction, device_id, request, parsed, found)
            return await asyncio.to_thread(receipt_of, import_id, parsed, found)


def _require_readings(parsed: ParsedFile) -> None:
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
            file_columns=parsed.file_columns,
        )


async def _require_free_time(transaction: Transaction, device_id: UUID, first_ms: int, last_ms: int) -> None:
    # A minute is the wearer's who had the device as it began.
    start, end = time_of(first_ms // MINUTE_MS), time_of(last_ms // MINUTE_MS).replace(microsecond=1)
    await require_own_time(transaction, device_id, start, end)
    async with transaction.whole_tenant():
        is_undoing = await transaction.connection.fetchval(
            _IS_UNDOING, transaction.tenant_id, device_id, first_ms, last_ms
        )
    if is_undoing:
        raise Conflict("An import of the same time is being undone. Try again when it has been.", code="undo_under_way")


async def _store(
    transaction: Transaction, device_id: UUID, request: ImportRequest, parsed: ParsedFile, found: Comparison
) -> UUID | None:
    """Rows in erased time leave no record. They go to the fold too, which may hold them for a later wearer."""
    new = np.flatnonzero(found.is_new)
    for start in range(0, len(new), MAX_UPLOAD_READINGS):
        await write_imported(transaction, device_id, list(_uploads(parsed, new[start : start + MAX_UPLOAD_READINGS])))
    if not len(known_ms := parsed.time_ms[~found.is_dropped]):
        return None
    record = Import(
        tenant_id=transaction.tenant_id,
        device_id=device_id,
        key_id=transaction.key_id,
        file_name=None if found.is_dropped.any() else request.file_name,
        first_ms=int(known_ms[0]),
        last_ms=int(known_ms[-1]),
    )
    transaction.session.add(record)
    audit.record(transaction, "import.created", device_id=device_id, import_id=record.id)
    await transaction.session.flush()
    pieces = await asyncio.to_thread(lambda: list(imported.in_pieces(parsed.time_ms[found.is_new & ~found.is_dropped])))
    await imported.add_pieces(transaction.connection, transaction.tenant_id, record.id, pieces)
    return record.id


def _uploads(parsed: ParsedFile, rows: Ints) -> Iterator[PackedUpload]:
    """Pack these rows as `screen` does, in uploads of one interval each."""
    rows = rows[np.argsort(parsed.intervals_s[rows], kind="stable")]
    for at in np.split(rows, run_starts(parsed.intervals_s[rows])[1:]):
        values = np.stack([parsed.pm25[at], parsed.rh[at], parsed.temperature[at]], axis=1)
        extras = np.full((len(at), len(EXTRAS)), np.nan, np.float32)
        for name, column in parsed.extras.items():
            extras[:, EXTRAS.index(name)] = column[at]
        packed = np.rec.fromarrays([parsed.time_ms[at], values], dtype=UPLOADED).tobytes()
        yield PackedUpload(int(parsed.intervals_s[at[0]]) or None, packed, pack_extras(extras)[0])
