"""From bytes to rows of cells: archives, workbooks and separated text."""

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import PurePosixPath

from python_calamine import CalamineError, CalamineSheet

from breathzone.intake.imports.options import MAX_FILE_BYTES, MAX_FILE_ROWS, FileRefusedError, one_of, too_large
from breathzone.intake.imports.shapes import is_value
from breathzone.intake.imports.workbooks import MAX_SHEETS, ZIP, Row, is_workbook, open_workbook, workbook_rows
from breathzone.intake.vocabulary.names import listed

HEAD_ROWS = 500
MAX_COLUMNS = 2000
MAX_LINE_BYTES = 100_000
# Looking for the header costs far more for each cell than reading the table does.
MAX_HEAD_CELLS = 100_000


class NotATableError(FileRefusedError):
    pass


@dataclass(frozen=True)
class Sheet:
    """A workbook's sheet, a file in an archive, or a text file, which has no name."""

    name: str
    head: list[Row]
    cells: CalamineSheet | None = None
    text: bytes = b""  # UTF-8 with Unix line ends. A workbook has none.
    separator: str = ","


def open_sheets(data: bytes) -> list[Sheet]:
    sent_bytes = len(data)
    if sent_bytes > MAX_FILE_BYTES:
        raise too_large()
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
            if len(data) > MAX_FILE_BYTES:
                raise too_large()
        if data.startswith(ZIP) and not is_workbook(data):
            return _archive_sheets(zipfile.ZipFile(io.BytesIO(data)), sent_bytes)
        return _file_sheets(data, sent_bytes)
    except FileRefusedError:
        raise
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError, CalamineError) as error:
        raise FileRefusedError("unreadable_file", f"The file is damaged or locked: {str(error)[:200]}") from error


def sheets_called(sheets: list[Sheet], name: str | None) -> list[Sheet]:
    if name is None or not (sheets and sheets[0].name):
        return sheets
    if found := [sheet for sheet in sheets if name in (sheet.name, PurePosixPath(sheet.name).name)]:
        return found
    raise one_of(f"There is no sheet {listed([name])}.", "sheet", [sheet.name for sheet in sheets])


def _archive_sheets(archive: zipfile.ZipFile, sent_bytes: int) -> list[Sheet]:
    """Pass over the members that are not tables, such as notes and pictures."""
    members = [item for item in archive.infolist() if not (item.is_dir() or re.search(r"(^|/)\.[^/]", item.filename))]
    if sum(member.file_size for member in members) > MAX_FILE_BYTES:
        raise too_large()
    if len(members) > MAX_SHEETS:
        raise FileRefusedError("too_large", f"An archive may hold {MAX_SHEETS} files. Import them one by one.")
    if len(members) == 1:
        return _file_sheets(archive.open(members[0]).read(MAX_FILE_BYTES), sent_bytes)
    sheets = []
    for member in members:
        with suppress(NotATableError, CalamineError):
            found = _file_sheets(archive.open(member).read(MAX_FILE_BYTES), min(member.compress_size, sent_bytes))
            sheets += [replace(sheet, name=f"{member.filename} {sheet.name}".strip()) for sheet in found]
    return sheets


def _file_sheets(data: bytes, sent_bytes: int) -> list[Sheet]:
    if not is_workbook(data):
        return [_text_sheet(data)]
    return [Sheet(cells.name, _head(workbook_rows(cells)), cells) for cells in open_workbook(data, sent_bytes)]


def _text_sheet(data: bytes) -> Sheet:
    # A logger that loses power leaves runs of zero bytes.
    text = _decode(data).replace("\0", "").replace("\ufeff", "").encode()
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if text.count(b"\n") > MAX_FILE_ROWS + HEAD_ROWS:
        raise too_large()
    is_binary = len(re.findall(rb"[\x01-\x08\x0e-\x1a]", text[:2000])) > 20
    if is_binary or re.match(rb"\s*(?:\[\s*)?\{\s*\"|\s*<[?!a-zA-Z]|%PDF", text):
        raise NotATableError("unreadable_file", "The file is not a table. Send CSV, TSV or a workbook.")
    if max(map(len, io.BytesIO(text)), default=0) > MAX_LINE_BYTES:
        raise FileRefusedError("too_large", f"A line may be at most {MAX_LINE_BYTES:,} bytes long.")
    top = b"".join(islice(io.BytesIO(text), HEAD_ROWS))
    filled = [line for line in top.decode().split("\n") if line.strip(",;\t| ")]
    separator = max(",;\t|", key=partial(_values_split_by, filled[-30:]))
    return split_by(Sheet("", [], text=text), separator)


def split_by(sheet: Sheet, separator: str) -> Sheet:
    top = b"".join(islice(io.BytesIO(sheet.text), HEAD_ROWS))
    return replace(sheet, head=_head(text_rows(top, separator, 1, strict=False)), separator=separator)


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
    head, room = [], MAX_HEAD_CELLS
    for line, cells in islice(rows, HEAD_ROWS):
        if len(cells) > MAX_COLUMNS:
            raise FileRefusedError("too_large", f"Line {line} has more than {MAX_COLUMNS} columns.")
        head.append((line, [str(cell).strip() for cell in cells]))
        if (room := room - len(cells)) < 0:
            break
    return head
