"""Open a workbook within an allowance of memory that follows from its size.

A few kilobytes can describe gigabytes in many ways: a far cell, a long text shared by every cell, a repeated row. One
limit stops them all.
"""

import io
import resource
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from breathzone.intake.imports.options import MAX_FILE_BYTES, FileRefusedError, too_large

ZIP = b"PK\x03\x04"
MAX_SHEETS = 100
MAX_SHEET_CELLS = 50_000_000
# A sheet's XML is several times the size of the same table as text.
MAX_WORKBOOK_BYTES = 2 * MAX_FILE_BYTES
# What any workbook may take, and what each of its bytes adds. Real ones take under half of it.
_BASE_BYTES = 96 * 2**20
_GROWTH = 200
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Row = tuple[int, list[Any]]  # The line on which it starts, and its cells. Past the head, a workbook's are not yet text.


def is_workbook(data: bytes) -> bool:
    if not data.startswith(ZIP):
        return data.startswith(_OLD_EXCEL)
    return not {"[Content_Types].xml", "mimetype"}.isdisjoint(zipfile.ZipFile(io.BytesIO(data)).namelist())


def open_workbook(data: bytes, sent_bytes: int) -> list[CalamineSheet]:
    """Return the sheets that have cells. `sent_bytes` is the size of the file before anything was unpacked."""
    allowance = _BASE_BYTES + _GROWTH * sent_bytes
    if data.startswith(ZIP):
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > min(allowance, MAX_WORKBOOK_BYTES):
            raise too_large() if unpacked > MAX_WORKBOOK_BYTES else _out_of_proportion()
    try:
        with _memory_limit(allowance):
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
            names = [about.name for about in workbook.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
            if len(names) > MAX_SHEETS:
                raise FileRefusedError("too_large", f"A workbook may have {MAX_SHEETS} sheets.")
            sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except CalamineError as error:
        raise _out_of_proportion() if "Cell limit exceeded" in str(error) else error from None
    if any(sheet.height * sheet.width > MAX_SHEET_CELLS for sheet in sheets):
        raise _out_of_proportion()
    return [sheet for sheet in sheets if sheet.height]


def workbook_rows(cells: CalamineSheet) -> Iterator[Row]:
    return enumerate(cells.iter_rows(), 1)


def _out_of_proportion() -> FileRefusedError:
    detail = "The workbook is far larger than its table. Look for a stray cell far from it, or save the table as CSV."
    return FileRefusedError("too_large", detail)


@contextmanager
def _memory_limit(more_bytes: int) -> Iterator[None]:
    """Past the limit the reader aborts its process, which `isolation` reports."""
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    limit = psutil.Process().memory_info().data + more_bytes
    resource.setrlimit(resource.RLIMIT_DATA, (limit if soft == resource.RLIM_INFINITY else min(limit, soft), hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
