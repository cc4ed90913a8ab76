import asyncio
import io
import zipfile
from datetime import date, datetime, time

import pytest

from breathzone.intake.imports import isolation
from breathzone.intake.imports.options import FileRefusedError
from breathzone.intake.imports.small_tables import read_decimals, read_table, read_wall_times
from breathzone.kit.errors import Invalid, TooLarge
from tests.intake.imports.test_reader import workbook, zipped

WORDS = ["name", "external_id", "start"]
SHARED_TEXT = b'<row><c t="s"><v>1</v></c></row>'
at = datetime.fromisoformat


@pytest.mark.parametrize(
    ("saved", "lines"),
    [
        ("Name,External ID\nAna é,12\n'=Bo,\n".encode(), [2, 3]),
        ("Crew list, by name, 2026\r\n\r\nName;External ID;\r\nAna é ;12;\r\n;;\r\n=Bo\r\n".encode("cp1252"), [4, 6]),
        ("\tName\tExternal ID\n\tAna é\t12\n\tName\tExternal ID\n\t=Bo\t\n".encode("utf-16"), [2, 4]),
        (workbook(Notes=[["About"]], Crew=[["Crew"], ["Name", "External ID"], ["Ana é", 12], ["'=Bo"]]), [5, 6]),
        (zipped(crew="Name|External ID\nAna é|12\n=Bo|\n", logo=bytes(range(1, 256)) * 9), [2, 3]),
    ],
    ids=["clean", "Windows", "tabs", "workbook", "archive"],
)
def test_a_table_saved_in_any_way_gives_the_same_text_with_its_lines(saved, lines):
    header, rows, _ = read_table(saved, WORDS, None)
    assert header == ["Name", "External ID"]
    assert rows == list(zip(lines, [["Ana é", "12"], ["=Bo", ""]], strict=True))


def test_one_column_is_a_table_and_no_cell_is_lost():
    assert read_table(b"name\nAna\nLee, Bo\n", WORDS, None)[:2] == (
        ["name", ""],
        [(2, ["Ana", ""]), (3, ["Lee", "Bo"])],
    )


def test_a_table_without_the_header_names_what_was_looked_for():
    with pytest.raises(FileRefusedError, match="external_id"):
        read_table(b"Ana,12\n", WORDS, None)


def test_times_as_people_write_them():
    expected = {
        "13/03/2026 8:30 PM": at("2026-03-13T20:30"),
        "02/03/2026 9am": at("2026-03-02T09:00"),
        "2026-03-02T09:00:00+01:00": at("2026-03-02T08:00Z"),
        "2 March 2026": date(2026, 3, 2),
        "20260302": date(2026, 3, 2),
        "46083": date(2026, 3, 2),
        "46083.5": at("2026-03-02T12:00"),
        "7:05": time(7, 5),
        "10 p.m.": time(22),
        "22:00:00": time(22),
        "2026-03-02 09:00 IST": None,
        "31/02/2026": None,
        "soon": None,
        "": None,
    }
    assert dict(zip(expected, read_wall_times(list(expected), None), strict=True)) == expected
    assert read_wall_times([], None) == []


def test_numbers_as_people_write_them():
    assert read_decimals(["12,5", "1.234", "", "n/a", "inf"], None) == [12.5, 1234, None, None, None]


def swollen(replace, times):
    """A real workbook whose sheet is edited to describe far more than its size."""
    source = zipfile.ZipFile(io.BytesIO(workbook(Air=[["name"], ["x" * 30_000]])))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"</sheetData>", replace * times + b"</sheetData>"))
    return packed.getvalue()


def test_workers_refuse_with_problems_and_outlive_a_swollen_workbook():
    async def read():
        with pytest.raises(Invalid) as caught:
            await isolation.read_wall_times(["01/02/2026"])
        assert caught.value.members == {"parameter": "date_order", "choices": ["dmy", "mdy"]}
        for bomb in (
            swollen(SHARED_TEXT, 20_000),
            swollen(b'<row r="900000"><c r="AZ900000"><v>1</v></c></row>', 1),
        ):
            with pytest.raises(TooLarge):
                await isolation.read_table(bomb, WORDS)
        assert await isolation.read_table(b"name\nAna", WORDS) == (["name"], [(2, ["Ana"])], False)

    asyncio.run(read())
