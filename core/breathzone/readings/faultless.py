"""Screen a JSON upload in half the time when it has nothing to reject or repair, as nearly all have."""

from datetime import datetime
from math import floor, nan
from typing import Annotated

import msgspec

from breathzone.readings.decoding import decode_upload
from breathzone.readings.screening import (
    EARLIEST_S,
    MAX_AHEAD_S,
    MAX_PM25_UGM3,
    MAX_UPLOAD_READINGS,
    RH_RANGE,
    ROUNDING_MS,
    ROW,
    TEMPERATURE_RANGE_C,
    Screened,
    screen,
)


class _Faultless(msgspec.Struct, gc=False, forbid_unknown_fields=True):
    time: Annotated[datetime, msgspec.Meta(tz=True)] | float
    pm25: Annotated[float, msgspec.Meta(ge=0, le=MAX_PM25_UGM3)]
    rh: Annotated[float, msgspec.Meta(ge=RH_RANGE[0], le=RH_RANGE[1])] = nan
    temperature: Annotated[float, msgspec.Meta(ge=TEMPERATURE_RANGE_C[0], le=TEMPERATURE_RANGE_C[1])] = nan


class _Envelope(msgspec.Struct, gc=False, forbid_unknown_fields=True):
    readings: list[_Faultless]


_decode = msgspec.json.Decoder(_Envelope | list[_Faultless]).decode


def screen_upload(body: bytes, arrival_s: float) -> Screened:
    """Give what `screen(decode_upload(body))` gives. Whatever is in any way unusual is left to those."""
    try:
        decoded = _decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError):
        decoded = []
    readings = decoded if isinstance(decoded, list) else decoded.readings
    times_s = [each.time if isinstance(each.time, float) else each.time.timestamp() for each in readings]
    if not (
        0 < len(readings) <= MAX_UPLOAD_READINGS
        and min(times_s) >= EARLIEST_S
        and max(times_s) <= arrival_s + MAX_AHEAD_S
    ):
        return screen(decode_upload(body), arrival_s)
    pack = ROW.pack
    rows = [
        pack(floor(time_s * 1000.0 + ROUNDING_MS), each.pm25, each.rh, each.temperature)
        for time_s, each in zip(times_s, readings, strict=True)
    ]
    return Screened(b"".join(rows), None, len(rows), [])
