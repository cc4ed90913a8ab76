"""Keep the readings of several devices in one file from being merged into one."""

import polars as pl

from breathzone.intake.imports import meanings
from breathzone.intake.imports.options import MAX_CHOICES, FileRefusedError, one_of
from breathzone.intake.imports.tables import Column, Table
from breathzone.intake.vocabulary.names import listed, words


def source_columns(table: Table) -> list[Column]:
    return table.named(meanings.DEVICE) + table.named(meanings.PLACE)


def rows_of_source(cells: pl.DataFrame, columns: list[Column], source: str) -> pl.DataFrame:
    for column in columns:
        rows = cells.filter(_id(column) == source.strip().lower())
        if len(rows):
            return rows
    ids = [value for column in columns for value in cells[column.key].drop_nulls().unique().sort().head(MAX_CHOICES)]
    raise FileRefusedError(
        "missing_column", f"No row is from {listed([source])}. Ids found: {listed(ids) or 'none'}.", "source", ids
    )


def _id(column: Column) -> pl.Expr:
    return pl.col(column.key).str.to_lowercase().str.strip_suffix(".0")  # A workbook holds 12 as 12.0.


def check_one_source(readings: pl.DataFrame, columns: list[Column]) -> None:
    """`readings` are in time order."""
    for column in columns:
        ids = readings.select(_id(column)).to_series().drop_nulls()
        count = ids.n_unique()
        interleaved = 2 * count <= len(ids) and 3 * (ids != ids.shift()).sum() > len(ids) + 3
        if count > 1 and not _numbers_its_rows(ids) and (interleaved or meanings.DEVICE.search(words(column.name))):
            names = readings[column.key].drop_nulls().unique(maintain_order=True).head(MAX_CHOICES).to_list()
            cause = f"The file holds readings of {count} devices, told apart by {listed([column.name])}."
            raise one_of(cause, "source", names)


def _numbers_its_rows(ids: pl.Series) -> bool:
    """A "serial number" is as often a row's as a device's."""
    steps = ids.cast(pl.Int64, strict=False).diff().abs()
    return ids.is_unique().all() and len(ids) > 2 and 2 * (steps == 1).sum() > len(ids)


def check_few_clashes(first_line: int, clashes: int, total: int) -> None:
    if clashes >= 10 and 3 * clashes >= total:
        detail = (
            f"{clashes} of {total} rows repeat an earlier row's time with another value, as line {first_line}"
            " does. The file mixes several devices, or its times lost their seconds or AM and PM in a spreadsheet."
        )
        raise FileRefusedError("ambiguous_file", detail)
