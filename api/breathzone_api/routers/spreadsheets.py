"""The lists that a study or a workplace already keeps."""

from typing import Annotated

from fastapi import Query, Request, Response

from breathzone.intake.spreadsheets import service
from breathzone.intake.spreadsheets.schemas import Kind, SpreadsheetOptions, SpreadsheetReceipt
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response, read_body
from breathzone_api.dependencies import CallerDep, ContextDep

router = guarded_router("spreadsheets")

_FILE = {
    "required": True,
    "description": "A CSV file or a workbook, itself and not in a form, of at most 16 MiB.",
    "content": {
        "application/octet-stream": {
            "schema": {"type": "string", "format": "binary"},
            "example": "name,id,group,job\nAda,P-017,Night crew,welder\n",
        }
    },
}


@router.post(
    "/spreadsheets/{kind}",
    response_model=SpreadsheetReceipt,
    openapi_extra=allow("field_worker", scoped=True) | {"requestBody": _FILE},
)
async def load_spreadsheet(
    request: Request,
    context: ContextDep,
    caller: CallerDep,
    kind: Kind,
    options: Annotated[SpreadsheetOptions, Query()],
) -> Response:
    """Load people, devices, handovers, periods or diaries. The same file again changes nothing.

    With any faulty row nothing is stored, and the answer is 422 with `faults`. A dry run lists them with 200.
    """
    data = await read_body(request, service.MAX_SPREADSHEET_BYTES)
    return json_response(await service.load(context.backends, caller, kind, data, options))
