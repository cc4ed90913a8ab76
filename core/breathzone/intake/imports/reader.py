"""Read any vendor's export into readings, or refuse it with the cause. It does no I/O."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import polars as pl

from breathzone.intake.imports import meanings, sources, steps
from breathzone.intake.imports.cells import read_cells
from breathzone.intake.imports.columns import (
    choices,
    choose_columns,
    column_called,
    is_long,
    labelled_columns,
    worth_reading,
)
from breathzone.intake.imports.numbers import MISSING
from breathzone.intake.imports.options import FileRefusedError, ImportOptions, TimeIs, one_of
from breathzone.intake.imports.parsed import MAX_LISTED_ROWS, BadRow, ParsedFile
from breathzone.intake.imports.screening import screen_rows
from breathzone.intake.imports.sheets import Sheet, open_sheets
from breathzone.intake.imports.tables import Column, Table, find_table
from breathzone.intake.imports.times import Clock, find_clocks, read_times
from breathzone.intake.imports.values import read_values
from breathzone.intake.vocabulary.names import INTERVAL, LABEL, UNIT, VALUE
from breathzone.record.quantities import EXTRAS
from breathzone.record.readings.screening import MAX_INTERVAL_S

__all__ = ["FileRefusedError", "ImportOptions", "ParsedFile", "read_file"]

# Some loggers write each sensor's value on a row of its own, a moment apart.
_SAME_MOMENT_MS = 30_000


@dataclass(frozen=True)
class _Layout:
    chosen: dict[str, Column]
    clock: Clock
    timezones: list[str]


def read_file(data: bytes, options: ImportOptions, field_map: Mapping[str, str] | None = None) -> ParsedFile:
    """Read CSV, TSV or a workbook, plain, gzipped or zipped. Raises `FileRefusedError`.

    A device's `field_map` names columns where the options do not, if the file has them.
    """
    sheets = open_sheets(data)
    options = _with_mapped_columns(options, field_map or {}, sheets)
    table = find_table(sheets, options)
    notes = list(table.notes)
    rows, layout = _read_rows(table, options, field_map or {}, notes)
    skipped = rows.filter("is_skipped")
    rows = rows.filter(~pl.col("is_skipped"))
    readable = rows.filter(pl.col("code").is_null()).drop("code", "detail").sort("time_ms", maintain_order=True)
    sources.check_one_source(readable, sources.source_columns(table))
    time_is = steps.meaning_of_times(readable, layout.clock, table, options)
    good, refused = screen_rows(_with_nearby_values(readable, skipped, layout.chosen, time_is), time.time())
    bad = pl.concat([part.select("index", "line", "code", "detail") for part in (rows.drop_nulls("code"), refused)])

    is_repeat = (pl.col("time_ms") == pl.col("time_ms").shift()).fill_null(False)
    clashes = good.filter(pl.col("pm25") != pl.when(~is_repeat).then("pm25").forward_fill())["line"]
    sources.check_few_clashes(clashes[0] if len(clashes) else 0, len(clashes), len(good))
    kept = good.filter(~is_repeat)
    repeated = len(good) - len(kept)
    step_s = None if time_is == "change" else steps.usual_step_s(kept["time_ms"], layout.chosen["pm25"], options, notes)
    if step_s and kept["interval_s"].has_nulls():
        own_steps_s = steps.own_steps_s(kept["time_ms"], step_s, time_is, notes)
        kept = kept.with_columns(pl.col("interval_s").fill_null(own_steps_s))
    kept = kept.with_columns(pl.col("interval_s").fill_null(0))
    if time_is == "end":
        kept = steps.moved_to_starts(kept, notes)
    elif time_is == "change" and len(kept):
        faults = [skipped.filter("has_text"), rows.drop_nulls("code"), refused]
        kept = steps.held_until_changed(kept, pl.concat(part["time_ms"] for part in faults).drop_nulls(), notes)
    if step_s:
        steps.note_poor_coverage(kept, notes)
    return ParsedFile(
        lines=kept["line"].to_numpy(),
        time_ms=kept["time_ms"].to_numpy(),
        pm25=kept["pm25"].to_numpy(),
        rh=kept["rh"].to_numpy(),
        temperature=kept["temperature"].to_numpy(),
        extras={name: kept[name].to_numpy() for name in EXTRAS if name in layout.chosen},
        intervals_s=kept["interval_s"].to_numpy(),
        step_s=step_s,
        time_is=time_is,
        columns={"time": layout.clock.name} | {quantity: column.title for quantity, column in layout.chosen.items()},
        file_columns=choices(table.columns),
        timezones=layout.timezones,
        notes=notes,
        skipped=len(skipped),
        repeated=repeated,
        conflicts=len(clashes),
        bad_count=len(bad),
        bad_rows=[BadRow(*row) for row in bad.sort("line").head(MAX_LISTED_ROWS).rows()],
    )


def _with_mapped_columns(options: ImportOptions, field_map: Mapping[str, str], sheets: list[Sheet]) -> ImportOptions:
    in_file = {cell for sheet in sheets for _, cells in sheet.head for cell in cells} if field_map else set()
    mapped = {f"{ours}_column": field_map[ours] for ours in ("time", "pm25", "rh") if field_map.get(ours) in in_file}
    return ImportOptions(**mapped | options.model_dump(exclude_none=True))


def _read_rows(
    table: Table, options: ImportOptions, field_map: Mapping[str, str], notes: list[str]
) -> tuple[pl.DataFrame, _Layout]:
    """Return each row's time and values, or the `code` and `detail` of its fault. The text is let go here."""
    cells, chosen, clocks = _read_columns(table, options, field_map, notes)
    # Each quantity of a long file is a series of its own.
    labelled = [
        pl.when(column.text().is_not_null()).then(at)
        for at, column in enumerate(chosen.values(), 1)
        if column.label_column
    ]
    series = cells.with_columns(series=pl.coalesce(*labelled, 0).cast(pl.Int64))["series"]
    times, clock, timezones = read_times(cells, clocks, table, options, series.to_numpy())
    rows = pl.concat([cells, times, read_values(cells, chosen, table, options, notes)], how="horizontal")
    text, has_no_value = chosen["pm25"].text(), pl.col("pm25").is_null()
    faults = {
        "bad_reading": pl.col("fault"),
        "bad_time": pl.col("time_fault"),
        "bad_pm25": pl.format('"{}" is not a number.', pl.when(has_no_value).then(text.str.head(40))),
    }
    stated = [
        *(pl.col(column.key).cast(pl.Float64, strict=False) for column in table.named(INTERVAL)),
        pl.col("length_s"),
    ]
    rows = rows.select(
        *("index", "line", *dict.fromkeys(column.key for column in sources.source_columns(table)), *chosen),
        time_ms=pl.when(pl.col("time_fault").is_null()).then("time_ms"),
        interval_s=pl.coalesce(pl.when(one.is_between(1, MAX_INTERVAL_S)).then(one) for one in stated).cast(pl.Int64),
        has_text=text.is_not_null(),
        is_skipped=has_no_value & text.str.contains(MISSING).fill_null(True),
        code=pl.coalesce(pl.when(detail.is_not_null()).then(pl.lit(code)) for code, detail in faults.items()),
        detail=pl.coalesce(faults.values()),
    )
    return rows, _Layout(chosen, clock, timezones)


