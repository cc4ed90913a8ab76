"""From bytes to rows of cells: archives, workbooks and separated text."""

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import IO, Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from breathzone.intake.imports.options import MAX_FILE_BYTES, MAX_FILE_ROWS, FileRefusedError, too_large
from breathzone.intake.imports.shapes import is_value

HEAD_ROWS = 500
MAX_COLUMNS = 2000
MAX_LINE_BYTES = 100_000
MAX_SHEET_CELLS = 50_000_000
# A sheet's XML is several times the size of the same table as text.
MAX_WORKBOOK_BYTES = 2 * MAX_FILE_BYTES
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Row = tuple[int, list[Any]]  # The line on which it starts, and its cells. Past the head, a workbook's are not yet text.


@dataclass(frozen=True)
class Sheet:
    name: str
    head: list[Row]
    cells: CalamineSheet | None = None
    text: bytes = b""  # UTF-8 with Unix line ends. A workbook has none.
    separator: str = ","


def open_sheets(data: bytes) -> list[Sheet]:
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    try:
        if data.startswith(b"\x1f\x8b"):
            data = _unpack(gzip.GzipFile(fileobj=io.BytesIO(data)))
        if data.startswith(_ZIP) and not _is_workbook(data):
            data = _only_member(data)
        return _workbook_sheets(data) if _is_workbook(data) else [_text_sheet(data)]
    except FileRefusedError:
        raise
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError, CalamineError) as error:
        if "Cell limit exceeded" in str(error):
            raise _too_many_cells() from error
        raise FileRefusedError("unreadable_file", f"The file is damaged or locked: {str(error)[:200]}") from error


def _too_many_cells() -> FileRefusedError:
    detail = f"A sheet may span {MAX_SHEET_CELLS:,} cells. Look for a stray one far from the table, or save it as CSV."
    return FileRefusedError("too_large", detail)


def _unpack(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    return data


def _is_workbook(data: bytes) -> bool:
    if not data.startswith(_ZIP):
        return data.startswith(_OLD_EXCEL)
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(member.file_size for member in members) > MAX_WORKBOOK_BYTES:
        raise too_large()
    return any(member.filename in ("[Content_Types].xml", "mimetype") for member in members)


def _only_member(data: bytes) -> bytes:
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = [item for item in archive.infolist() if not (item.is_dir() or item.filename.startswith("__MACOSX"))]
    if len(members) != 1:
        raise FileRefusedError("unreadable_file", f"The archive holds {len(members)} files. Import them one by one.")
    return _unpack(archive.open(members[0]))


def _workbook_sheets(data: bytes) -> list[Sheet]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            cells = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            if cells.height * cells.width > MAX_SHEET_CELLS:
                raise _too_many_cells()
            if cells.height:
                sheets.append(Sheet(about.name, _head(workbook_rows(cells)), cells))
    return sheets


def workbook_rows(cells: CalamineSheet) -> Iterator[Row]:
    return enumerate(cells.iter_rows(), 1)


def _text_sheet(data: bytes) -> Sheet:
    # A logger that loses power leaves runs of zero bytes.
    text = _decode(data).replace("\0", "").replace("\ufeff", "").encode()
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if text.count(b"\n") > MAX_FILE_ROWS + HEAD_ROWS:
        raise too_large()
    is_binary = len(re.findall(rb"[\x01-\x08\x0e-\x1a]", text[:2000])) > 20
    if is_binary or re.match(rb"\s*(?:\[\s*)?\{\s*\"|\s*<[?!a-zA-Z]|%PDF", text):
        raise FileRefusedError("unreadable_file", "The file is not a table. Send CSV, TSV or a workbook.")
    if max(map(len, io.BytesIO(text)), default=0) > MAX_LINE_BYTES:
        raise FileRefusedError("too_large", f"A line may be at most {MAX_LINE_BYTES:,} bytes long.")
    top = b"".join(islice(io.BytesIO(text), HEAD_ROWS))
    filled = [line for line in top.decode().split("\n") if line.strip(",;\t| ")]
    separator = max(",;\t|", key=partial(_values_split_by, filled[-30:]))
    return Sheet("", _head(text_rows(top, separator, 1, strict=False)), text=text, separator=separator)


def _decode(data: bytes) -> str:
    """Statistical guessing misleads on files that are nearly all digits: it takes valid UTF-8 for other things."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _values_split_by(lines: list[str], separator: str) -> tuple[int, int]:
    cells = [cell.strip('"\n ') for line in lines for cell in line.split(separator, MAX_COLUMNS)[:MAX_COLUMNS]]
    return sum(map(is_value, cells)), len(cells)


def text_rows(text: bytes, separator: str, first_line: int, strict: bool = True) -> Iterator[Row]:
    # Strict, or one stray quote would silently swallow the rows after it.
    reader = csv.reader(io.StringIO(text.decode()), delimiter=separator, skipinitialspace=True, strict=strict)
    line = first_line
    try:
        for cells in reader:
            yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        detail = f"Line {line} has a quotation mark out of place, or is not text ({error})."
        raise FileRefusedError("unreadable_file", detail) from error


def _head(rows: Iterator[Row]) -> list[Row]:
    head = []
    for line, cells in islice(rows, HEAD_ROWS):
        if len(cells) > MAX_COLUMNS:
            raise FileRefusedError("too_large", f"Line {line} has more than {MAX_COLUMNS} columns.")
        head.append((line, [str(cell).strip() for cell in cells]))
    return head
