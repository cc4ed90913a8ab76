"""Find the table in a sheet: its header among titles and units, then the cells of the columns that matter."""

import re
from dataclasses import dataclass, field
from itertools import accumulate, takewhile

from breathzone.intake.imports import meanings
from breathzone.intake.imports.options import FileRefusedError, ImportOptions, one_of
from breathzone.intake.imports.shapes import is_stamp, is_value
from breathzone.intake.imports.sheets import Sheet, sheets_called
from breathzone.intake.imports.workbooks import Row
from breathzone.intake.vocabulary.names import TIME, UNIT, quantity_named, words

_SAMPLE_CELLS = 50
_UNIT_IN_CELL = re.compile(r"(?i)[-+0-9.,]+\s*((?:[uµμm]g|pcs|#)\s*/.{1,8}|%(?:\s*rh)?|[°º]\s*[cf]|[℃℉]|pp[mb]|aqi)")


@dataclass(frozen=True)
class Column:
    """`above` holds the group names over it, and `below` its units. A long file has one for each label."""

    index: int
    name: str
    above: str = ""
    below: str = ""
    sample: list[str] = field(default_factory=list, compare=False)
    unit_in_cells: str = ""
    label: str | None = None

    @property
    def key(self) -> str:
        return str(self.index)

    @property
    def description(self) -> str:
        return " | ".join(filter(None, map(words, (self.name, self.below, self.above, self.unit_in_cells))))


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    columns: list[Column]
    preamble: list[str]
    first_line: int

    def named(self, pattern: re.Pattern[str]) -> list[Column]:
        return [column for column in self.columns if pattern.search(words(column.name))]


def find_table(sheets: list[Sheet], options: ImportOptions) -> Table:
    sheets = sheets_called(sheets, options.sheet)
    found = [(*header, sheet) for sheet in sheets if (header := _find_header(sheet.head, options))]
    if not found:
        detail = "The file is empty, or has no header row that names its time and PM2.5 columns."
        raise FileRefusedError("missing_column", detail)
    most = max(known for known, _, _ in found)
    found = [entry for entry in found if entry[0] == most]
    if len(found) > 1 and most:
        names = [sheet.name for _, _, sheet in found]
        raise one_of("Several sheets or files hold readings.", "sheet", names)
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
        if _is_data(cells) and (any(map(is_stamp, cells)) or names_known(cells, options) < 2):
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
    below = list(takewhile(lambda row: not any(map(is_value, row)), rows[at + 1 : at + 4]))
    below = below[: max((n for n, row in enumerate(below, 1) if _is_units(row)), default=0)]
    body = rows[at + 1 + len(below) :]

    def cells(block: list[list[str]], index: int) -> list[str]:
        return [row[index] for row in block if index < len(row) and row[index]]

    columns = []
    for index, name in enumerate(names):
        sample = cells(body, index)[:_SAMPLE_CELLS]
        unit = next((found[1] for cell in sample if (found := _UNIT_IN_CELL.fullmatch(cell))), "")
        units = cells(below, index)
        if quantity_named(name) and UNIT.search(words("".join(names[index + 1 : index + 2]))):
            units += sorted(set(cells(body, index + 1)))
        over, under = " | ".join(cells(above, index)), " | ".join(units)
        columns.append(Column(index, name, over, under, sample, unit))
    first_line = sheet.head[at + 1 + len(below)][0] if body else 2**31
    return Table(sheet, columns, [" ".join(row) for row in rows[:at]], first_line)


def _carried_right(row: list[str]) -> list[str]:
    def carried(left: str, cell: str) -> str:
        return cell or left

    return list(accumulate(row, carried))


def _is_units(row: list[str]) -> bool:
    """Tell units from a first row of data in a spelling that is not understood, which must be reported."""
    return any(row) and not any(re.search(r"[0-9]{4}|[0-9]:[0-9]{2}:", cell) for cell in row)
