"""What reading a file gives."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import NamedTuple

from breathzone.intake.imports.options import TimeIs
from breathzone.kit.arrays import Floats, Ints
from breathzone.record.readings.screening import RejectionCode

MAX_LISTED_ROWS = 100

# A datetime has a zone only if its cell wrote one. A cell may also hold only a date, or only a time of day.
WallTime = datetime | date | time


class TextRow(NamedTuple):
    line: int
    cells: list[str]


class TextTable(NamedTuple):
    """Every row is as wide as the header, in which a column with no name is ""."""

    header: list[str]
    rows: list[TextRow]
    is_workbook: bool


@dataclass
class BadRow:
    """`index` counts data rows from 0. `line` counts the file's lines, or the sheet's rows, from 1."""

    index: int
    line: int
    code: RejectionCode
    detail: str


@dataclass(frozen=True)
class ParsedFile:
    """The readings that passed validation, oldest first, one for each time. A missing value is NaN.

    A log of changes has repeats among them, which `blocks.is_repeat` tells by their intervals.
    """

    lines: Ints
    time_ms: Ints
    pm25: Floats
    rh: Floats
    temperature: Floats
    extras: dict[str, Floats]  # The optional quantities that the file has.
    intervals_s: Ints  # What the file states for each reading, or else its step there. 0 where neither is known.
    step_s: int | None
    time_is: TimeIs
    columns: dict[str, str]
    file_columns: list[str]
    timezones: list[str]
    notes: list[str]
    skipped: int  # Rows with no PM2.5 value.
    repeated: int  # Rows whose time an earlier row had already.
    conflicts: int  # Those of them that had another value.
    bad_count: int
    bad_rows: list[BadRow]  # The first MAX_LISTED_ROWS.
