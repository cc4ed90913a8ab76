"""`screen` for whole columns: a million readings cannot each be an object. A test holds the two to the same result."""

import polars as pl

from breathzone.intake.imports.parsed import MAX_LISTED_ROWS
from breathzone.record.quantities import BASICS, ERROR_CODE, LOWEST_NOISE_UGM3, MAX_PM25_UGM3, QUANTITIES
from breathzone.record.readings.screening import EARLIEST_S, MAX_AHEAD_S, Reading, screen


def screen_rows(rows: pl.DataFrame, arrival_s: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the good rows with their values as they are stored, and the others with a `code` and `detail`."""
    pm25 = pl.col("pm25")
    in_time = pl.col("time_ms").is_between(EARLIEST_S * 1000, (arrival_s + MAX_AHEAD_S) * 1000)
    is_noisy = (pm25.is_between(LOWEST_NOISE_UGM3, 0, "left") & (pm25 != ERROR_CODE)).any()
    rows = rows.with_columns(pl.when(~is_noisy | (pm25 != ERROR_CODE)).then(pm25).otherwise(0))
    is_good = in_time & pm25.is_between(LOWEST_NOISE_UGM3, MAX_PM25_UGM3) & (pm25 != ERROR_CODE)
    values = [pl.when(pm25 > 0).then(pm25).otherwise(0)]
    for name, (_, low, high) in list(QUANTITIES.items())[1:]:
        if name in rows:
            values.append(pl.when(pl.col(name).is_between(low, high)).then(name))
        elif name in BASICS:
            values.append(pl.lit(None).alias(name))
    good = rows.filter(is_good).with_columns(value.cast(pl.Float32) for value in values)

    bad = rows.filter(~is_good).sort("line")
    first = bad.head(MAX_LISTED_ROWS)
    reasons = screen([Reading(ms / 1000, value) for ms, value in first["time_ms", "pm25"].rows()], arrival_s).rejected
    unlisted = [None] * (len(bad) - len(first))
    return good, bad.with_columns(
        code=pl.Series([reason.code for reason in reasons] + unlisted, dtype=pl.String),
        detail=pl.Series([reason.detail for reason in reasons] + unlisted, dtype=pl.String),
    )
