"""Readings for the screens to show."""

from tests.support.client import DAY, this_minute


def midnight_before(days):
    return this_minute() // DAY * DAY - days * DAY


def varying(start, minutes, pm25):
    """Half a unit above and below `pm25` in turn, since a sensor that never moves is taken to be stuck."""
    return [{"time": start + 60 * minute, "pm25": pm25 + (minute % 2 - 0.5)} for minute in range(minutes)]


def cooking(start, minutes, rises):
    """A background of 5. Each of `rises`, {minute: height}, climbs for ten minutes and then halves every 30."""
    readings = varying(start, minutes, 5)
    for minute, reading in enumerate(readings):
        for began, height in rises.items():
            since = minute - began + 1
            if since > 0:
                reading["pm25"] += round(height * (since / 10 if since <= 10 else 0.5 ** ((since - 10) / 30)), 2)
    return readings
