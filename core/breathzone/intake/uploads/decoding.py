"""Turn a JSON body in our own format into readings, so that one bad reading spoils no other."""

import json
from collections.abc import Sequence
from datetime import datetime

import msgspec

from breathzone.kit.errors import Invalid, Malformed, TooLarge
from breathzone.record.readings.screening import MAX_UPLOAD_READINGS, Reading, Rejection

MAX_UPLOAD_BYTES = 16 * 2**20
# Decoding `[{},{},...]` takes some 50 times its size, so a body's parts are counted before it is decoded.
_MAX_CONTAINERS = 4 * MAX_UPLOAD_READINGS
_MAX_VALUES = 40 * MAX_UPLOAD_READINGS
_TOO_MANY = f"A request may hold at most {MAX_UPLOAD_READINGS:,} readings. Send them in several requests."


class _Envelope(Reading, gc=False):
    readings: list[Reading] | msgspec.UnsetType = msgspec.UNSET


_decode_well_formed = msgspec.json.Decoder(_Envelope | list[Reading]).decode


def refuse_too_many_parts(body: bytes) -> None:
    could_be_too_many = len(body) > _MAX_CONTAINERS
    if could_be_too_many and (body.count(b"{") + body.count(b"[") > _MAX_CONTAINERS or body.count(b",") > _MAX_VALUES):
        raise TooLarge(_TOO_MANY)


def decode_upload(body: bytes) -> Sequence[Reading | Rejection]:
    """Accept `{"readings": [...]}`, a bare list or a bare reading."""
    refuse_too_many_parts(body)
    readings: Sequence[Reading | Rejection]
    try:
        decoded = _decode_well_formed(body)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        readings = _decode_one_by_one(body)
    else:
        if isinstance(decoded, list):
            readings = decoded
        elif decoded.readings is msgspec.UNSET:
            readings = [Reading(*msgspec.structs.astuple(decoded)[:-1])]
        else:
            readings = decoded.readings
    if len(readings) > MAX_UPLOAD_READINGS:
        raise TooLarge(_TOO_MANY)
    return readings


def _decode_one_by_one(body: bytes) -> list[Reading | Rejection]:
    try:
        # The standard library takes the bare NaN that firmware writes when a sensor fails.
        decoded = json.loads(body, parse_int=float)
    except RecursionError:
        raise Malformed("The body is nested too deeply.") from None
    except ValueError as error:
        raise Malformed(f"The body is not JSON: {error}.") from None
    items = decoded.get("readings", [decoded]) if isinstance(decoded, dict) else decoded
    if not isinstance(items, list):
        raise Invalid('The body must be {"readings": [...]}, a list of readings or one reading.')
    if len(items) > MAX_UPLOAD_READINGS:
        raise TooLarge(_TOO_MANY)
    return [_to_reading(index, item) for index, item in enumerate(items)]


def _to_reading(index: int, item: object) -> Reading | Rejection:
    if not isinstance(item, dict):
        return Rejection(index, "bad_reading", "A reading must be a JSON object.")
    try:
        time = msgspec.convert(item.get("time"), datetime | float | None)
    except (msgspec.ValidationError, UnicodeEncodeError):
        return Rejection(index, "bad_time", "time must be RFC 3339, such as 2026-03-10T09:15:05Z, or Unix seconds.")
    values = [item.get(name) for name in Reading.__struct_fields__[1:]]
    return Reading(
        time,
        *[
            value if isinstance(value, float) or (name == "motion" and isinstance(value, bool)) else None
            for name, value in zip(Reading.__struct_fields__[1:], values, strict=True)
        ],
    )
