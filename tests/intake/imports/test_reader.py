import gzip
import io
import time
import zipfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.intake.imports.cells import read_in_bulk, read_row_by_row
from breathzone.intake.imports.reader import FileRefusedError, ImportOptions, read_file
from breathzone.intake.imports.sheets import open_sheets, text_rows
from breathzone.intake.imports.tables import find_table
from breathzone.record.quantities import QUANTITIES
from breathzone.record.readings.extras import unpack_extras
from breathzone.record.readings.screening import ROW, Reading, screen

CLEAN = "time,pm25,rh,Temp °F\n2024-03-14T13:00:00Z,12.5,40,50\n2024-03-14T13:01:00Z,1234.25,41.5,50\n"


def read(text, **options):
    return read_file(text.encode() if isinstance(text, str) else text, ImportOptions(**options))


def refusal(text, **options):
    with pytest.raises(FileRefusedError) as caught:
        read(text, **options)
    return caught.value


def times(parsed):
    return np.datetime_as_string(parsed.time_ms.astype("M8[ms]"), "s").tolist()


def zipped(**files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def workbook(**sheets):
    with xlsxwriter.Workbook(packed := io.BytesIO(), {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows, 2):
                sheet.write_row(number, 1, row)
    return packed.getvalue()


SAVED_AS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16 with no mark": CLEAN.replace(",", "\t").encode("utf-16-le"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "decimal commas": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("1234", "1.234"),
    "thousands": CLEAN.replace("1234.25", '"1,234.25"'),
    "titles": 'PM2.5 study, by date, "Leeds" site\nExported,2024-04-01\n\n' + CLEAN,
    "units": CLEAN.replace(" °F\n", "\n,µg/m³,%,°F\n"),
    "upper case": CLEAN.replace("pm25", "pm2.5 (µg/m³)").upper(),
    "empty rows": CLEAN.replace("\n", "\n,,,\n  \n"),
    "spaces": CLEAN.replace(",", " , "),
    "zero bytes": CLEAN + "\0" * 500,
    "joined to itself": CLEAN + CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped(data=CLEAN),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_saved_another_way_gives_the_same_readings(form):
    parsed = read(SAVED_AS[form])
    assert times(parsed) == ["2024-03-14T13:00:00", "2024-03-14T13:01:00"]
    assert (parsed.pm25.tolist(), parsed.rh.tolist()) == ([12.5, 1234.25], [40, 41.5])
    assert (parsed.temperature.tolist(), parsed.bad_rows, parsed.skipped) == ([10, 10], [], 0)


@pytest.mark.parametrize(
    "stamp",
    [
        "2024-03-14T18:30:00+05:30",
        "2024-03-14 08:00:00 -0500",
        "2024-03-14 14:00:00+01",
        "2024-03-14T14:00:00+01:00[Europe/Paris]",
        "2024-03-14 09:00:00 EDT",
        "2024-03-14 15:00 UTC+2",
        "14/03/2024 14:00",
        "14.03.2024 14.00.00",
        "3/14/2024 2:00:00 p.m.",
        "3/14/2024 2:00\u202fPM",
        '"Mar 14, 2024, 2:00 PM"',
        '"March 14, 2024 at 02:00PM"',
        "14-Mar-24 14:00",
        '"Thu, 14 Mar 2024 13:00:00 GMT"',
        "Thu Mar 14 14:00:00 2024",
        "2024年3月14日 14:00",
        "20240314T130000Z",
        "202403141400",
        "2024031414",
        "1710421200",
        "1710421200000",
        "1710421200000000000",
        "45365.58333",
    ],
)
def test_every_spelling_of_a_time(stamp):
    assert times(read(f"time,pm25\n{stamp},5\n", timezone="Europe/Paris")) == ["2024-03-14T13:00:00"]


def test_a_spreadsheets_count_of_days_beside_a_time_of_day():
    assert times(read("Date,Time,pm25\n45365,13:00:30,5\n", timezone="UTC")) == ["2024-03-14T13:00:30"]


def test_am_and_pm_in_a_column_of_their_own():
    assert times(read("Date,Time,,pm25\n2024-03-14,1:00,PM,5\n", timezone="UTC")) == ["2024-03-14T13:00:00"]


def test_midnight_in_its_three_spellings():
    parsed = read("Date,Time,pm25\n2024-03-14,12:00 AM,1\n2024-03-14,12:00 PM,2\n2024-03-14,24:00,3\n", timezone="UTC")
    assert times(parsed) == ["2024-03-14T00:00:00", "2024-03-14T12:00:00", "2024-03-15T00:00:00"]


@pytest.mark.parametrize(
    ("text", "parameter", "value", "time", "pm25"),
    [
        ("time,pm25\n2024-03-14 13:00,5", "timezone", " 05:30", "2024-03-14T07:30:00", 5),
        ("time,pm25\n2024-03-14 13:00 IST,5", "timezone", "Europe/Dublin", "2024-03-14T12:00:00", 5),
        ("Time zone: (UTC+01:00) Paris\ntime,pm25\n2024-07-14 13:00,5", "timezone", "+02", "2024-07-14T11:00:00", 5),
        ("time (CET),pm25\n2024-07-14 13:00,5", "timezone", "Europe/Paris", "2024-07-14T11:00:00", 5),
        ("time,pm25\n01/02/2024 13:00Z,5", "date_order", "mdy", "2024-01-02T13:00:00", 5),
        ("time,pm25\n14/03/24 13:00Z,5", "date_order", "dmy", "2024-03-14T13:00:00", 5),
        ("time,pm25\n13/02/2024 13:00Z,5\n02/14/2024 13:00Z,6", "date_order", "mdy", "2024-02-14T13:00:00", 6),
        ("time,pm2.5_atm_a,pm2.5_atm_b\n1710421200,5,6", "pm25_column", "pm2.5_atm_b", "2024-03-14T13:00:00", 6),
        ("time,PM2.5 indoor,PM2.5 outdoor\n1710421200,5,6", "pm25_column", "pm2.5 INDOOR", "2024-03-14T13:00:00", 5),
        ("time,pm25,pm25\n1710421200,5,6", "pm25_column", "3", "2024-03-14T13:00:00", 6),
        ("time,field1\n1710421200,5", "pm25_column", "field1", "2024-03-14T13:00:00", 5),
        ("time,pm25,rh_a,rh_b\n1710421200,5,40,50", "rh_column", "rh_b", "2024-03-14T13:00:00", 5),
        ("gps_time,rtc_time,pm25\n1710421200,1710424800,5", "time_column", "rtc_time", "2024-03-14T14:00:00", 5),
        ("t,pm25\n1710421200,5", "time_column", "t", "2024-03-14T13:00:00", 5),
        ('time,pm25\n1710421200,"1,234"', "decimal", "point", "2024-03-14T13:00:00", 1234),
        ("time;pm25;rh\n1710421200;1.250;40,5", "decimal", "comma", "2024-03-14T13:00:00", 1250),
        ("Alarm:,0.1 mg/m3\ntime,pm25\n1710421200,0.005", "pm25_unit", "mg", "2024-03-14T13:00:00", 5),
        ("device_id,time,pm25\nA,1710421200,5\nB,1710424800,6", "source", "b", "2024-03-14T14:00:00", 6),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_parameter_that_settles_it(text, parameter, value, time, pm25):
    error = refusal(text)
    assert error.parameter == parameter and parameter in error.detail
    parsed = read(text, **{parameter: value})
    assert (times(parsed), parsed.pm25.tolist()) == ([time], [pm25])


@pytest.mark.parametrize(
    ("top", "time"),
    [
        ("Time (UTC),pm25", "13:00"),
        ('"Date Time, GMT-04:00",pm25', "17:00"),
        ("time_utc+2,pm25", "11:00"),
        ("Time (Asia/Tokyo),pm25", "04:00"),
        ("Time (CET),pm25", "12:00"),
        ("Time zone: America/New_York\ntime,pm25", "17:00"),
        ("time,pm25\nUTC,ug/m3", "13:00"),
    ],
)
def test_a_zone_named_in_the_header_is_used(top, time):
    assert times(read(f"{top}\n2024-03-14 13:00,5\n")) == [f"2024-03-14T{time}:00"]


def test_a_misspelt_zone_is_refused():
    assert "not a time zone" in refusal(CLEAN, timezone="Europe/Pariss").detail


def test_an_abbreviation_means_what_it_does_in_the_given_zone():
    assert times(read("time,pm25\n2024-01-14 13:00 PST,5", timezone="Asia/Manila")) == ["2024-01-14T05:00:00"]


def test_one_day_past_the_twelfth_settles_the_whole_file():
    parsed = read("time,pm25\n12/02/2024 10:00Z,1\n13/02/2024 10:00Z,2\n")
    assert times(parsed) == ["2024-02-12T10:00:00", "2024-02-13T10:00:00"]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    step_s=st.sampled_from([60, 145, 600, 1800, 3600]),
    night=st.sampled_from(["2023-10-28T21:00Z Europe/Paris", "2023-11-05T02:00Z America/New_York"]),
    delay_s=st.integers(0, 3600),
    newest_first=st.booleans(),
)
def test_the_hour_that_repeats_when_the_clocks_go_back_loses_nothing(step_s, night, delay_s, newest_first):
    start, zone = night.split()
    instants = [datetime.fromisoformat(start) + timedelta(seconds=s) for s in range(delay_s, 8 * 3600, step_s)]
    rows = [f"{at.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M:%S},{n}" for n, at in enumerate(instants)]
    parsed = read("\n".join(["time,pm25", *(reversed(rows) if newest_first else rows)]), timezone=zone)
    assert parsed.time_ms.tolist() == [at.timestamp() * 1000 for at in instants]
    assert parsed.pm25.tolist() == list(range(len(rows)))


def test_bad_rows_are_named_by_line_and_rows_without_a_value_are_counted():
    rows = [
        "A title",
        "time,pm25,note",
        '2024-03-31 00:00,0,"two\nlines"',
        "2024-03-31 00:01,,",
        "2024-03-31 00:02,NA,",
        "2024-03-31 00:03,-1,",
        "2024-03-31 00:04,about 5,",
        "2024-03-31 02:30,5,",
        "2024-02-30 00:05,5,",
        "1999-03-31 00:06,5,",
        "2024-03-31 00:07,12,5,shifted",
        "2024-03-31 00:00,9,",
        "2024-03-31 00:08,1",
    ]
    parsed = read("\n".join(rows), timezone="Europe/Paris")
    assert (parsed.pm25.tolist(), parsed.skipped, parsed.conflicts) == ([0], 2, 1)
    codes = ["bad_pm25", "bad_pm25", "bad_time", "bad_time", "bad_time", "bad_reading", "bad_reading"]
    assert [(row.line, row.code) for row in parsed.bad_rows] == list(zip([7, 8, 9, 10, 11, 12, 14], codes, strict=True))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("time,pm25\n", "no rows"),
        ("1710421200,5\n1710421260,6\n", "no header"),
        ('{"readings": []}', "not a table"),
        pytest.param(bytes(range(1, 256)) * 9, "not a table", id="binary"),
        pytest.param("time,pm25\n" + "," * 200_000, "A line may be", id="long line"),
        ("date,pm25\n2024-03-14,5\n2024-03-15,6\n", "time of day"),
        ("sensor_type;timestamp;P1;P2\nPPD42NS;1710421200;900;40\n", "particle count"),
        ("time pm25\n2024-03-14T13:00:00Z 5\n", "separated by"),
        *[(f"time,PM2.5 {unit}\n1710421200,57\n", "not in µg/m³") for unit in ("x10", "(0.1 ug/m3)", "(µg/ft3)")],
        ("time,PM2.5,unit\n1710421200,57,AQI\n", "an index"),
        ("PM2.5 AQI, hourly\ntime,PM2.5\n1710421200,57\n", "an index"),
        ("Elapsed Time [s],PM2.5\n1,5\n2,6\n", "time of day"),
        ('time,pm25,note\n1710421200,5,"open\n1710421260,6,\n', "Line 2"),
        ("time,pm25,pm10\n1710421200,5,9\ntime,pm10,pm25\n1710421260,9,5\n", "Line 3 starts another table"),
        ("time,pm25\n" + "".join(f"2024-03-14 13:0{n // 12}Z,{n}\n" for n in range(60)), "lost their seconds"),
        ("site,time,pm25\n" + "".join(f"{n % 2},{1710421200 + n},5\n" for n in range(20)), "2 devices"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged"),
        (zipped(a=CLEAN, b=CLEAN), "Several sheets or files"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,  # An archive holds the time at which it was made.
)
def test_a_file_that_cannot_be_read_safely_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text).detail


def test_a_wearer_who_moves_between_places_is_one_device():
    rows = "".join(f"{'home' if n < 10 else 'work'},{1710421200 + n},5\n" for n in range(20))
    assert len(read("location,time,pm25\n" + rows).pm25) == 20


def test_utf8_among_many_digits_is_still_utf8():
    rows = "".join(f"{1710421200 + n},5,−0.5,−21.4\n" for n in range(400))
    assert set(read("time,pm25,temp,dewp\n" + rows).temperature) == {-0.5}


def test_line_numbers_hold_through_a_long_file_whose_cells_span_lines():
    rows = "".join(f'{1710421200 + n},{n % 7},"{"x" * 100}\n"\n' for n in range(30_000))
    parsed = read("time,pm25,note\n" + rows + "1710400000,oops,\n")
    assert (len(parsed.pm25), parsed.bad_rows[0].line) == (30_000, 60_002)


def test_a_stated_interval_stands_before_the_usual_step():
    parsed = read("time,pm25,interval_s\n1710421200,5,145\n1710421260,5,\n1710421320,5,\n")
    assert parsed.intervals_s.tolist() == [145, 60, 60]


def test_a_workbook_gives_its_dates_and_row_numbers():
    midnight = datetime(2024, 2, 1, tzinfo=UTC).replace(tzinfo=None)
    rows = [["Time (UTC)", "PM2.5"], [midnight, 1.234], [midnight + timedelta(seconds=65), 7], [midnight, "broken"]]
    parsed = read(workbook(Notes=[["About this study"]], Data=rows))
    assert times(parsed) == ["2024-02-01T00:00:00", "2024-02-01T00:01:05"]
    assert (parsed.pm25.tolist(), [row.line for row in parsed.bad_rows]) == (pytest.approx([1.234, 7]), [6])
    two = workbook(Kitchen=rows, Hall=rows[:3])
    assert refusal(two).parameter == "sheet"
    assert len(read(two, sheet="Hall").pm25) == 2


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    edits=st.lists(st.tuples(st.integers(0, 200), st.integers(0, 8), st.text(',;"\n\r\0 .:-/9TZe#µ٣', max_size=4))),
    form=st.sampled_from([form for form, text in SAVED_AS.items() if isinstance(text, str)]),
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(edits, form):
    text = SAVED_AS[form]
    for at, length, insert in edits:
        text = text[:at] + insert + text[at + length :]
    try:
        parsed = read(text, timezone="Europe/Paris")
    except FileRefusedError:
        return
    assert (np.diff(parsed.time_ms) > 0).all() and (parsed.pm25 >= 0).all()


@settings(derandomize=True, max_examples=80, deadline=None)
@given(body=st.lists(st.sampled_from(["1", "2.5", "7,8", "a", ",", ",", "\n", "\n", " ", '"', '"3,4"', '""'])))
def test_the_bulk_reader_agrees_with_the_row_reader_wherever_it_answers(body):
    table = find_table(open_sheets(b"time,pm25,note\n1710421200,5,\n"), ImportOptions())
    piece = "".join(body).encode()
    if (bulk := read_in_bulk(piece, 2, table, [0, 1])) is not None:
        with suppress(FileRefusedError):  # A stray quote is harmless once every line is known to be its own row.
            assert bulk.rows() == read_row_by_row(text_rows(piece, ",", 2), table, [0, 1]).rows()


EDGES = st.sampled_from([-90.01, -90, -0.01, 0, 12.4, 100, 100.01, 5e4, 50_000.01, 1e5, 1e7, 1e7 + 1, float("inf")])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([1262303999, 1262304000, 1.7e9]), *[EDGES] * len(QUANTITIES)), min_size=1))
def test_a_file_is_validated_exactly_as_an_upload_is(rows):
    rows = [(int(at) + n * (at > 1.5e9), *values) for n, (at, *values) in enumerate(rows)]
    rows = [*sorted({row[0]: row for row in rows}.values()), (9_999_999_999, *rows[0][1:])]
    parsed = read(
        "\n".join(",".join(map(str, row)) for row in [Reading.__struct_fields__, *rows])
        .replace(",temperature", ",temp_c")
        .replace(",battery", ",battery %")
    )
    screened = screen([Reading(*row) for row in rows], time.time())
    columns = [parsed.time_ms, parsed.pm25, parsed.rh, parsed.temperature]
    np.testing.assert_equal(list(zip(*columns, strict=True)), list(ROW.iter_unpack(screened.rows)))
    extras, sent = np.column_stack(list(parsed.extras.values())), unpack_extras([screened.extras], [screened.accepted])
    np.testing.assert_equal(extras, np.nan if sent is None else sent)
    assert [(row.index, row.detail) for row in parsed.bad_rows] == [
        (one.index, one.detail) for one in screened.rejected
    ]


def test_a_zipped_workbook_reads_as_the_workbook_does():
    book = workbook(Air=[["time", "pm25"], ["2024-03-14T13:00:00Z", 12.5]])
    assert read(zipped(**{"air.xlsx": book})).pm25.tolist() == [12.5]


@pytest.mark.parametrize("stamp", ["2024-03-{}T00:00:00Z", "2024-03-{} 00:00:00"])
def test_daily_means_are_refused_however_their_days_are_written(stamp):
    text = "time,pm25\n" + "".join(f"{stamp.format(day)},9\n" for day in range(14, 20))
    assert "daily means" in refusal(text, timezone="UTC").detail