def _read_columns(
    table: Table, options: ImportOptions, field_map: Mapping[str, str], notes: list[str]
) -> tuple[pl.DataFrame, dict[str, Column], list[Clock]]:
    """Return the cells that may matter, by their columns' keys. No other column is ever read."""
    if not any(column.sample for column in table.columns):
        raise FileRefusedError("unreadable_file", "The file has a header and no rows.")
    if table.unnamed_cells and not options.pm25_column:
        cause = (
            f"The rows have {table.unnamed_cells} more cells than the header, so a name may be over the wrong column,"
            " or a decimal comma may have split a number. Check the file."
        )
        raise one_of(cause, "pm25_column", choices(table.columns))
    long = is_long(table, options)
    clocks = find_clocks(table, options)
    wanted = [*worth_reading(table, options, field_map), *sources.source_columns(table)]
    wanted += [column for clock in clocks for column in (*clock.columns, clock.half_day) if column]
    for pattern in (meanings.ZONE, INTERVAL, *([LABEL, VALUE, UNIT] * long)):
        wanted += table.named(pattern)
    cells = read_cells(table, wanted).with_row_index()
    if options.source is not None:
        cells = sources.rows_of_source(cells, sources.source_columns(table), options.source)
    columns = labelled_columns(table, cells, options) if long else table.columns
    if table.unnamed_cells:
        notes.append("The rows have more cells than the header, so only the columns that were named are taken.")
        named = {"pm25": options.pm25_column, "rh": options.rh_column}
        chosen = {
            name: column for name, given in named.items() if (column := column_called(columns, given, f"{name}_column"))
        }
        return cells, chosen, clocks
    return cells, choose_columns(columns, cells, options, field_map, notes), clocks


def _with_nearby_values(
    readings: pl.DataFrame, skipped: pl.DataFrame, quantities: Iterable[str], time_is: TimeIs
) -> pl.DataFrame:
    """Fill a reading's other quantities from rows that had no PM2.5: of the same moment, or the last change."""
    for quantity in quantities:
        nearby = skipped.select("time_ms", nearby=quantity).drop_nulls().sort("time_ms", maintain_order=True)
        if len(nearby) and readings[quantity].has_nulls():
            found = [readings.join_asof(nearby, on="time_ms", strategy="nearest", tolerance=_SAME_MOMENT_MS)]
            if time_is == "change":
                found.append(readings.join_asof(nearby, on="time_ms", tolerance=steps.MAX_UNCHANGED_MS))
            readings = readings.with_columns(pl.coalesce(quantity, *[joined["nearby"] for joined in found]))
    return readings
