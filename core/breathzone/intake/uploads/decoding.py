"""Turn a JSON body in our own format into readings, so that one bad reading spoils no other."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import Any

import msgspec

from breathzone.intake.vocabulary.fields import (
    DEAD_LASER,
    MAX_FIELDS,
    NoReadingError,
    as_interval_s,
    as_number,
    as_time,
    is_a_time,
    recognise,
)
from breathzone.intake.vocabulary.names import LONGEST_NAME
from breathzone.intake.vocabulary.nesting import Fields, as_readings, flatten, unit_fields
from breathzone.kit.errors import Invalid, Malformed, TooLarge
from breathzone.record.quantities import QUANTITIES
from breathzone.record.readings.screening import MAX_UPLOAD_READINGS, Reading, Rejection

MAX_UPLOAD_BYTES = 16 * 2**20
# Decoding `[{},{},...]` takes some 50 times its size, so a body's parts are counted before it is decoded.
_MAX_CONTAINERS = 4 * MAX_UPLOAD_READINGS
_MAX_VALUES = 40 * MAX_UPLOAD_READINGS
_TOO_MANY = f"A request may hold at most {MAX_UPLOAD_READINGS:,} readings. Send them in several requests."


class Decoded(msgspec.Struct):
    """`ignored` names the fields that were not used, and a `warning` is for the device's owner."""

    readings: Sequence[Reading | Rejection]
    interval_s: int | None = None
    ignored: list[str] = []
    warning: str | None = None


class _Envelope(Reading, gc=False):
    readings: list[Reading] | msgspec.UnsetType = msgspec.UNSET


_decode_our_names = msgspec.json.Decoder(_Envelope | list[Reading]).decode


def refuse_too_many_parts(body: bytes) -> None:
    could_be_too_many = len(body) > _MAX_CONTAINERS
    if could_be_too_many and (body.count(b"{") + body.count(b"[") > _MAX_CONTAINERS or body.count(b",") > _MAX_VALUES):
        raise TooLarge(_TOO_MANY)


def decode_our_names(body: bytes) -> list[Reading] | None:
    """Decode `{"readings": [...]}`, a bare list or a bare reading. Return None at any other name or type of value."""
    refuse_too_many_parts(body)
    try:
        decoded = _decode_our_names(body)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return None
    if isinstance(decoded, _Envelope) and decoded.readings is msgspec.UNSET:
        return [Reading(*msgspec.structs.astuple(decoded)[:-1])]
    readings: list[Reading] = decoded if isinstance(decoded, list) else decoded.readings  # type: ignore[assignment]
    _refuse_too_many(readings)
    return readings


def decode_any_names(body: bytes, field_map: Mapping[str, str], arrival_s: float, *, is_live: bool = False) -> Decoded:
    """Decode the same shapes with any names that the vocabulary knows.

    With `is_live`, the body was sent as it was measured, so its arrival is better than a time that has no zone.
    """
    refuse_too_many_parts(body)
    known = set(field_map.values())
    sent, beside = _items_in(_parse(body), known)
    _refuse_too_many(sent)
    stated_units = unit_fields(beside)
    items = [stated_units | flatten(item, known) if isinstance(item, dict) else {} for item in sent]
    try:
        columns, ignored, has_dead_laser = recognise(items, field_map, is_our_format=True)
    except NoReadingError as error:
        raise Invalid(str(error), code="no_usable_reading", accepted=0, rejected=[]) from None
    ignored += [name for name in beside if name.isprintable() and name not in stated_units and name != "interval_s"][
        :MAX_FIELDS
    ]
    nothing = [None] * len(items)
    times = columns.get("time", nothing)
    if len(items) == 1 and "time" not in items[0] and _is_worse_than_arrival(times[0], is_live=is_live):
        ignored += [name for name, value in items[0].items() if value is times[0]]
        times = nothing
    by_age = [None if age_s is None else arrival_s - age_s for age_s in columns.get("age_s", nothing)]
    readings = map(Reading, by_age, *[columns.get(name, nothing) for name in QUANTITIES])
    stated_s = next(filter(None, columns.get("interval_s", [])), as_number(beside.get("interval_s")))
    return Decoded(
        list(map(_checked, count(), readings, sent, items, times)),
        as_interval_s(stated_s),
        ignored,
        DEAD_LASER if has_dead_laser else None,
    )


def _refuse_too_many(readings: Sequence[object]) -> None:
    if len(readings) > MAX_UPLOAD_READINGS:
        raise TooLarge(_TOO_MANY)


def _parse(body: bytes) -> object:
    def named(pairs: dict[str, Any]) -> dict[str, Any]:
        if max(map(len, pairs), default=0) > LONGEST_NAME:
            raise TooLarge(f"A field's name may be at most {LONGEST_NAME} characters long.")
        return pairs

    try:
        # The standard library takes the bare NaN that firmware writes when a sensor fails.
        return json.loads(body, parse_int=float, object_hook=named)
    except RecursionError:
        raise Malformed("The body is nested too deeply.") from None
    except ValueError as error:
        raise Malformed(f"The body is not JSON: {error}.") from None


def _items_in(body: object, known: set[str]) -> tuple[list[Any], Fields]:
    """Return the readings, and the fields beside their list."""
    if isinstance(body, dict) and "readings" not in body:
        return [body], {}
    items, beside = (body.pop("readings"), flatten(body, known)) if isinstance(body, dict) else (body, {})
    if not isinstance(items, list):
        raise Invalid('The body must be {"readings": [...]}, a list of readings or one reading.')
    return as_readings(items, known), beside


def _is_worse_than_arrival(time: object, *, is_live: bool) -> bool:
    """Firmware's "timestamp" often counts from start-up."""
    if isinstance(time, float):
        return not is_a_time(time)
    return is_live and time is not None and not (is_a_time(time) and isinstance(as_time(time), float))


def _checked(index: int, reading: Reading, sent: object, item: Fields, time: object) -> Reading | Rejection:
    """Date a reading, or say what `screen` cannot: that something was of the wrong type."""
    if not isinstance(sent, dict):
        return Rejection(index, "bad_reading", "A reading must be a JSON object.")
    if isinstance(pm25 := item.get("pm25"), str):
        return Rejection(index, "bad_pm25", f"pm25 is text, {json.dumps(pm25[:20])}. Send a number, with no quotes.")
    if isinstance(pm25, bool | list):
        return Rejection(index, "bad_pm25", "pm25 must be a number, and not true, false or a list.")
    if time is not None:
        reading.time = _as_our_time(time) if time is item.get("time") else as_time(time)
        if reading.time is None:
            return Rejection(index, "bad_time", "time must be RFC 3339, such as 2026-03-10T09:15:05Z, or Unix seconds.")
    return reading


def _as_our_time(time: object) -> datetime | float | None:
    try:
        return time if isinstance(time, float) else msgspec.convert(time, datetime)
    except (msgspec.ValidationError, UnicodeEncodeError):
        return None
