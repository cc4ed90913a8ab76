"""The one validation that every reading passes, whichever way it came in."""

import struct
from collections.abc import Sequence
from datetime import UTC, datetime
from math import nan
from typing import Literal

import msgspec

MAX_PM25_UGM3 = 50_000
EARLIEST_S = datetime(2010, 1, 1, tzinfo=UTC).timestamp()
MAX_AHEAD_S = 300
MAX_UPLOAD_READINGS = 50_000
MAX_INTERVAL_S = 3600
# Upper bounds in µg/m³. Carbon monoxide is counted in milligrams at levels that people survive.
EXTRA_CEILINGS = {"pm1": 5e4, "pm4": 1e5, "pm10": 1e5, "so2": 1e5, "no2": 1e5, "co": 1e7, "o3": 1e5}

ROW = struct.Struct("<qfff")
EXTRAS_ROW = struct.Struct(f"<{len(EXTRA_CEILINGS)}f")
_NO_EXTRAS = EXTRAS_ROW.pack(*[nan] * len(EXTRA_CEILINGS))

RejectionCode = Literal["bad_reading", "bad_pm25", "bad_time"]


class Reading(msgspec.Struct, gc=False):
    """A reading as it was sent. `time` is a datetime or Unix seconds."""

    time: datetime | float | None = None
    pm25: float | None = None
    rh: float | None = None
    temperature: float | None = None
    pm1: float | None = None
    pm4: float | None = None
    pm10: float | None = None
    so2: float | None = None
    no2: float | None = None
    co: float | None = None
    o3: float | None = None


class Rejection(msgspec.Struct):
    index: int
    code: RejectionCode
    detail: str


class Screened(msgspec.Struct, gc=False):
    """The good readings packed as `ROW`s, with an `EXTRAS_ROW` for each if any has an optional pollutant."""

    rows: bytes
    extras: bytes | None
    accepted: int
    rejected: list[Rejection]


def screen(readings: Sequence[Reading | Rejection], arrival_s: float) -> Screened:
    """Pack the good readings and say what is wrong with the others. A `Rejection` among them is passed on."""
    rows: list[bytes] = []
    extras: dict[int, bytes] = {}
    rejected: list[Rejection] = []
    latest_s = arrival_s + MAX_AHEAD_S
    pack = ROW.pack
    # One flat loop: a function call per reading would halve the upload rate.
    for index, reading in enumerate(readings):
        if isinstance(reading, Rejection):
            rejected.append(reading)
            continue
        time, pm25, rh, temperature, pm1, pm4, pm10, so2, no2, co, o3 = msgspec.structs.astuple(reading)
        if pm25 is None or not 0 <= pm25 <= MAX_PM25_UGM3:
            rejected.append(Rejection(index, "bad_pm25", f"pm25 must be a number from 0 to {MAX_PM25_UGM3}."))
            continue
        if isinstance(time, datetime):
            if time.tzinfo is None:
                rejected.append(Rejection(index, "bad_time", "time has no offset: add Z or one such as +01:00."))
                continue
            time = time.timestamp()
        elif time is None:
            if len(readings) > 1:
                rejected.append(Rejection(index, "bad_time", "time is needed when a request has several readings."))
                continue
            time = arrival_s
        if not EARLIEST_S <= time <= latest_s:
            rejected.append(Rejection(index, "bad_time", _clock_fault(time)))
            continue
        if not (pm1 is pm4 is pm10 is so2 is no2 is co is o3 is None):
            extras[len(rows)] = _pack_extras(pm1, pm4, pm10, so2, no2, co, o3)
        rows.append(
            pack(
                int(time * 1000 + 0.0005),  # The half microsecond undoes binary rounding before the floor.
                pm25,
                rh if rh is not None and 0 <= rh <= 100 else nan,
                temperature if temperature is not None and -90 <= temperature <= 100 else nan,
            )
        )
    packed_extras = b"".join([extras.get(row, _NO_EXTRAS) for row in range(len(rows))]) if extras else None
    return Screened(b"".join(rows), packed_extras, len(rows), rejected)


def _clock_fault(time_s: float) -> str:
    if time_s > EARLIEST_S * 1000:
        return "time is far in the future: Unix time must be in seconds, not milliseconds."
    if time_s > EARLIEST_S:
        return "time is more than 5 minutes ahead: check the device's clock and time zone."
    return "time is before 2010: check the device's clock."


def _pack_extras(*values: float | None) -> bytes:
    pairs = zip(values, EXTRA_CEILINGS.values(), strict=True)
    return EXTRAS_ROW.pack(*[value if value is not None and 0 <= value <= top else nan for value, top in pairs])
