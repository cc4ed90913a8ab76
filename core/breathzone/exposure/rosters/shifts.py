"""Turn a repeating pattern in local time into stretches of real time. No I/O."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from breathzone.exposure.rosters.schemas import Shift
from breathzone.kit.times import floor_minute


class DatedShift(NamedTuple):
    start_minute: int
    end_minute: int
    shift: Shift


def dated_shifts(cycle: Sequence[Shift | None], first: date, last: date, timezone: str) -> list[DatedShift]:
    """Shifts follow the wall clock, so a night is an hour longer or shorter when it changes.

    A time that the clocks skip is read as if they had not changed yet, and one that they repeat is the first.
    """
    zone, shifts = ZoneInfo(timezone), []
    for number in range((last - first).days + 1):
        if shift := cycle[number % len(cycle)]:
            day = first + timedelta(number)
            start = floor_minute(datetime.combine(day, shift.start, zone))
            end = floor_minute(datetime.combine(day + timedelta(shift.end <= shift.start), shift.end, zone))
            if start < end:
                shifts.append(DatedShift(start, end, shift))
    return shifts
