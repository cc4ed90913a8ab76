"""Load a spreadsheet: all of its rows, or with any fault none."""

from breathzone.accounts.keys.callers import Caller
from breathzone.intake.spreadsheets.devices import load_devices
from breathzone.intake.spreadsheets.handovers import load_handovers
from breathzone.intake.spreadsheets.loading import Loading
from breathzone.intake.spreadsheets.people import load_people
from breathzone.intake.spreadsheets.rows import read_rows
from breathzone.intake.spreadsheets.schemas import Kind, SpreadsheetOptions, SpreadsheetReceipt
from breathzone.intake.spreadsheets.stretches import load_activities, load_periods
from breathzone.kit.errors import Conflict, Invalid
from breathzone.store.audit.service import record
from breathzone.store.backends import Backends

MAX_SPREADSHEET_BYTES = 16 * 2**20

_LOADERS = {
    "people": load_people,
    "devices": load_devices,
    "handovers": load_handovers,
    "periods": load_periods,
    "activities": load_activities,
}
_TAKE_TURN = "SELECT pg_try_advisory_xact_lock(hashtext('breathzone.spreadsheets'), hashtext($1::uuid::text))"


async def load(
    backends: Backends, caller: Caller, kind: Kind, data: bytes, options: SpreadsheetOptions
) -> SpreadsheetReceipt:
    rows, receipt = await read_rows(kind, data, options)
    async with backends.database.transaction(caller.tenant_id, caller.key_id, caller.scope) as transaction:
        # Two at once, as from a second click, would each find the other's rows missing.
        if not await transaction.connection.fetchval(_TAKE_TURN, caller.tenant_id):
            raise Conflict("Another spreadsheet is being loaded. Try again in a moment.", code="load_under_way")
        loading = Loading(backends, transaction, caller, options, rows, receipt)
        savepoint = await transaction.session.begin_nested()
        await _LOADERS[kind](loading)
        receipt.faults.sort(key=lambda fault: fault.line)
        if not loading.stores:
            await savepoint.rollback()
        else:
            await savepoint.commit()
        if loading.stores and (receipt.created or receipt.updated):
            record(transaction, "spreadsheet.loaded", kind=kind, created=receipt.created, updated=receipt.updated)
    if receipt.faults and not options.dry_run:
        first = receipt.faults[0]
        detail = f"Nothing was loaded. Line {first.line}: {first.detail}"
        raise Invalid(detail, code="spreadsheet_faults", fault_count=receipt.fault_count, faults=receipt.faults)
    return receipt
