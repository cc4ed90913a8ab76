"""Files that sensors and their apps export."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Request

from breathzone.intake.imports import history
from breathzone.intake.imports.options import MAX_FILE_BYTES
from breathzone.intake.imports.schemas import ImportRead, ImportReceipt, ImportRequest
from breathzone.kit.schemas import Page
from breathzone.store.jobs.schemas import JobRead
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import read_body
from breathzone_api.dependencies import CallerDep, ContextDep, PagingQuery, TransactionDep

router = guarded_router("imports")

_FILE = {
    "required": True,
    "description": "The file itself, not a form. Its type is told from its content.",
    "content": {
        "application/octet-stream": {
            "schema": {"type": "string", "format": "binary"},
            "example": "time,pm25,rh\n2026-03-10T09:15:05Z,12.4,46.5\n",
        }
    },
}


@router.post(
    "/devices/{device_id}/imports",
    status_code=202,
    openapi_extra=allow("field_worker", "device", scoped=True) | {"requestBody": _FILE},
)
async def import_file(
    request: Request,
    context: ContextDep,
    caller: CallerDep,
    device_id: UUID,
    options: Annotated[ImportRequest, Query()],
) -> ImportReceipt:
    """Takes CSV, TSV or a workbook, plain, gzipped or zipped, up to 256 MiB and 5,000,000 rows.

    Answers once the readings are durable. Importing twice changes nothing. An ambiguous file is refused with 422:
    the problem's `parameter` names what settles it, and `choices` its likely values. A key that is limited to groups
    gets 403 if someone outside them had the device between the file's first and last times.
    """
    field_map = await context.importer.field_map_of(caller.tenant_id, device_id)
    return await context.importer.run(caller, device_id, await read_body(request, MAX_FILE_BYTES), options, field_map)


@router.get("/devices/{device_id}/imports", openapi_extra=allow("viewer", scoped=True))
async def list_imports(
    transaction: TransactionDep, caller: CallerDep, device_id: UUID, paging: PagingQuery
) -> Page[ImportRead]:
    """Newest first. An import that was undone, or whose readings were all erased, is gone."""
    return await history.list_imports(transaction, caller, device_id, paging)


@router.delete("/imports/{import_id}", status_code=202, openapi_extra=allow("field_worker", scoped=True))
async def undo_import(transaction: TransactionDep, context: ContextDep, caller: CallerDep, import_id: UUID) -> JobRead:
    """Removes the readings that this import added, and no others. A field worker may undo only their own."""
    return JobRead.of(await history.request_undo(transaction, context.backends.cache, caller, import_id))
