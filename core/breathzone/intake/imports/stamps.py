"""From the text of dates and times to wall-clock milliseconds. Each distinct date and clock time is parsed once."""

import re
from datetime import date

import polars as pl

from breathzone.intake.imports import shapes
from breathzone.intake.imports.options import DateOrder, FileRefusedError, one_of

DAY_MS = 86_400_000
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_YEAR_MONTH_DAY: dict[DateOrder, tuple[int, int, int]] = {"dmy": (2, 1, 0), "mdy": (2, 0, 1), "ymd": (0, 1, 2)}
EXCEL_EPOCH_DAYS = 25_569
_MAX_DATES = 40_000
_CLOCK = (
    rf"(?i)^(?:{shapes.BETWEEN}(?<hour>[0-9]{{1,2}})[:.h-](?<minute>[0-9]{{2}})"
    r"(?:[:.-](?<second>[0-9]{2})(?:[.,](?<fraction>[0-9]+)|:(?<millis>[0-9]{3}))?)?"
    rf"\s*(?:(?<half>[ap])\.? ?m\b\.?)?\s?(?<zone>{shapes.ZONE})?)?$"
)
_RANGE = (
    rf"(?i)^(?<start>{shapes.BETWEEN}(?<from>[0-9]{{1,2}}:[0-9]{{2}})(?::[0-9]{{2}})?(?<half> ?{shapes.HALF_DAY})?)"
    r"(?<dash> ?(?:[-−–]|to) ?)"
    rf"(?<to>[0-9]{{1,2}}:[0-9]{{2}})(?::[0-9]{{2}})?(?<end_half> ?{shapes.HALF_DAY})?(?<rest>.*)$"
)
# More endings than this are not the offsets of one device's year.
_MAX_OFFSETS = 3


def read_numeric(cells: pl.Series) -> pl.DataFrame:
    """Read Unix time in any unit, or a spreadsheet's count of days, which has no zone."""
    number = pl.lit(cells).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    is_days = number.is_between(30_000, 80_000)
    wall = (
        pl.when(is_days)
        .then(((number - EXCEL_EPOCH_DAYS) * 86_400).round() * 1000)
        .when(number < 1e11)
        .then(number * 1000 + 0.001)
        .when(number < 1e14)
        .then(number)
        .when(number < 1e17)
        .then(number / 1e3)
        .otherwise(number / 1e6 + 0.001)
    )
    # One unit for the whole column, or a clock that restarted at zero would pass through the spreadsheet's range.
    mostly_days = is_days.mean() > 0.5
    wall = pl.when(is_days == mostly_days).then(wall.cast(pl.Int64, strict=False))
    return pl.select(wall_ms=wall, zone=pl.when(~is_days).then(pl.lit("Z")))


def read_text(cells: pl.Series, order: DateOrder | None) -> pl.DataFrame:
    """Return `wall_ms`, null where a cell is no time, and the `zone` written after it."""
    first = cells.drop_nulls().head(20)
    if any(shapes.COMPACT_SHAPE.fullmatch(cell) for cell in first):
        cells = cells.str.replace(rf"(?i)^{shapes.COMPACT}", "${1}-${2}-${3} ${4}:${5}:${6}")
        cells = cells.str.replace("::", ":00:").str.replace(r":(\.0)?$|:([^0-9])", ":00${2}")
    elif any(re.fullmatch(shapes.C_TIME, cell, re.IGNORECASE) for cell in first):
        cells = cells.str.replace(rf"(?i)^{shapes.C_TIME}$", "${2} ${1} ${5} ${3} ${4}")
    frame = pl.select(cell=cells, date=cells.str.extract(rf"(?i)^{shapes.DATE}", 0))
    frame = frame.select("date", clock=pl.col("cell").str.strip_prefix(pl.col("date")))
    frame = frame.join(_days(frame["date"].drop_nulls().unique(), order), "date", "left", maintain_order="left")
    frame = frame.join(_clocks(frame["clock"].drop_nulls().unique()), "clock", "left", maintain_order="left")
    return frame.select("zone", wall_ms=pl.col("day") * DAY_MS + pl.col("clock_ms"))


