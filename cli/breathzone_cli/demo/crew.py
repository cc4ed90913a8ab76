"""A made-up crew on a rotating roster, whose sensors are on only during their shifts. Times are in UTC."""

import random
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from breathzone_cli.demo.wearers import HOUR_S, Wearer, readings

NAME = "Workshop crew (simulated)"
INTERVAL_S = 60
HISTORY_DAYS = 14
ROSTER_DAYS = 366
SHIFT_HOURS = 8
FIRST_START_HOUR = 6
LABELS = ["Early", "Late", "Night"]
CYCLE = ["Early", "Early", "Late", "Late", "Night", "Night", None]
# How much one shift's dust differs from another's, as the deviation of its logarithm.
SHIFT_SPREAD = 0.4


class Member(NamedTuple):
    wearer: Wearer
    job: str


MEMBERS = {
    f"{job}-{number}": Member(Wearer(f"{job.title()} {number} (simulated)", "none", background, 300, puff, ()), job)
    for job, background, puff in (("welder", 21, 70), ("packer", 8, 15))
    for number in (1, 2, 3)
}


def first_date(now: int) -> date:
    """Begin the roster about two weeks back, so that a shift is under way at `now`."""
    day, label = _slot(now)
    return day - timedelta(HISTORY_DAYS + CYCLE.index(label))


def roster(first: date) -> dict[str, object]:
    def shift(label: str) -> dict[str, str]:
        hour = FIRST_START_HOUR + SHIFT_HOURS * LABELS.index(label)
        return {"label": label, "start": f"{hour:02}:00", "end": f"{(hour + SHIFT_HOURS) % 24:02}:00"}

    dates = {"first_date": first.isoformat(), "last_date": (first + timedelta(ROSTER_DAYS - 1)).isoformat()}
    return {"name": "Two of each, one off", "cycle": [label and shift(label) for label in CYCLE], **dates}


def shift_readings(wearer: Wearer, first: date, start: int, end: int) -> list[dict[str, float]]:
    """One a minute from Unix time `start` up to `end`, during the shifts of the roster that began on `first`."""
    found = []
    for time in range(start + -start % INTERVAL_S, end, INTERVAL_S):
        day, label = _slot(time)
        if 0 <= (days := (day - first).days) < ROSTER_DAYS and CYCLE[days % len(CYCLE)] == label:
            dustiness = random.Random(f"{wearer.name}{day}").lognormvariate(0, SHIFT_SPREAD)
            (reading,) = readings(wearer, time, time + 1)
            found.append(reading | {"pm25": round(reading["pm25"] * dustiness, 1)})
    return found


def _slot(time: int) -> tuple[date, str]:
    """The shift that `time` falls in, if it is worked, and the day on which that starts."""
    shifted = datetime.fromtimestamp(time - FIRST_START_HOUR * HOUR_S, UTC)
    return shifted.date(), LABELS[shifted.hour // SHIFT_HOURS]
