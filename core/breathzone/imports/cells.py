"""Read the cells of a table's body, with the line that each row is on."""

import csv
import io
import re
from collections import deque
from itertools import islice
from operator import itemgetter

import polars as pl

from breathzone.imports.meanings import words
from breathzone.imports.options import FileRefusedError, ImportOptions
from breathzone.imports.shapes import is_value
from breathzone.imports.tables import Column, Table, names_known

_BATCH_ROWS = 10_000
_PIECE_BYTES = 4 * 2**20
_SPARE_COLUMNS = 3
_CELLS = pl.exclude("line", "fault")
_TRIMMED = pl.when(_CELLS.str.strip_chars() != "").then(_CELLS.str.strip_chars())
_IS_FILLED = pl.any_horizontal(pl.exclude("line").is_not_null())
_IS_WORDS = _IS_FILLED & ~pl.any_horizontal(_CELLS.str.contains(r"^[-+.,]?[0-9]").fill_null(False))


def read_cells(table: Table, wanted: list[Column]) -> pl.DataFrame:
    """Return each row's `line`, a `fault` if its cells cannot be trusted, and the wanted cells by their `key`."""
    indices = sorted({column.index for column in wanted})
    frame = read_in_bulk(table, indices)
    if frame is None:
        frame = read_row_by_row(table, indices)
    if cut_line := _line_cut_short(table):
        cut = pl.when(pl.col("line") == cut_line).then(pl.lit("The file ends part-way through it."))
        frame = frame.with_columns(fault=cut.otherwise("fault"))
    return frame


def read_in_bulk(table: Table, indices: list[int]) -> pl.DataFrame | None:
    """Read text that has one regular row on each line, as nearly every long file has. Return None for the rest."""
    stream = io.BytesIO(table.sheet.text)
    deque(islice(stream, table.first_line - 1), maxlen=0)
    frames, line = [], table.first_line
    while piece := stream.read(_PIECE_BYTES) + stream.readline():
        frame = _read_piece(piece, table, indices)
        if frame is None:
            return None
        lines = pl.int_range(line, line + len(frame)).alias("line")
        line += len(frame)
        frame = frame.select(lines, pl.lit(None, pl.String).alias("fault"), *map(str, indices)).filter(_IS_FILLED)
        if frame.select(_IS_WORDS.any()).item():
            return None
        frames.append(frame)
    return pl.concat(frames) if frames else None


def _read_piece(piece: bytes, table: Table, indices: list[int]) -> pl.DataFrame | None:
    separator, width = table.sheet.separator, len(table.columns)
    # Polars does not see a quote after a space, or one left open at the end.
    if piece.count(b'"') % 2 or (b' "' in piece and re.search(rf'(?:^|[\n{separator}]) +"'.encode(), piece)):
        return None
    spare = list(range(width, width + _SPARE_COLUMNS))
    try:
        frame = pl.read_csv(
            piece,
            has_header=False,
            separator=separator,
            schema={str(index): pl.String for index in range(width + _SPARE_COLUMNS)},
            columns=indices + spare,
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
        ).with_columns(_TRIMMED)
    except pl.exceptions.PolarsError:
        return None
    overflows = any(frame[str(index)].count() for index in spare)
    return None if overflows or len(frame) != piece.count(b"\n") + (not piece.endswith(b"\n")) else frame


def read_row_by_row(table: Table, indices: list[int]) -> pl.DataFrame:
    width = len(table.columns)
    schema = {"line": pl.Int64, "fault": pl.String} | {str(index): pl.String for index in indices}
    frames = [pl.DataFrame(schema=schema)]
    rows = table.sheet.rows_from(table.first_line)
    while batch := list(islice(rows, _BATCH_ROWS)):
        cells = list(map(itemgetter(1), batch))
        faults = _even_out(cells, width) if set(map(len, cells)) != {width} else [None] * len(cells)
        picked = [list(map(itemgetter(index), cells)) for index in indices]
        frame = pl.DataFrame([list(map(itemgetter(0), batch)), faults, *picked], schema=schema, orient="col")
        frame = frame.with_columns(_TRIMMED)
        wordy = [batch[at] for at in frame.select(_IS_WORDS).to_series().arg_true()]
        headers = [line for line, row in wordy if _is_header_or_comment(line, row, table)]
        frames.append(frame.filter(_IS_FILLED & ~pl.col("line").is_in(headers)))
    return pl.concat(frames, rechunk=True)


def _even_out(rows: list[list[str]], width: int) -> list[str | None]:
    """Pad short rows. A row with cells beyond the header has shifted, as by a decimal comma with no quotes."""
    faults: list[str | None] = []
    for row in rows:
        shifted = len(row) > width and any(map(str.strip, row[width:]))
        faults.append(f"It has {len(row)} cells and the header has {width}." if shifted else None)
        row += [""] * (width - len(row))
    return faults


def _is_header_or_comment(line: int, row: list[str], table: Table) -> bool:
    """Files joined end to end repeat their header. One that changes is refused, since the columns have moved."""
    cells = [cell.strip() for cell in row]
    if cells[0].startswith(("#", "```")):
        return True
    if any(map(is_value, cells)):
        return False
    pairs = list(zip(cells, table.columns, strict=False))
    if all(words(cell) == words(column.name) for cell, column in pairs):
        return True
    if names_known(cells, ImportOptions()) == 2:
        detail = f"Line {line} starts another table, with other columns. Import each table as its own file."
        raise FileRefusedError("unreadable_file", detail)
    return all(cell in column.below for cell, column in pairs)


def _line_cut_short(table: Table) -> int | None:
    """A logger that loses power stops anywhere, and 12.5 cut short reads as 1."""
    text = table.sheet.text
    ending = text[-20_000:].decode(errors="replace").split("\n")[-2:]
    if len(ending) < 2 or not ending[1]:
        return None
    before, last = (len(next(csv.reader([line], delimiter=table.sheet.separator))) for line in ending)
    return text.count(b"\n") + 1 if last < min(before, len(table.columns)) else None
