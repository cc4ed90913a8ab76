"""The one validation that every reading passes, whichever way it came in."""

import struct
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from math import floor, isfinite, nan
from typing import TYPE_CHECKING, Any, Literal, final

import msgspec

from breathzone.record.quantities import BASICS, ERROR_CODE, EXTRAS, LOWEST_NOISE_UGM3, MAX_PM25_UGM3, QUANTITIES
from breathzone.record.readings.extras import pack_columns

EARLIEST_S = datetime(2010, 1, 1, tzinfo=UTC).timestamp()
MAX_AHEAD_S = 300
MAX_UPLOAD_READINGS = 50_000
MAX_INTERVAL_S = 3600
# Added before a time is floored to the millisecond, to undo binary rounding.
ROUNDING_MS = 0.0005

ROW = struct.Struct("<qfff")

RejectionCode = Literal["bad_reading", "bad_pm25", "bad_time", "not_wearer"]

if TYPE_CHECKING:

    class Reading(msgspec.Struct):
        time: datetime | float | None = None
        pm25: float | None = None

else:
    # A reading as it was sent: `time` as a datetime or Unix seconds, and a field for each quantity.
    Reading = msgspec.defstruct(
        "Reading",
        [("time", datetime | float | None, None)]
        + [(name, bool | float | None if name == "motion" else float | None, None) for name in QUANTITIES],
        module=__name__,
        forbid_unknown_fields=True,
        gc=False,
    )


@final
class Rejection(msgspec.Struct):
    index: int
    code: RejectionCode
    detail: str


class Screened(msgspec.Struct, gc=False):
    """The good readings packed as `ROW`s, and their optional quantities if they have any."""

    rows: bytes
    extras: bytes | None
    accepted: int
    rejected: list[Rejection]


def screen(readings: Sequence[Reading | Rejection], arrival_s: float) -> Screened:
    """Pack the good readings and say what is wrong with the others. A `Rejection` among them is passed on."""
    rows: list[bytes] = []
    accepted: list[tuple[Any, ...]] = []
    rejected: list[Rejection] = []
    earliest_s, latest_s = EARLIEST_S, arrival_s + MAX_AHEAD_S
    lowest, highest = float(LOWEST_NOISE_UGM3), float(MAX_PM25_UGM3)
    driest, wettest, coldest, hottest = map(float, (*QUANTITIES["rh"][1:], *QUANTITIES["temperature"][1:]))
    pack, fields_of = ROW.pack, msgspec.structs.astuple
    # One flat loop that compares only floats with floats: a call for each reading would halve the upload rate.
    for each in readings:
        if type(each) is Rejection:
            rejected.append(each)
            continue
        fields = fields_of(each)
        time, pm25, rh, temperature = fields[:4]
        time_s = time.timestamp() if isinstance(time, datetime) and time.tzinfo else time
        if time_s is None and len(readings) == 1:
            time_s = arrival_s
        if pm25 is None or not lowest <= pm25 <= highest or pm25 == ERROR_CODE:
            rejected.append(Rejection(len(rows) + len(rejected), "bad_pm25", _pm25_fault(pm25)))
        elif time_s is None or isinstance(time_s, datetime) or not earliest_s <= time_s <= latest_s:
            rejected.append(Rejection(len(rows) + len(rejected), "bad_time", _time_fault(time_s)))
        else:
            accepted.append(fields)
            rows.append(
                pack(
                    floor(time_s * 1000.0 + ROUNDING_MS),
                    pm25 if pm25 > 0.0 else 0.0,
                    rh if rh is not None and driest <= rh <= wettest else nan,
                    temperature if temperature is not None and coldest <= temperature <= hottest else nan,
                )
            )
    return Screened(b"".join(rows), _pack_extras(accepted), len(rows), rejected)


def _pack_extras(readings: list[tuple[Any, ...]]) -> bytes | None:
    columns = {}
    for place, sent in enumerate(islice(zip(*readings, strict=True), 1 + len(BASICS), None)):
        if sent.count(None) < len(sent):
            _, low, high = QUANTITIES[EXTRAS[place]]
            columns[place] = [value if value is not None and low <= value <= high else nan for value in sent]
    return pack_columns(columns)


def _pm25_fault(pm25: float | None) -> str:
    if pm25 is None:
        return "pm25 is missing or null."
    if pm25 == ERROR_CODE:
        return "pm25 is -1, which sensors send when they fail."
    if not isfinite(pm25):
        return "pm25 is not a number, as happens when a sensor fails."
    return f"pm25 must be a number from 0 to {MAX_PM25_UGM3}. Down to {LOWEST_NOISE_UGM3} is noise, and counts as 0."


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
