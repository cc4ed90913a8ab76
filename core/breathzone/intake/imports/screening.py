"""`screen` for whole columns: a million readings cannot each be an object. A test holds the two to the same result."""

import polars as pl

from breathzone.intake.imports.parsed import MAX_LISTED_ROWS
from breathzone.record.readings.screening import (
    EARLIEST_S,
    EXTRA_CEILINGS,
    MAX_AHEAD_S,
    MAX_PM25_UGM3,
    RH_RANGE,
    TEMPERATURE_RANGE_C,
    Reading,
    screen,
)

_RANGES = {"rh": RH_RANGE, "temperature": TEMPERATURE_RANGE_C} | {
    name: (0, top) for name, top in EXTRA_CEILINGS.items()
}


def screen_rows(rows: pl.DataFrame, arrival_s: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the good rows with their values as they are stored, and the others with a `code` and `detail`."""
    in_time = pl.col("time_ms").is_between(EARLIEST_S * 1000, (arrival_s + MAX_AHEAD_S) * 1000)
    is_good = in_time & pl.col("pm25").is_between(0, MAX_PM25_UGM3)
    values = [pl.col("pm25")]
    for name, (low, high) in _RANGES.items():
        if name in rows:
            values.append(pl.when(pl.col(name).is_between(low, high)).then(name))
        elif name not in EXTRA_CEILINGS:
            values.append(pl.lit(None).alias(name))
    good = rows.filter(is_good).with_columns(value.cast(pl.Float32) for value in values)

    bad = rows.filter(~is_good).sort("line")
    first = bad.head(MAX_LISTED_ROWS).select("time_ms", "pm25").rows()
    reasons = screen([Reading(time_ms / 1000, pm25) for time_ms, pm25 in first], arrival_s).rejected
    unlisted = [None] * (len(bad) - len(first))
    return good, bad.with_columns(
        code=pl.Series([reason.code for reason in reasons] + unlisted, dtype=pl.String),
        detail=pl.Series([reason.detail for reason in reasons] + unlisted, dtype=pl.String),
    )
