"""Read the cells of a table's body, with the line that each row is on."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

import polars as pl

from breathzone.intake.imports.options import FileRefusedError, ImportOptions
from breathzone.intake.imports.shapes import is_value
from breathzone.intake.imports.sheets import text_rows
from breathzone.intake.imports.tables import Column, Table, names_known
from breathzone.intake.imports.workbooks import Row, workbook_rows
from breathzone.intake.vocabulary.names import words

_BATCH_ROWS = 10_000
_PIECE_BYTES = 2**20
_MAX_CELL_LINES = 100
_SPARE_COLUMNS = 3
_CELLS = pl.exclude("line", "fault")
_TRIMMED = pl.when(_CELLS.str.strip_chars() != "").then(_CELLS.str.strip_chars())
_IS_FILLED = pl.any_horizontal(pl.exclude("line").is_not_null())
_IS_WORDS = _IS_FILLED & ~pl.any_horizontal(_CELLS.str.contains(r"^[-+.,]?[0-9]").fill_null(False))


def read_cells(table: Table, wanted: list[Column]) -> pl.DataFrame:
    """Return each row's `line`, a `fault` if its cells cannot be trusted, and the wanted cells by their `key`."""
    indices = sorted({column.index for column in wanted})
    if table.sheet.cells is None:
        frame = pl.concat(_read_text(table, indices))
    else:
        frame = read_row_by_row(islice(workbook_rows(table.sheet.cells), table.first_line - 1, None), table, indices)
    if cut_line := _line_cut_short(table):
        cut = pl.when(pl.col("line") == cut_line).then(pl.lit("The file ends part-way through it."))
        frame = frame.with_columns(fault=cut.otherwise("fault"))
    return frame


def _read_text(table: Table, indices: list[int]) -> Iterator[pl.DataFrame]:
    """Read a piece at a time, so that one odd row slows down only its own piece."""
    stream, line = io.BytesIO(table.sheet.text), table.first_line
    deque(islice(stream, line - 1), maxlen=0)
    while piece := stream.read(_PIECE_BYTES) + stream.readline():
        if piece.count(b'"') % 2:  # It ends inside a quoted cell, or has a stray quote: take in the next quote too.
            piece += b"".join(_through_odd_quotes(stream))
        frame = read_in_bulk(piece, line, table, indices)
        if frame is None:
            frame = read_row_by_row(text_rows(piece, table.sheet.separator, line), table, indices)
        yield frame
        line += piece.count(b"\n")


def _through_odd_quotes(lines: Iterator[bytes]) -> Iterator[bytes]:
    for line in islice(lines, _MAX_CELL_LINES):
        yield line
        if line.count(b'"') % 2:
            return


def read_in_bulk(piece: bytes, first_line: int, table: Table, indices: list[int]) -> pl.DataFrame | None:
    """Read text that has one regular row on each line, as nearly all has. Return None for the rest."""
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
    if overflows or len(frame) != piece.count(b"\n") + (not piece.endswith(b"\n")):
        return None
    lines = pl.int_range(first_line, first_line + len(frame)).alias("line")
    frame = frame.select(lines, pl.lit(None, pl.String).alias("fault"), *map(str, indices)).filter(_IS_FILLED)
    return None if frame.select(_IS_WORDS.any()).item() else frame


def read_row_by_row(rows: Iterator[Row], table: Table, indices: list[int]) -> pl.DataFrame:
    width = len(table.columns)
    schema = {"line": pl.Int64, "fault": pl.String} | {str(index): pl.String for index in indices}
    frames = [pl.DataFrame(schema=schema)]
    while batch := list(islice(rows, _BATCH_ROWS)):
        cells = list(map(itemgetter(1), batch))
        faults = _even_out(cells, width) if set(map(len, cells)) != {width} else [None] * len(cells)
        picked = [list(map(str, map(itemgetter(index), cells))) for index in indices]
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


def _is_header_or_comment(line: int, row: list[object], table: Table) -> bool:
    """Files joined end to end repeat their header. One that changes is refused, since the columns have moved."""
    cells = [str(cell).strip() for cell in row]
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
