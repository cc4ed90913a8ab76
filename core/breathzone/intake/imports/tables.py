"""Find the table in a sheet: its header among titles and units, and what the rows around it say of each column."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, takewhile

import polars as pl

from breathzone.intake.imports import meanings, shapes
from breathzone.intake.imports.options import FileRefusedError, ImportOptions, one_of
from breathzone.intake.imports.shapes import is_stamp, is_value
from breathzone.intake.imports.sheets import Sheet, sheets_called
from breathzone.intake.imports.workbooks import Row
from breathzone.intake.vocabulary.names import TIME, UNIT, is_time_name, listed, quantity_named, words

_SAMPLE_CELLS = 50
_MAX_HEADER_ROWS = 4
_UNIT_IN_CELL = re.compile(r"(?i)[-+0-9.,]+\s*((?:[uµμm]g|pcs|#)\s*/.{1,8}|%(?:\s*rh)?|[°º]\s*[cf]|[℃℉]|pp[mb]|aqi|v)")


@dataclass(frozen=True)
class Column:
    """`above` holds the group names over it, and `below` its units. `twins` are the same sensor's other lasers.

    A long file has one for each label: the values in the rows where the `label_column` has this name.
    """

    index: int
    name: str
    above: str = ""
    below: str = ""
    sample: list[str] = field(default_factory=list, compare=False)
    unit_in_cells: str = ""
    label_column: str | None = None
    twins: list["Column"] = field(default_factory=list, compare=False)

    @property
    def key(self) -> str:
        return str(self.index)

    @property
    def title(self) -> str:
        return self.name or f"column {self.index + 1}"

    @property
    def quoted(self) -> str:
        return listed([self.title])

    @cached_property
    def description(self) -> str:
        return " | ".join(filter(None, map(words, (self.name, self.below, self.above, self.unit_in_cells))))

    def text(self) -> pl.Expr:
        text = pl.col(self.key)
        if self.unit_in_cells:
            text = text.str.strip_suffix(self.unit_in_cells).str.strip_chars_end()
        return text if self.label_column is None else pl.when(pl.col(self.label_column) == self.name).then(text)


@dataclass(frozen=True)
class Table:
    """`unnamed_cells` counts how many more cells the usual row has than the header."""

    sheet: Sheet
    columns: list[Column]
    preamble: list[str]
    first_line: int
    unnamed_cells: int = 0
    notes: tuple[str, ...] = ()

    def named(self, pattern: re.Pattern[str]) -> list[Column]:
        return [column for column in self.columns if pattern.search(words(column.name))]


def find_table(sheets: list[Sheet], options: ImportOptions) -> Table:
    sheets = sheets_called(sheets, options.sheet)
    found = [(*header, sheet) for sheet in sheets if (header := _find_header(sheet.head, options))]
    most = max((known for known, _, _ in found), default=0)
    found = [entry for entry in found if entry[0] == most]
    if len(found) > 1 and most:
        raise one_of("Several sheets or files hold readings.", "sheet", [sheet.name for _, _, sheet in found])
    likeliest = [sheet for _, _, sheet in found] if most else sheets
    if most < 2 and (bare := next(filter(None, map(_without_header, likeliest)), None)):
        return bare
    if not found:
        raise FileRefusedError("missing_column", "The file is empty, or holds no table of times and PM2.5.")
    return _table_at(found[0][2], found[0][1])


def names_known(cells: list[str], options: ImportOptions) -> int:
    """Count how many of time and PM2.5 a row names, each in a cell of its own."""
    times = {cell for cell in cells if TIME.search(words(cell)) or cell == options.time_column}
    times |= {cell for cell in cells if meanings.TIME_PARTS["year"].search(words(cell))}
    values = {cell for cell in cells if quantity_named(cell) == "pm25" or cell == options.pm25_column}
    return min(bool(times) + bool(values), len(times | values))


def _is_data(cells: list[str]) -> bool:
    values = sum(map(is_value, cells))
    return values >= 2 and (any(map(is_stamp, cells)) or 2 * values > sum(map(bool, cells)))


def _is_time(cell: str) -> bool:
    return is_stamp(cell) or bool(shapes.NUMERIC_TIME_SHAPE.fullmatch(cell))


def _find_header(head: list[Row], options: ImportOptions) -> tuple[int, int] | None:
    """Return how much the likeliest header names, and its position: the fullest row of words over the first data."""
    scores: list[tuple[int, int, int]] = []
    waiting: list[int] = []

    def score_waiting(width: int) -> None:
        for at in waiting:
            names = set(filter(None, head[at][1]))
            scores.append((names_known(list(names), options) if len(names) > 1 else 0, min(len(names), width), at))
        waiting.clear()

    for at, (_, cells) in enumerate(head):
        if _is_data(cells) and (any(map(_is_time, cells)) or names_known(cells, options) < 2):
            score_waiting(len(cells))
            if scores and max(scores)[0] == 2:
                break
        elif any(cells) and not any(map(is_stamp, cells)):
            waiting.append(at)
    score_waiting(max((len(cells) for _, cells in head), default=0))
    if not scores:
        return None
    known, _, at = max(scores)
    return known, next(first for first, (_, cells) in enumerate(head) if cells == head[at][1])


def _without_header(sheet: Sheet) -> Table | None:
    """Return the table of a sheet that has nothing over its data but titles."""
    rows = [cells for _, cells in sheet.head]
    at = next((at for at, cells in enumerate(rows) if _is_data(cells) and any(map(_is_time, cells))), None)
    if at is None or any(
        sum(map(bool, row)) > 1 and 2 * sum(map(bool, row)) >= sum(map(bool, rows[at])) for row in rows[:at]
    ):
        return None
    columns = [_column(index, "", [], [], rows[at:]) for index in range(_usual_width(rows[at:]))]
    return Table(sheet, columns, [" ".join(row) for row in rows[:at]], sheet.head[at][0])


def _table_at(sheet: Sheet, at: int) -> Table:
    rows = [cells for _, cells in sheet.head]
    names = rows[at]
    if len(names) < 2:
        detail = "No header row was found. Columns must be separated by commas, semicolons, tabs or bars."
        raise FileRefusedError("missing_column", detail)
    # A title or a "key, value" pair starts in the first column and is short. Group names are not.
    above = list(takewhile(lambda row: any(row) and (not row[0] or sum(map(bool, row)) > 2), reversed(rows[:at])))
    # A group's name stands over its first column only.
    above = [_carried_right(row) for row in above if len(row) >= len(names) - 1]
    under = list(
        takewhile(
            lambda row: _is_units(row) or not any(row) or _is_ids(row, rows[at + 1 :]),
            rows[at + 1 : at + 1 + _MAX_HEADER_ROWS],
        )
    )
    below = [row for row in under if _is_units(row)]
    ids = [sheet.head[at + 1 + n][0] for n, row in enumerate(under) if any(row) and not _is_units(row)]
    notes = tuple(f"Line {line} has no time, and was taken as part of the header." for line in ids)
    body = rows[at + 1 + len(under) :]

    filled_width = _usual_width([row[: max((n for n, cell in enumerate(row, 1) if cell), default=0)] for row in body])
    unnamed = max(0, filled_width - len(names))
    if unnamed and _names_start_late(names, body, unnamed):
        names, below, above, unnamed = [""] * unnamed + names, [[""] * unnamed + row for row in below], [], 0
    names = names + [""] * unnamed
    columns = []
    for index, name in enumerate(names):
        units = _cells(below, index)
        if quantity_named(name) and UNIT.search(words("".join(names[index + 1 : index + 2]))):
            units += sorted(set(_cells(body, index + 1)))
        over = _cells(above, index)
        if meanings.ONLY_A_UNIT.fullmatch(words(name)):
            titles = filter(quantity_named, _cells(rows[:at][-1:], index) + over)
            name, units = next(titles, name), [name, *units]
        columns.append(_column(index, name, over, units, body))
    first_line = sheet.head[at + 1 + len(under)][0] if body else 2**31
    return Table(sheet, columns, [" ".join(row) for row in rows[:at]], first_line, unnamed, notes)


def _column(index: int, name: str, above: list[str], units: list[str], body: list[list[str]]) -> Column:
    sample = _cells(body, index)[:_SAMPLE_CELLS]
    unit = next((found[1] for cell in sample if (found := _UNIT_IN_CELL.fullmatch(cell))), "")
    return Column(index, name, " | ".join(above), " | ".join(units), sample, unit)


def _cells(rows: list[list[str]], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], -width), default=0)


def _names_start_late(names: list[str], body: list[list[str]], missing: int) -> bool:
    """R writes no name over its row numbers. The time then stands further right than its name."""

    def holds_times(index: int) -> bool:
        return any(map(_is_time, _cells(body, index)[:5]))

    first = next((index for index, name in enumerate(names) if is_time_name(name)), None)
    return first == 0 and not holds_times(0) and holds_times(missing)


def _carried_right(row: list[str]) -> list[str]:
    def carried(left: str, cell: str) -> str:
        return cell or left

    return list(accumulate(row, carried))


def _is_units(row: list[str]) -> bool:
    """Tell units from a first row of data in a spelling that is not understood, which must be reported."""
    has_data = any(is_value(cell) or re.search(r"(?<!ISO )(?<!ISO)[0-9]{4}|[0-9]:[0-9]{2}:", cell) for cell in row)
    return any(row) and not has_data


def _is_ids(row: list[str], body: list[list[str]]) -> bool:
    """Tell a row of sensors' or channels' numbers: whole and all different, with no digit where the time belongs."""
    times = next(
        ([at for at, cell in enumerate(later) if _is_time(cell)] for later in body if any(map(_is_time, later))), []
    )
    numbers = [cell.removesuffix(".0") for cell in row if is_value(cell)]
    has_no_time = bool(times) and not any(re.search("[0-9]", cell) for at in times for cell in row[at : at + 1])
    return has_no_time and all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers)
