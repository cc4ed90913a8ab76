"""Layouts that real loggers write, each with made-up values whose right reading is known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.intake.imports.reader import ImportOptions, read_file
from breathzone.record.minutes.filling import hold_minutes
from breathzone.record.readings.blocks import is_repeat
from tests.intake.imports.test_reader import read, refusal, times, workbook, zipped
from tests.support.client import T0, iso

ROWS = "2024-03-14T13:00:00Z,{}\n2024-03-14T13:01:00Z,{}\n"
BOTH = ["2024-03-14T13:00:00", "2024-03-14T13:01:00"]
LOCAL = "2024-03-14 14:00,5\n2024-03-14 14:01,6\n"

FIVE_AND_SIX = {
    "empty rivals": ("time,SDS_P2,PMS_P2,HPM_P2\n" + ROWS.format(",5,NA", ",6,NA"), {}),
    "an id beside it": ("time,pm25_sensor_id,pm25_sps\n" + ROWS.format("77,5", "77,6"), {}),
    "qualified rivals": ("time,Outdoor PM2.5,PM2.5 (ug/m3),slot1.pm25\n" + ROWS.format("9,5,4", "9,6,4"), {}),
    "a family of counts": ("time,dust_0.3,dust_2.5,sps_pm_2.5\n" + ROWS.format("900,3,5", "900,3,6"), {}),
    "a dead first laser": ("time,pm2.5_atm_a,pm2.5_atm_b\n" + ROWS.format("0.00,5", "0.00,6"), {}),
    "a mean halved by a dead laser": ("time,pm25,pm25_a,pm25_b\n" + ROWS.format("2.5,5,0", "3,6,0"), {}),
    "a laser that dies": ("time,pm2_5_atm,pm2_5_atm_b\n" + ROWS.format("5,5.5", "0,6"), {}),
    "a zone in the title": ("Export\nAll data, UTC+01:00\ntime,pm25\n" + LOCAL, {"timezone": "Asia/Tokyo"}),
    "a region in the title": ("Site 4 (Europe/Paris)\ntime,pm25\n" + LOCAL, {}),
    "only the export's zone": ("Exported 2024-04-01 09:00 UTC\ntime,pm25\n" + LOCAL, {"timezone": "+01:00"}),
    "a zone of something else": ("GPS is in UTC, the log local\ntime,pm25\n" + LOCAL, {"timezone": "+01:00"}),
    "a firm called GMT": ("Site: GMT Fabrications Ltd\ntime,pm25\n" + LOCAL, {"timezone": "+01:00"}),
    "a firm called PST": ("Data from PST Engineering\ntime,pm25\n" + LOCAL, {"timezone": "+01:00"}),
    "a zone that is denied": ("Time zone: local (not UTC)\ntime,pm25\n" + LOCAL, {"timezone": "+01:00"}),
    "a denial in a note": ("Note: clock not set to UTC\ntime,pm25\n" + LOCAL, {"timezone": "+01:00"}),
    "a denial in the header": ("Time (non-UTC),pm25\n" + LOCAL, {"timezone": "+01:00"}),
    "letters that are a zone": ("All times GMT\ntime,pm25\n" + LOCAL.replace(" 14:", " 13:"), {"timezone": "+09:00"}),
    "ranges": ("time,pm25\n2024-03-14 14:00-14:01,5\n2024-03-14 14:01-14:02,6\n", {"timezone": "+01:00"}),
    "ranges apart": ("Date,Time,pm25\n2024-03-14,14:00 – 14:01 CET,5\n2024-03-14,14:01 – 14:02 CET,6\n", {}),
    "an offset like a range": ("time,pm25\n2024-03-14 05:00-08:00,5\n2024-03-14 05:01-08:00,6\n", {}),
    "words that sound electrical": ("time,PM2.5 v2\nType=time,Signal=mass\n" + ROWS.format(5, 6), {}),
    "a unit in the title": ("Units:,mg/m^3\ntime,PM2.5\n" + ROWS.format(0.005, 0.006), {}),
    "a unit in a far column": ("time,PM2.5,site,PM2.5 unit\n" + ROWS.format("0.005,x,mg/m3", "0.006,x,mg/m3"), {}),
    "names above units": (",PM10,PM2.5\nTime,mg/m3,mg/m3\n" + ROWS.format("1,0.005", "1,0.006"), {}),
    "a name above the first column": ("PM2.5,\nug/m3,Time\n5,1710421200\n6,1710421260\n", {}),
    "a row of ids": ("time,pm25,rh\nISO 8601,ug/m3,%\nsensor id,87,56\n" + ROWS.format("5,40", "6,40"), {}),
    "no header": ("My logger\n" + ROWS.format("40,5", "40,6"), {"pm25_column": "3"}),
    "no header, Unix time": ("1710421200,5\n1710421260,6\n", {"pm25_column": "2"}),
    "longer rows": ("time,pm25,rh\n" + ROWS.format("5,,,40", "6,,,40"), {"pm25_column": "pm25"}),
    "unnamed row numbers": ("time,pm25\n1,2024-03-14T13:00:00Z,5\n2,2024-03-14T13:01:00Z,6\n", {}),
    "an event row": ("time,pm25\n2024-03-14T12:59:00Z,,Button\n" + ROWS.format(5, 6), {}),
    "an archive": (
        zipped(
            notes="PM2.5 by time\nThank you, all",
            places="time,lat\n" + ROWS.format(51.5, 51.5),
            photo=bytes(range(1, 256)) * 9,
            air=workbook(Air=[["time", "pm25"], [f"{BOTH[0]}Z", 5], [f"{BOTH[1]}Z", 6]]),
        ),
        {},
    ),
    "times that end their periods": ("Period End,pm25\n2024-03-14T13:01Z,5\n2024-03-14T13:02Z,6\n", {}),
    "a title that says so": ("Times are the end of the interval\ntime,pm25\n1710421260,5\n1710421320,6\n", {}),
    "an option that says so": ("time,pm25\n1710421260,5\n1710421320,6\n", {"time_is": "end"}),
    "an option that says not": ("End time,pm25\n" + ROWS.format(5, 6), {"time_is": "start"}),
}


@pytest.mark.parametrize("kind", FIVE_AND_SIX)
def test_an_awkward_file_gives_its_readings(kind):
    text, options = FIVE_AND_SIX[kind]
    parsed = read(text, **options)
    assert (times(parsed), parsed.pm25.tolist(), parsed.bad_rows) == (BOTH, [5, 6], [])


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (ROWS.format("40,5", "40,6"), ["1", "2", "3"]),
        ("time,pm25\n" + ROWS.format("5,5", "6,5"), ["time", "pm25", "3"]),
        ("time,PM1.0,PM2.5,PM10\n" + ROWS.format("180,23,1", "200,30,2"), ["time", "PM1.0", "PM2.5", "PM10"]),
        ("time,pm25_a,pm25_b\n" + ROWS.format("5,6", "6,7"), ["pm25_a", "pm25_b"]),
        (zipped(one="time,pm25\n" + ROWS.format(5, 6), two="time,pm25\n" + ROWS.format(7, 8)), ["one", "two"]),
    ],
    ids=["no header", "decimal commas without quotes", "counts", "two live lasers", "two files"],
)
def test_a_question_comes_with_its_choices(text, choices):
    assert refusal(text).choices == choices


def test_a_dead_laser_is_reported_and_kept_only_if_it_was_asked_for():
    text = "time,pm2_5_atm,pm2_5_atm_b\n" + ROWS.format("0,80", "0,90")
    assert "laser is dead in 2 rows" in read(text).notes[0]
    asked = read(text, pm25_column="pm2_5_atm")
    assert asked.pm25.tolist() == [0, 0] and "laser is dead" in asked.notes[0]
    assert read("time,pm2_5_atm,pm2_5_atm_b\n" + ROWS.format("0,1", "0,2")).pm25.tolist() == [0, 0]


def test_air_outdoors_does_not_stand_in_for_an_empty_column():
    assert read("time,PM2.5,Outdoor PM2.5\n" + ROWS.format(",40", ",41")).skipped == 2


def test_row_numbers_are_not_devices():
    assert len(read("Serial No,time,pm25\n" + "".join(f"{n},{T0 + n},5\n" for n in range(9))).pm25) == 9


def test_only_real_values_of_the_other_quantities_are_kept():
    header = "time,pm25,no2_we,no2_ae,CO2 (ppm),eCO2,Battery,Motion,temp_k\n"
    parsed = read(header + ROWS.format("5,310,300,800,400,3.7,True,293.15", "6,310,300,810,400,3.6,no,294.15"))
    kept = {name: values.tolist() for name, values in parsed.extras.items() if not np.isnan(values).all()}
    assert (kept, parsed.temperature.tolist()) == ({"co2": [800, 810], "motion": [1, 0]}, [20, 21])


def test_noise_around_zero_is_zero_and_only_then_is_minus_one_noise():
    def values(*sent):
        parsed = read("time,pm25\n" + "".join(f"{T0 + n},{value}\n" for n, value in enumerate(sent)))
        return parsed.pm25.tolist(), parsed.bad_count

    assert values(3, -1, "(0.4)", "20-", -21, -999) == ([3, 0, 0, 0], 2)
    assert values(3, -1, -999) == ([3], 2)


def test_hours_numbered_by_their_ends():
    parsed = read("Date,Hour Ending,PM2.5\n2024-03-14,23,5\n2024-03-14,24,6\n", timezone="UTC")
    assert times(parsed) == ["2024-03-14T22:00:00", "2024-03-14T23:00:00"]


def test_a_row_with_its_own_end_lasts_until_then():
    parsed = read(f"start,end time,time,pm25\nx,{T0 + 600},{T0},5\nx,{T0 + 3660},{T0 + 3600},6\n")
    assert parsed.intervals_s.tolist() == [600, 60]


def test_the_devices_field_map_names_columns_that_the_file_has():
    text = ("when,field1,field2\n" + ROWS.format("5,20", "6,21")).encode()
    parsed = read_file(text, ImportOptions(), {"time": "when", "pm25": "field1", "temperature": "field2", "rh": "wet"})
    assert (parsed.pm25.tolist(), parsed.temperature.tolist()) == ([5, 6], [20, 21])


def held(parsed):
    """Return the value of each minute, where later readings end the hold of earlier ones."""
    starts, minutes = parsed.time_ms // 60_000 - T0 // 60, {}
    for start, hold, value in zip(starts, hold_minutes(parsed.intervals_s), parsed.pm25, strict=True):
        minutes |= dict.fromkeys(range(start, start + hold), value)
    return minutes


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 300), st.sampled_from([1, 2, 90, "unavailable"])), max_size=8))
def test_a_logged_change_holds_until_the_next_row(changes):
    rows, expected, minute = [], {}, 0
    for length, value in [(1, 7), *changes, (1, 7)]:
        rows.append(f"sensor.pm2_5,{value},{iso(T0 + 60 * minute + 20)}\n")
        expected |= {} if value == "unavailable" else dict.fromkeys(range(minute, minute + length), value)
        minute += length
    parsed = read("entity_id,state,last_changed\n" + "".join(rows))
    assert held(parsed) == expected
    assert (~is_repeat(parsed.intervals_s)).sum() == len(rows) - parsed.skipped


def test_a_minute_of_several_changes_hands_on_its_last_value_and_not_its_mean():
    parsed = read(f"time,pm25\n{T0},90\n{T0 + 30},2\n{T0 + 600},3\n", time_is="change")
    assert (parsed.time_ms // 1000 - T0).tolist() == [0, 30, 60, 600] and parsed.pm25[2] == 2


def test_a_log_of_changes_is_told_from_a_sensor_that_is_switched_off():
    starts = np.cumsum([60, 60, 60, 60, 900, 60, 1500, 2400, 60, 3000] * 3) + T0

    def meaning(values):
        return read("time,pm25\n" + "".join(f"{t},{v}\n" for t, v in zip(starts, values, strict=True))).time_is

    assert meaning([3, 2] * 15) == "change"
    assert meaning([3, 3, 2] * 10) == meaning(np.random.default_rng(0).gamma(2, 6, 30).round(1)) == "start"


def logged(rows):
    return read("time,pm25\n" + "".join(f"{T0 + second},{value}\n" for second, value in rows))


def test_a_quiet_day_of_changes_is_not_taken_for_its_half_hour_of_cooking():
    quiet = [(0, 5), (10_811, 6), (21_647, 5), (32_405, 6), (45_000, 5), (57_631, 6), (72_003, 5), (86_391, 6)]
    minutes = held(logged(quiet + [(43_200 + 10 * n, 20 + n * 7 % 90) for n in range(180)]))
    assert (len(minutes), np.mean(list(minutes.values()))) == (1440, pytest.approx(6.7, abs=0.1))


@pytest.mark.parametrize(("fast_minutes", "mean"), [(120, (2 * 100 + 22 * 5) / 24), (30, (100 / 2 + 23.5 * 5) / 24)])
def test_a_logger_that_changes_its_step_gives_each_row_its_own(fast_minutes, mean):
    rows = [(60 * n, 100) for n in range(fast_minutes)] + [(60 * n, 5) for n in range(fast_minutes, 1440, 15)]
    minutes = held(logged(rows))
    assert (len(minutes), np.mean(list(minutes.values()))) == (1440, pytest.approx(mean))


def test_the_nights_between_shifts_are_gaps_even_if_no_value_repeats():
    parsed = logged([(86_400 * day + 60 * (day**2 + n), 10 + n % 2) for day in range(6) for n in range(480)])
    assert (parsed.time_is, len(held(parsed))) == ("start", 6 * 480)
    assert "cover 37 %" in parsed.notes[0]