def _starts_of_ranges(texts: pl.Series) -> pl.Series:
    """Cut "09:00-10:00" to its start. It looks like a time with an offset, but a range's end moves with its start."""
    parts = texts.str.extract_groups(_RANGE).struct.unnest().with_columns(text=texts)
    ranges = parts.drop_nulls("to")
    start, end = (
        pl.col(name).str.head(-3).cast(pl.Int64) * 60 + pl.col(name).str.tail(2).cast(pl.Int64)
        for name in ("from", "to")
    )
    ends, lengths = ranges["to"].n_unique(), ranges.select((end - start) % 1440).n_unique()
    ends_move = 2 * ends > ranges["from"].n_unique() and (ends > _MAX_OFFSETS or ends > lengths == 1)
    if not ends_move and ranges["dash"].str.contains("^ ?[-−]$").all():
        return texts
    is_clear = pl.col("half").is_null() == pl.col("end_half").is_null()  # "11:00-12:00 PM" is not.
    cut = pl.when(pl.col("to").is_null()).then("text").when(is_clear).then(pl.col("start") + pl.col("rest"))
    return parts.select(cut).to_series()


def _clocks(texts: pl.Series) -> pl.DataFrame:
    parts = _starts_of_ranges(texts).str.extract_groups(_CLOCK).struct.unnest().with_columns(clock=texts)
    hour, minute, second, millis = (
        pl.col(name).cast(pl.Int64).fill_null(0) for name in ("hour", "minute", "second", "millis")
    )
    millis += pl.col("fraction").str.pad_end(3, "0").str.head(3).cast(pl.Int64).fill_null(0)
    half = pl.col("half").str.to_lowercase()
    hour_of_day = pl.when(half == "a").then(hour % 12).when(half == "p").then(hour % 12 + 12).otherwise(hour)
    clock_ms = ((hour_of_day * 60 + minute) * 60 + second) * 1000 + millis
    # Spreadsheets write midnight as the bare date, and hourly networks write it as 24:00.
    readable = pl.col("hour").is_not_null() | (pl.col("clock") == "")
    valid = readable & (minute < 60) & (second <= 60) & (clock_ms <= DAY_MS) & (hour <= 24)
    valid &= (half != "a").fill_null(True) | (hour <= 12)
    return parts.select("clock", "zone", clock_ms=pl.when(valid).then(clock_ms))


def _days(texts: pl.Series, order: DateOrder | None) -> pl.DataFrame:
    """Read every date in the one order that suits the file."""
    if len(texts) > _MAX_DATES:
        raise FileRefusedError("too_large", f"A file may hold {_MAX_DATES:,} different dates.")
    dates = sorted(texts)
    readings = {name: [_day(text, name) for text in dates] for name in _YEAR_MONTH_DAY}
    readable = [any(day is not None for day in days) for days in zip(*readings.values(), strict=True)]
    fitting = [name for name, days in readings.items() if [day is not None for day in days] == readable]
    if order and (order in fitting or len(fitting) != 1):
        fitting = [order]
    elif "dmy" in fitting and all(re.search(r"^[0-9]+\. ?[0-9]+\. ?[0-9]{4}", text) for text in dates):
        fitting = ["dmy"]  # No locale puts the month first with points.
    if len({tuple(readings[name]) for name in fitting}) != 1:
        example = next(text for text, *days in zip(dates, *readings.values(), strict=True) if len(set(days)) > 1)
        doubt = "could have the day, the month or the year first" if fitting else "are not all written in one order"
        raise one_of(f'Dates such as "{example}" {doubt}.', "date_order", list(fitting or readings))
    return pl.DataFrame({"date": dates, "day": readings[fitting[0]]}, schema={"date": pl.String, "day": pl.Int64})


def _day(text: str, order: DateOrder) -> int | None:
    """Return days since 1970. A date that shows its own order is read so, whatever `order` is."""
    parts = re.findall(r"[0-9]+|[a-z]+", text.lower())[-3:]
    if len(parts[0]) == 4 and parts[0].isdigit():
        order = "ymd"
    elif not parts[0].isdigit():
        order = "mdy"
    elif not parts[1].isdigit():
        order = "dmy"
    year, month, day = (parts[at] for at in _YEAR_MONTH_DAY[order])
    try:
        month_number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        found = date(int(year) + (2000 if len(year) == 2 else 0), month_number, int(day))
    except ValueError:
        return None
    return (found - date(1970, 1, 1)).days if len(year) in (2, 4) and len(day) <= 2 else None
