"""When a row starts and ends, from the dates and clock times that were written in it. No I/O."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from breathzone.intake.imports.parsed import WallTime
from breathzone.intake.spreadsheets.rows import Row
from breathzone.kit.errors import Invalid

_DAY = timedelta(days=1)


def start_of(row: Row, timezone: str) -> datetime | None:
    """A date alone is the midnight that begins it."""
    start = _joined(row, "start")
    if isinstance(start, time):
        raise Invalid(f"The start, {row.cells['start']}, has no date.")
    return _instant(start, timezone) if start else None


def end_of(row: Row, timezone: str) -> datetime | None:
    """A date alone includes that day. A clock time alone is its next coming after the start, as on a night shift."""
    start, end = _joined(row, "start"), _joined(row, "end")
    if isinstance(end, time):
        if not isinstance(start, date):
            raise Invalid(f"The end, {row.cells['end']}, has no date.")
        began = _as_datetime(start)
        # An offset that only tells the two halves of a clock change apart does not hold for the whole night.
        is_own_zone = not began.tzinfo or began.utcoffset() == began.astimezone(ZoneInfo(timezone)).utcoffset()
        end = datetime.combine(began, end, end.tzinfo or (None if is_own_zone else began.tzinfo))
        return _instant(end if end.time() > began.time() else end + _DAY, timezone)
    return _instant(end if isinstance(end, datetime) else end + _DAY, timezone) if end else None


def ends_on_a_date(row: Row) -> bool:
    return type(_joined(row, "end")) is date


def _joined(row: Row, name: str) -> WallTime | None:
    for field in (name, f"{name}_date"):
        if field in row.times and row.times[field] is None:
            written = row.cells.get(field)
            raise Invalid(f"{written!r} is not a date or a time." if written else f"The {name}'s time is missing.")
    day, clock = row.times.get(f"{name}_date"), row.times.get(name)
    if isinstance(day, date) and isinstance(clock, time):
        return datetime.combine(day, clock)
    return day if clock is None else clock


def _as_datetime(moment: date) -> datetime:
    return moment if isinstance(moment, datetime) else datetime.combine(moment, time())


def _instant(written: date, timezone: str) -> datetime:
    moment = _as_datetime(written)
    if moment.tzinfo:
        return moment.astimezone(UTC)
    local = moment.replace(tzinfo=ZoneInfo(timezone))
    if isinstance(written, datetime) and local.utcoffset() != local.replace(fold=1).utcoffset():
        raise Invalid(
            f"The clocks changed at about {moment:%H:%M on %d %B %Y} in {timezone}, so that time came twice or never. "
            f"Write it with its offset, such as {local.isoformat(' ', 'minutes')}."
        )
    return local.astimezone(UTC)
