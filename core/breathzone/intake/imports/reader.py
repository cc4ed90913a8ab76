"""Read any vendor's export into readings, or refuse it with the cause. It does no I/O."""

import time
from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from breathzone.intake.imports import meanings, sources
from breathzone.intake.imports.cells import read_cells
from breathzone.intake.imports.columns import choose_columns, in_service_units, is_long, labelled_columns
from breathzone.intake.imports.numbers import MISSING, read_numbers, truths_as_numbers
from breathzone.intake.imports.options import FileRefusedError, ImportOptions
from breathzone.intake.imports.parsed import MAX_LISTED_ROWS, BadRow, ParsedFile
from breathzone.intake.imports.screening import screen_rows
from breathzone.intake.imports.sheets import open_sheets
from breathzone.intake.imports.tables import Column, Table, find_table
from breathzone.intake.imports.times import Clock, find_clocks, read_times
from breathzone.intake.vocabulary import choosing
from breathzone.intake.vocabulary.names import INTERVAL, LABEL, UNIT, VALUE, listed
from breathzone.kit.times import DAY_MINUTES
from breathzone.record.quantities import EXTRAS
from breathzone.record.readings.screening import MAX_INTERVAL_S

__all__ = ["FileRefusedError", "ImportOptions", "ParsedFile", "read_file"]

# Some loggers write each sensor's value on a row of its own, a moment apart.
_SAME_MOMENT_MS = 2000


def read_file(data: bytes, options: ImportOptions, field_map: Mapping[str, str] | None = None) -> ParsedFile:
    """Read CSV, TSV or a workbook, plain, gzipped or zipped. Raises `FileRefusedError`."""
    notes: list[str] = []
    table = find_table(open_sheets(data), options)
    rows, chosen, clock, timezones = _read_rows(table, options, notes)
    skipped = rows.filter("is_skipped")
    rows = rows.filter(~pl.col("is_skipped"))
    readable = rows.filter(pl.col("code").is_null()).drop("code", "detail").sort("time_ms", maintain_order=True)
    sources.check_one_source(readable, sources.source_columns(table))
    good, refused = screen_rows(_with_nearby_values(readable, skipped, chosen), time.time())
    bad = pl.concat([part.select("index", "line", "code", "detail") for part in (rows.drop_nulls("code"), refused)])

    is_repeat = (pl.col("time_ms") == pl.col("time_ms").shift()).fill_null(False)
    clashes = good.filter(pl.col("pm25") != pl.when(~is_repeat).then("pm25").forward_fill())["line"]
    sources.check_few_clashes(clashes[0] if len(clashes) else 0, len(clashes), len(good))
    kept = good.filter(~is_repeat)
    step_s = _usual_step_s(kept["time_ms"], chosen["pm25"], options, notes)
    stated = [pl.col(column.key).cast(pl.Float64, strict=False) for column in table.named(INTERVAL)]
    intervals = pl.coalesce(*[pl.when(one.is_between(1, MAX_INTERVAL_S)).then(one) for one in stated], step_s or 0)
    return ParsedFile(
        time_ms=kept["time_ms"].to_numpy(),
        pm25=kept["pm25"].to_numpy(),
        rh=kept["rh"].to_numpy(),
        temperature=kept["temperature"].to_numpy(),
        extras={name: kept[name].to_numpy() for name in EXTRAS if name in chosen},
        intervals_s=kept.with_columns(interval_s=intervals.cast(pl.Int64))["interval_s"].to_numpy(),
        step_s=step_s,
        columns={"time": clock.name} | {quantity: column.name for quantity, column in chosen.items()},
        timezones=timezones,
        notes=notes,
        skipped=len(skipped),
        repeated=len(good) - len(kept),
        conflicts=len(clashes),
        bad_count=len(bad),
        bad_rows=[BadRow(*row) for row in bad.sort("line").head(MAX_LISTED_ROWS).rows()],
    )


def _read_rows(
    table: Table, options: ImportOptions, notes: list[str]
) -> tuple[pl.DataFrame, dict[str, Column], Clock, list[str]]:
    """Return each row's time and values, or the `code` and `detail` of its fault. The text is let go here."""
    cells, chosen, clocks, series = _read_columns(table, options, notes)
    times, clock, timezones = read_times(cells, clocks, table, options, series.to_numpy())
    rows = pl.concat([cells, times, _read_values(cells, chosen, table, options, notes)], how="horizontal")
    unread = pl.when(pl.col("pm25").is_null()).then("pm25_text")
    faults = {
        "bad_reading": pl.col("fault"),
        "bad_time": pl.col("time_fault"),
        "bad_pm25": pl.format('"{}" is not a number.', unread.str.head(40)),
    }
    is_missing = pl.col("pm25_text").is_null() | unread.str.contains(MISSING).fill_null(False)
    kept = dict.fromkeys(column.key for column in sources.source_columns(table) + table.named(INTERVAL))
    rows = rows.select(
        *("index", "line", *kept, *chosen),
        time_ms=pl.when(pl.col("time_fault").is_null()).then("time_ms"),
        is_skipped=pl.col("fault").is_null() & is_missing,
        code=pl.coalesce(pl.when(detail.is_not_null()).then(pl.lit(code)) for code, detail in faults.items()),
        detail=pl.coalesce(faults.values()),
    )
    return rows, chosen, clock, timezones


