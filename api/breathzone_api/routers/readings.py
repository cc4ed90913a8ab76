"""Uploads in our own format."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import Request, Response

from breathzone.intake.uploads.decoding import MAX_UPLOAD_BYTES
from breathzone.intake.uploads.faultless import screen_upload
from breathzone.kit.errors import Invalid
from breathzone.record.quantities import MAX_PM25_UGM3, QUANTITIES
from breathzone.record.readings.screening import (
    MAX_UPLOAD_READINGS,
    Rejection,
    RejectionCode,
    Screened,
)
from breathzone_api.access import allow, caller_of, guarded_router
from breathzone_api.bodies import json_response, offload, read_body
from breathzone_api.context import context_of

INLINE_BYTES = 256 * 1024

router = guarded_router("readings")


@dataclass
class Rejected:
    index: int
    code: RejectionCode
    detail: str


@dataclass
class Receipt:
    """A reading that was sent before counts as accepted, and its first value stands."""

    accepted: int
    rejected: Sequence[Rejected]


_OPTIONAL: dict[str, Any] = {"type": ["number", "null"], "description": "Stored as missing if outside its range."}
_READING = {
    "type": "object",
    "required": ["pm25"],
    "properties": {
        "time": {
            "description": "RFC 3339 with an offset, or Unix seconds. A lone reading may leave it out.",
            "anyOf": [{"type": "string", "format": "date-time"}, {"type": "number"}],
        },
        "pm25": {"type": "number", "minimum": 0, "maximum": MAX_PM25_UGM3},
    }
    | dict.fromkeys(list(QUANTITIES)[1:], _OPTIONAL),
}
_ONE = {"$ref": "#/components/schemas/Reading"}
_READINGS = {"type": "array", "items": _ONE, "maxItems": MAX_UPLOAD_READINGS}
# The route decodes its own body, so FastAPI does not know these. Named, they become classes in generated clients.
SCHEMAS = {
    "Reading": _READING,
    "Upload": {"type": "object", "required": ["readings"], "properties": {"readings": _READINGS}},
}
_UPLOAD = {
    "required": True,
    "content": {
        "application/json": {
            "schema": {"anyOf": [{"$ref": "#/components/schemas/Upload"}, _READINGS, _ONE]},
            "example": {"readings": [{"time": "2026-03-10T09:15:05Z", "pm25": 12.4, "rh": 46.5, "temperature": 22.3}]},
        }
    },
}


@router.post(
    "/readings", status_code=202, response_model=Receipt, openapi_extra=allow("device") | {"requestBody": _UPLOAD}
)
async def upload_readings(request: Request) -> Response:
    """Answers once the readings are durable. A bad reading is rejected alone; if none is good, the answer is 422.

    At most 50,000 readings or 16 MiB a request. The body may be gzipped.
    """
    body = await read_body(request, MAX_UPLOAD_BYTES)
    screened = _screen(body) if len(body) < INLINE_BYTES else await offload(_screen, body)
    if not screened.accepted:
        raise _nothing_usable(screened.rejected)
    device = caller_of(request)
    await context_of(request).writer.write(device.tenant_id, device.subject_id, screened)
    return json_response({"accepted": screened.accepted, "rejected": screened.rejected}, 202)


def _screen(body: bytes) -> Screened:
    return screen_upload(body, time.time())


def _nothing_usable(rejected: list[Rejection]) -> Invalid:
    cause = f"The first fault: {rejected[0].detail}" if rejected else "The list is empty."
    return Invalid(f"No reading is usable. {cause}", code="no_usable_reading", accepted=0, rejected=rejected)
