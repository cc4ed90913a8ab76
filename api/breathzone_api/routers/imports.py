"""Files that sensors and their apps export."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Request, Response

from breathzone.intake.imports.options import MAX_FILE_BYTES, ImportOptions
from breathzone.intake.imports.service import ImportReceipt
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response, read_body
from breathzone_api.dependencies import CallerDep, ContextDep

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
    response_model=ImportReceipt,
    openapi_extra=allow("field_worker", "device") | {"requestBody": _FILE},
)
async def import_file(
    request: Request,
    context: ContextDep,
    caller: CallerDep,
    device_id: UUID,
    options: Annotated[ImportOptions, Query()],
) -> Response:
    """Takes CSV, TSV or a workbook, plain, gzipped or zipped, up to 256 MiB and 5,000,000 rows.

    Answers once the readings are durable. Importing twice changes nothing. An ambiguous file is refused with 422,
    and the problem's `parameter` names what settles it.
    """
    await context.importer.check_device(caller.tenant_id, device_id)
    data = await read_body(request, MAX_FILE_BYTES)
    return json_response(await context.importer.run(caller.tenant_id, device_id, data, options), 202)
