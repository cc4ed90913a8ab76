from datetime import date
from statistics import fmean

import pytest

from breathzone.exposure.rosters.schemas import RosterCreate
from breathzone.exposure.rosters.shifts import dated_shifts
from breathzone_cli.demo import crew
from tests.support.client import DAY, HOUR, T0

WELDER, PACKER = crew.MEMBERS["welder-1"].wearer, crew.MEMBERS["packer-1"].wearer


@pytest.mark.parametrize("hour", [0, 5, 6, 13, 14, 21, 22])
def test_a_shift_is_under_way_whenever_the_demo_first_starts(hour):
    now = T0 + hour * HOUR
    assert crew.shift_readings(WELDER, crew.first_date(now), now, now + 60)


def test_the_sensors_are_on_in_just_the_rosters_shifts_and_the_jobs_differ():
    first = date(2026, 3, 10)
    roster = RosterCreate.model_validate(crew.roster(first))
    shifts = dated_shifts(roster.cycle, first, date(2026, 3, 16), "UTC")
    welding, packing = (crew.shift_readings(each, first, T0 - DAY, T0 + 7 * DAY) for each in (WELDER, PACKER))
    assert [reading["time"] // 60 for reading in welding] == [
        minute for shift in shifts for minute in range(shift.start_minute, shift.end_minute)
    ]
    assert fmean(reading["pm25"] for reading in welding) > 2 * fmean(reading["pm25"] for reading in packing)
