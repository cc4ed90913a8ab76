"""The columns of each kind of export."""

from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from breathzone.exposure.provenance import CalibrationUsed, Flag
from breathzone.kit.arrays import Doubles, Floats, Ints
from breathzone.kit.times import time_of

TIME = pa.timestamp("ms", "UTC")
# What a spreadsheet takes for the start of a formula, the full-width forms included.
_FORMULA_START = r'((?:^|;)[\s"]*)([-=+@\x{ff0d}\x{ff1d}\x{ff0b}\x{ff20}])'

Cells = dict[str, Any]

UNIT = "ug/m3"
# Columns that the service alone fills. Every other text may be a user's, and is defused in CSV.
NEVER_USERS_TEXT = {"user_id", "device_id", "period_id", "local_time", "source", "calibration", "flags", "unit"}
# Clocks change on the quarter of an hour.
_OFFSET_MINUTES = 15


def _schema(*columns: tuple[pa.DataType, str]) -> pa.Schema:
    return pa.schema([(name, kind) for kind, names in columns for name in names.split()])


_TEXT, _NUMBER, _COUNT, _TRUTH = pa.string(), pa.float64(), pa.int32(), pa.bool_()
_STRETCH = (_TEXT, "id user_id name external_id timezone"), (TIME, "start end"), (_TEXT, "local_start local_end")

# Programs may read columns by their place, so new ones go last.
MINUTES = _schema(
    (_TEXT, "user_id name"),
    (TIME, "time"),
    (_NUMBER, "pm25 median"),
    (_TEXT, "source device_id calibration unit local_time flags activity period period_id"),
    (_TRUTH, "excluded"),
    (_NUMBER, "pm25_excluded"),
    (_TEXT, "external_id"),
)
DAYS = _schema(
    (_TEXT, "user_id name timezone"),
    (pa.date32(), "date"),
    (_COUNT, "minutes"),
    (_NUMBER, "mean coverage peak dose_ug"),
    (_TEXT, "flags device_id calibration unit"),
    (_NUMBER, "peak_15min"),
    (_COUNT, "elapsed_minutes"),
    (_TEXT, "external_id"),
)
PERIODS = _schema(
    *_STRETCH,
    (_TEXT, "label"),
    (_COUNT, "minutes measured_minutes excluded_minutes"),
    (_NUMBER, "coverage mean p95 peak peak_15min twa_8h limit_8h"),
    (_TEXT, "unit"),
    (_NUMBER, "dose_ug"),
    (_COUNT, "minutes_above"),
    (_NUMBER, "worn_share"),
    (_TRUTH, "valid"),
    (_TEXT, "invalid_reason status flags device_id calibration roster_id"),
)
ACTIVITIES = _schema(*_STRETCH, (_TEXT, "label exertion"), (TIME, "created_at"))
EXCLUSIONS = _schema(*_STRETCH, (_TEXT, "device_id reason author"), (TIME, "created_at"))


def numbers(values: Floats | Doubles) -> pa.Array:
    """NaN becomes an empty cell."""
    return pa.array(values, mask=np.isnan(values))


def derived(values: Floats | Doubles) -> pa.Array:
    return numbers(values.astype(np.float64).round(3))


def labels(texts: list[str | None], chosen: Ints) -> pa.Array:
    return pa.array(texts, pa.string()).take(chosen)


def calibration_label(method: str, version: int) -> str:
    return f"{method} v{version}"


def provenance_cells(flags: list[Flag], calibrations: list[CalibrationUsed]) -> dict[str, str]:
    return {
        "flags": ";".join(sorted({flag.code for flag in flags})),
        "device_id": ";".join(str(used.device_id) for used in calibrations),
        "calibration": ";".join(calibration_label(used.method, used.version) for used in calibrations),
    }


def clock_text(times: pa.Array) -> pa.Array:
    """Take times with no zone. This is many times faster than Arrow's strftime, or its cast of a time with one."""
    return pc.binary_replace_slice(times.cast(pa.string()), 10, 11, "T")


def local_times(minutes: Ints, timezones: list[str], chosen: Ints) -> pa.Array:
    """Write each minute in the time zone that is chosen for it, with the offset that tells a repeated hour apart."""
    zones, zone_of = np.unique(timezones, return_inverse=True)
    keys, key_of = np.unique(minutes // _OFFSET_MINUTES * len(zones) + zone_of[chosen], return_inverse=True)
    moments = [
        time_of(step * _OFFSET_MINUTES).astimezone(ZoneInfo(str(zones[zone])))
        for step, zone in (divmod(key, len(zones)) for key in keys.tolist())
    ]
    ahead_s = np.array([(moment.utcoffset() or timedelta()).total_seconds() for moment in moments], np.int64)
    clocks = clock_text(pa.array(minutes * 60 + ahead_s[key_of], pa.timestamp("s")))
    return pc.binary_join_element_wise(clocks, labels([moment.isoformat()[19:] for moment in moments], key_of), "")


def defused(texts: pa.Array) -> pa.Array:
    """Put an apostrophe before text that a spreadsheet would run.

    Also after a semicolon: where that is the list separator, a spreadsheet starts a new cell there.
    """
    encoded = texts.dictionary_encode()
    return pc.replace_substring_regex(encoded.dictionary, _FORMULA_START, r"\1'\2").take(encoded.indices)
