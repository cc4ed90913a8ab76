"""Senders with formats of their own. Few of them retry, and some give up on an address that answers with errors."""

import time
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query, Request, Response

from breathzone.intake.senders.formats import MAX_MESSAGE_BYTES, Envelope, Sender, UnreadableMessageError, open_message
from breathzone.intake.senders.service import Reception, Result
from breathzone.kit.errors import Malformed
from breathzone_api.access import Holder, allow, caller_of, guarded_router
from breathzone_api.bodies import json_response, read_body
from breathzone_api.context import context_of
from breathzone_api.routers.readings import Receipt

router = guarded_router("ingest")


@dataclass
class MessageReceipt(Receipt):
    """The result `ignored` is routine traffic, such as a join. `remembered` is humidity or the like with no PM2.5,
    which is kept for the next readings. A `detail` about a known device is also its `last_fault`.
    """

    result: Result
    detail: str | None


def _object(required: str, **properties: object) -> dict[str, Any]:
    return {"type": "object", "required": required.split(), "properties": properties}


def _route(schema: dict[str, Any], example: object, *holders: Holder) -> dict[str, Any]:
    body = {"required": True, "content": {"application/json": {"schema": schema, "example": example}}}
    return {
        "status_code": 202,
        "response_model": MessageReceipt,
        "openapi_extra": allow(*holders) | {"requestBody": body},
    }


_TEXT = {"type": "string"}
_TIME = {"type": "string", "format": "date-time"}
_DECODED = {"type": "object", "description": "The decoder's output. Usual names are understood; see `field_map`."}
_EUI, _SENT, _VALUES = "70B3D57ED0000001", "2026-03-10T09:15:05Z", {"pm2_5": 12.4, "humidity": 46.5}
_TTS = _route(
    _object(
        "end_device_ids",
        end_device_ids=_object("", dev_eui=_TEXT),
        uplink_message=_object("", received_at=_TIME, decoded_payload=_DECODED),
    ),
    {"end_device_ids": {"dev_eui": _EUI}, "uplink_message": {"received_at": _SENT, "decoded_payload": _VALUES}},
    "ingest",
)
_CHIRPSTACK = _route(
    _object("deviceInfo", deviceInfo=_object("devEui", devEui=_TEXT), time=_TIME, object=_DECODED),
    {"deviceInfo": {"devEui": _EUI}, "time": _SENT, "object": _VALUES},
    "ingest",
)
_AIRROHR = _route(
    _object(
        "sensordatavalues",
        sensordatavalues={"type": "array", "items": _object("value_type", value_type=_TEXT, value=_TEXT)},
    ),
    {"sensordatavalues": [{"value_type": "SDS_P2", "value": "12.40"}]},
    "device_basic",
    "device",
)


@router.post("/ingest/tts", **_TTS)
async def receive_tts(request: Request) -> Response:
    """A webhook of The Things Stack. The DevEUI is the device's `external_id`. A message with no reading gets 202."""
    return await _from_gateway(request, "tts")


@router.post("/ingest/chirpstack", **_CHIRPSTACK)
async def receive_chirpstack(
    request: Request, event: Annotated[str, Query(description="ChirpStack adds this. Only `up` is read.")] = "up"
) -> Response:
    """ChirpStack's HTTP integration, with JSON encoding. The DevEUI is the device's `external_id`."""
    return await _from_gateway(request, "chirpstack") if event == "up" else json_response(Reception("ignored"), 202)


@router.post("/ingest/airrohr", **_AIRROHR)
async def receive_airrohr(request: Request) -> Response:
    """The "send to own API" message of sensor.community's firmware. It has no time, so its arrival is used."""
    caller, envelope = caller_of(request), await _open(request, "airrohr")
    receiver = context_of(request).receiver
    device = await receiver.directory.get(caller.tenant_id, caller.subject_id)
    outcome = await receiver.from_device(caller.tenant_id, device, envelope, time.time())
    return json_response(outcome, 202)


async def _from_gateway(request: Request, sender: Sender) -> Response:
    envelope = await _open(request, sender)
    outcome = await context_of(request).receiver.from_gateway(caller_of(request).tenant_id, envelope, time.time())
    return json_response(outcome, 202)


async def _open(request: Request, sender: Sender) -> Envelope:
    try:
        return open_message(sender, await read_body(request, MAX_MESSAGE_BYTES))
    except UnreadableMessageError as error:
        raise Malformed(str(error)) from None