def _read_columns(
    table: Table, options: ImportOptions, notes: list[str]
) -> tuple[pl.DataFrame, dict[str, Column], list[Clock], pl.Series]:
    """Return the cells that matter, with each quantity's as `<quantity>_text`. No other column is ever kept."""
    long = is_long(table, options)
    chosen = {} if long else choose_columns(table.columns, options, notes)
    if not any(column.sample for column in table.columns):
        raise FileRefusedError("unreadable_file", "The file has a header and no rows.")
    clocks = find_clocks(table, options)
    wanted = [*chosen.values(), *sources.source_columns(table), *(one for clock in clocks for one in clock.columns)]
    wanted += [clock.half_day for clock in clocks if clock.half_day]
    for pattern in (meanings.ZONE, INTERVAL, *([LABEL, VALUE, UNIT] * long)):
        wanted += table.named(pattern)
    cells = read_cells(table, wanted).with_row_index()
    if options.source is not None:
        cells = sources.rows_of_source(cells, sources.source_columns(table), options.source)
    label = pl.lit(None, pl.String)
    if long:
        columns, labels = labelled_columns(table, cells)
        chosen = choose_columns(columns, options, notes)
        label = pl.col(labels.key) if labels else label
    series = pl.lit(0)
    for number, (quantity, column) in enumerate(chosen.items(), 1):
        text = pl.col(column.key)
        if column.unit_in_cells:
            text = text.str.strip_suffix(column.unit_in_cells).str.strip_chars_end()
        if column.label is not None:
            text = pl.when(label == column.label).then(text)
            series = pl.when(label == column.label).then(number).otherwise(series)
        cells = cells.with_columns(text.alias(f"{quantity}_text"))
    return cells, chosen, clocks, cells.with_columns(series=series.cast(pl.Int64))["series"]


def _read_values(
    cells: pl.DataFrame, chosen: dict[str, Column], table: Table, options: ImportOptions, notes: list[str]
) -> pl.DataFrame:
    texts = {quantity: cells[f"{quantity}_text"] for quantity in chosen}
    values = {}
    for quantity, column in chosen.items():
        neighbours = [text for other, text in texts.items() if other != quantity]
        if quantity == "motion":
            texts[quantity] = truths_as_numbers(texts[quantity])
        numbers = read_numbers(texts[quantity], neighbours, options.decimal).fill_nan(None)
        unread = texts[quantity].filter(numbers.is_null())
        if quantity != "pm25" and len(unread := unread.filter(~unread.str.contains(MISSING))):
            example = listed([unread[0]])
            notes.append(f"{listed([column.name])} is left empty in {len(unread)} rows that hold no number: {example}.")
        values[quantity] = in_service_units(quantity, numbers, column, table, options, notes)
    return pl.DataFrame(values)


def _with_nearby_values(readings: pl.DataFrame, skipped: pl.DataFrame, quantities: Iterable[str]) -> pl.DataFrame:
    """Fill a reading's other quantities from rows of the same moment that had no PM2.5."""
    for quantity in quantities:
        nearby = skipped.select("time_ms", nearby=quantity).drop_nulls()
        if len(nearby) and readings[quantity].has_nulls():
            joined = readings.join_asof(
                nearby.sort("time_ms", maintain_order=True), on="time_ms", strategy="nearest", tolerance=_SAME_MOMENT_MS
            )
            readings = joined.with_columns(pl.col(quantity).fill_null(pl.col("nearby"))).drop("nearby")
    return readings


def _usual_step_s(time_ms: pl.Series, pm25: Column, options: ImportOptions, notes: list[str]) -> int | None:
    steps_ms = time_ms.diff().drop_nulls().to_numpy()
    if not len(steps_ms):
        return None
    step_s = max(1, round(int(np.quantile(steps_ms, 0.5, method="lower")) / 1000))
    if choosing.window_s(pm25.description) > max(2 * step_s, 60) and not options.pm25_column:
        detail = f"{listed([pm25.name])} is a moving average, with a row every {step_s} s. Set pm25_column to take it."
        raise FileRefusedError("missing_column", detail, "pm25_column")
    if step_s % (DAY_MINUTES * 60) == 0 and len(steps_ms) > 1:
        detail = "The rows are whole days apart, as daily means are. Export readings of an hour or less."
        raise FileRefusedError("unreadable_file", detail)
    if step_s > MAX_INTERVAL_S:
        notes.append(f"The rows are {step_s:,} s apart, and each counts for one hour at most.")
    return min(step_s, MAX_INTERVAL_S)
