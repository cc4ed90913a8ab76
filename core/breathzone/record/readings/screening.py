"""The one validation that every reading passes, whichever way it came in."""

import struct
from collections.abc import Sequence
from datetime import UTC, datetime
from math import floor, nan
from operator import attrgetter
from typing import Literal, final

import msgspec

MAX_PM25_UGM3 = 50_000
EARLIEST_S = datetime(2010, 1, 1, tzinfo=UTC).timestamp()
MAX_AHEAD_S = 300
MAX_UPLOAD_READINGS = 50_000
MAX_INTERVAL_S = 3600
# Added before a time is floored to the millisecond, to undo binary rounding.
ROUNDING_MS = 0.0005
RH_RANGE = (0.0, 100.0)
TEMPERATURE_RANGE_C = (-90.0, 100.0)
# Upper bounds in µg/m³. Carbon monoxide is counted in milligrams at levels that people survive.
EXTRA_CEILINGS = {"pm1": 5e4, "pm4": 1e5, "pm10": 1e5, "so2": 1e5, "no2": 1e5, "co": 1e7, "o3": 1e5}

ROW = struct.Struct("<qfff")
EXTRAS_ROW = struct.Struct(f"<{len(EXTRA_CEILINGS)}f")
_NO_EXTRAS = EXTRAS_ROW.pack(*[nan] * len(EXTRA_CEILINGS))
_extras_of = attrgetter(*EXTRA_CEILINGS)
_PM25_FAULT = f"pm25 must be a number from 0 to {MAX_PM25_UGM3}."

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


@final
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
    earliest_s, latest_s, max_pm25 = EARLIEST_S, arrival_s + MAX_AHEAD_S, float(MAX_PM25_UGM3)
    (driest, wettest), (coldest, hottest), pack = RH_RANGE, TEMPERATURE_RANGE_C, ROW.pack
    # One flat loop that compares only floats with floats: a call for each reading would halve the upload rate.
    for each in readings:
        if type(each) is Rejection:
            rejected.append(each)
            continue
        time, pm25, rh, temperature = each.time, each.pm25, each.rh, each.temperature
        time_s = time.timestamp() if isinstance(time, datetime) and time.tzinfo else time
        if time_s is None and len(readings) == 1:
            time_s = arrival_s
        if pm25 is None or not 0.0 <= pm25 <= max_pm25:
            rejected.append(Rejection(len(rows) + len(rejected), "bad_pm25", _PM25_FAULT))
        elif time_s is None or isinstance(time_s, datetime) or not earliest_s <= time_s <= latest_s:
            rejected.append(Rejection(len(rows) + len(rejected), "bad_time", _time_fault(time_s)))
        else:
            if not (each.pm1 is each.pm4 is each.pm10 is each.so2 is each.no2 is each.co is each.o3 is None):
                extras[len(rows)] = _pack_extras(each)
            rows.append(
                pack(
                    floor(time_s * 1000.0 + ROUNDING_MS),
                    pm25,
                    rh if rh is not None and driest <= rh <= wettest else nan,
                    temperature if temperature is not None and coldest <= temperature <= hottest else nan,
                )
            )
    packed_extras = b"".join([extras.get(row, _NO_EXTRAS) for row in range(len(rows))]) if extras else None
    return Screened(b"".join(rows), packed_extras, len(rows), rejected)


def _time_fault(time_s: datetime | float | None) -> str:
    if time_s is None:
        return "time is needed when a request has several readings."
    if isinstance(time_s, datetime):
        return "time has no offset: add Z or one such as +01:00."
    if time_s > EARLIEST_S * 1000:
        return "time is far in the future: Unix time must be in seconds, not milliseconds."
    if time_s > EARLIEST_S:
        return "time is more than 5 minutes ahead: check the device's clock and time zone."
    return "time is before 2010: check the device's clock."


def _pack_extras(reading: Reading) -> bytes:
    pairs = zip(_extras_of(reading), EXTRA_CEILINGS.values(), strict=True)
    return EXTRAS_ROW.pack(*[value if value is not None and 0 <= value <= top else nan for value, top in pairs])
