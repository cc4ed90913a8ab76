"""The columns of each kind of export."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from breathzone.kit.arrays import Doubles, Floats, Ints

TIME = pa.timestamp("ms", "UTC")
# What a spreadsheet takes for the start of a formula, the full-width forms included.
_FORMULA_START = r'((?:^|;)[\s"]*)([-=+@\x{ff0d}\x{ff1d}\x{ff0b}\x{ff20}])'

MINUTES = pa.schema(
    {"user_id": pa.string(), "name": pa.string(), "time": TIME, "pm25": pa.float64(), "median": pa.float64()}
    | dict.fromkeys(["source", "device_id", "calibration"], pa.string())
)
DAYS = pa.schema(
    dict.fromkeys(["user_id", "name", "timezone"], pa.string())
    | {"date": pa.date32(), "minutes": pa.int32()}
    | dict.fromkeys(["mean", "coverage", "peak", "dose_ug"], pa.float64())
    | dict.fromkeys(["flags", "device_id", "calibration"], pa.string())
)


def numbers(values: Floats | Doubles) -> pa.Array:
    """NaN becomes an empty cell."""
    return pa.array(values, mask=np.isnan(values))


def derived(values: Floats | Doubles) -> pa.Array:
    return numbers(values.astype(np.float64).round(3))


def labels(texts: list[str | None], chosen: Ints) -> pa.Array:
    return pa.array(texts, pa.string()).take(chosen)


def calibration_label(method: str, version: int) -> str:
    return f"{method} v{version}"


def defused(texts: pa.Array) -> pa.Array:
    """Put an apostrophe before text that a spreadsheet would run.

    Also after a semicolon: where that is the list separator, a spreadsheet starts a new cell there.
    """
    encoded = texts.dictionary_encode()
    return pc.replace_substring_regex(encoded.dictionary, _FORMULA_START, r"\1'\2").take(encoded.indices)
