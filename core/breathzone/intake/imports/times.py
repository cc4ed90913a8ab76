"""Choose a table's time, from one column or several, and turn it into instants."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from breathzone.intake.imports import meanings, shapes, stamps, zones
from breathzone.intake.imports.columns import choices, column_called
from breathzone.intake.imports.options import DateOrder, FileRefusedError, ImportOptions, ambiguous, one_of
from breathzone.intake.imports.tables import Column, Table
from breathzone.intake.imports.titles import WINDOWS_ZONE, statements_of_zone, titles_with_zones
from breathzone.intake.vocabulary.names import LESSER_TIME, is_time_name, listed, words
from breathzone.kit.arrays import Ints

_ZONE_EXAMPLE = "a zone such as Europe/Paris, or to UTC or a fixed offset such as -05:00"
_ORDER_HINTS: dict[DateOrder, str] = {"ymd": r"\byy+ mm? dd?\b", "dmy": r"\bdd? mm? yy", "mdy": r"\bmm? dd? yy"}
_HALF_DAY = re.compile(shapes.HALF_DAY, re.IGNORECASE)
_MAX_CLOCKS = 8
_WALL_RANGE_MS = (0, 4_102_444_800_000)  # 1970 to 2100: it bounds the zone look-ups, and validation is narrower.


@dataclass(frozen=True)
class Clock:
    """The columns that together give a row's time."""

    kind: Literal["number", "text", "date and time", "parts"]
    columns: list[Column]
    half_day: Column | None = None  # AM or PM, in a column of its own.

    @property
    def name(self) -> str:
        return " + ".join(column.title for column in self.columns)

    @property
    def heading(self) -> str:
        return " ".join(f"{column.name} {column.below}" for column in self.columns)

    @property
    def is_end(self) -> bool:
        return any(meanings.END.search(words(text)) for column in self.columns for text in (column.name, column.below))

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        """Prefer the time of measurement, then one that needs no zone."""
        last = self.columns[-1].sample
        if self.kind == "number":
            zoned = _mostly(last, lambda cell: len(re.split("[.,]", cell)[0]) > 8)
        else:
            zoned = _mostly(last, re.compile(r"(?i):[0-9.,]+ ?(?:z|utc|gmt|[-+][0-9:]+)$").search)
        zoned |= zones.zone_in(self.heading) is not None
        return bool(LESSER_TIME.search(words(self.name))), not zoned, self.kind == "parts"

    def text(self) -> pl.Expr:
        if self.half_day is None:
            return self._joined()
        on_12_hours = self._joined().str.contains(r"[ T][0-9]{1,2}:[0-9:.]+$")
        return self._joined() + pl.when(on_12_hours).then(" " + pl.col(self.half_day.key)).otherwise(pl.lit(""))

    def _joined(self) -> pl.Expr:
        cells = [pl.col(column.key) for column in self.columns]
        if self.kind in ("number", "text"):
            return cells[0]
        cells = [cell.str.strip_suffix(".0").str.zfill(2) for cell in cells]
        if self.kind == "parts":
            day, rest = pl.concat_str(cells[:3], separator="-"), cells[3:]
        else:
            day, rest = cells[0].str.replace(r"[T ]00:00(?::00)?$", ""), cells[1:]
            day = day.str.replace(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", "${1}-${2}-${3}")
            if _mostly(self.columns[0].sample, re.compile(shapes.SERIAL_DATE).search):
                day = (
                    (day.cast(pl.Int32, strict=False).clip(0, 99_999) - stamps.EXCEL_EPOCH_DAYS)
                    .cast(pl.Date)
                    .cast(pl.String)
                )
        clock = pl.concat_str(rest, separator=":").str.replace("^1899-12-3[01] ", "")
        return day + " " + pl.when(clock.str.len_bytes() == 2).then(clock + ":00").otherwise(clock)


def _mostly(sample: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell[:80])) for cell in sample) >= len(sample) > 0


def find_clocks(table: Table, options: ImportOptions) -> list[Clock]:
    """Return every way in which the table gives its time, the best first."""
    chosen = column_called(table.columns, options.time_column, "time_column")
    named = [column for column in table.columns if is_time_name(column.name)]
    named += [chosen] if chosen and chosen not in named else []
    clocks = _clocks_among(named, table) or _clocks_among(
        table.columns, table, numbers=not any(column.name for column in table.columns)
    )
    if chosen:
        clocks = [clock for clock in clocks if chosen in clock.columns][:1] or [Clock("text", [chosen])]
    if not clocks:
        shown = listed([f"{column.name}: {column.sample[0]}" for column in named or table.columns if column.sample])
        detail = f"No column holds a date with a time of day. Found {shown}. Set time_column if one of them does."
        raise FileRefusedError("missing_column", detail, "time_column", choices(table.columns))
    halves = [column for column in table.columns if _mostly(column.sample, _HALF_DAY.fullmatch)]
    clocks = [replace(clock, half_day=halves[0]) if halves and clock.kind != "number" else clock for clock in clocks]
    return sorted(clocks, key=lambda clock: clock.rank)[:_MAX_CLOCKS]


def _clocks_among(columns: list[Column], table: Table, numbers: bool = True) -> list[Clock]:
    parts = [table.named(pattern)[:1] for pattern in meanings.TIME_PARTS.values()]
    times_of_day = [column for column in columns if _is_time_of_day(column)] or parts[3]
    clocks = []
    for column in columns:
        is_serial = numbers and _mostly(column.sample, re.compile(shapes.SERIAL_DATE).search)
        if (is_serial or _mostly(column.sample, shapes.DATE_SHAPE.fullmatch)) and times_of_day:
            # "Date GMT" goes with "Time GMT", which follows it, and not with "Time Local".
            partner = min(times_of_day, key=lambda other: abs(other.index - column.index - 0.5))
            minutes = [found[0] for found in parts[4:] if found and parts[4] and partner in parts[3]]
            clocks.append(Clock("date and time", [column, partner, *minutes]))
        elif _mostly(column.sample, shapes.is_stamp):
            if not all(shapes.DATE_SHAPE.fullmatch(cell) and ":" not in cell for cell in column.sample):
                clocks.append(Clock("text", [column]))
        elif numbers and _mostly(column.sample, shapes.NUMERIC_TIME_SHAPE.fullmatch):
            clocks.append(Clock("number", [column]))
    if all(parts[:4]):
        clocks.append(Clock("parts", [found[0] for found in parts[: 6 if all(parts) else 5 if parts[4] else 4]]))
    elif all(parts[:3]) and times_of_day:
        clocks.append(Clock("parts", [found[0] for found in parts[:3]] + times_of_day[:1]))
    return clocks


def _is_time_of_day(column: Column) -> bool:
    def test(cell: str) -> bool:
        return bool(shapes.CLOCK_SHAPE.fullmatch(cell)) and (":" in cell or not shapes.is_value(cell))

    return _mostly(column.sample, test)


def read_times(
    cells: pl.DataFrame, clocks: list[Clock], table: Table, options: ImportOptions, series: Ints
) -> tuple[pl.DataFrame, Clock, list[str]]:
    """Return each row's `time_ms` or `time_fault` and any `length_s`, the clock used, and the zones that were applied.

    `series` tells apart the quantities of a long file, since each passes through a repeated hour on its own.
    """
    if options.timezone:
        _given_zone(options, "")
    clock = clocks[0]
    walls = _read_walls(cells, clock, options)
    for rival in clocks[1:]:
        if rival.rank == clock.rank:
            _check_agreement(cells, walls, clock, rival, options)
        elif clock.kind == "number" and not meanings.UNIX_TIME.search(words(clock.name)) and rival.kind != "number":
            # Some monitors count their local wall clock as if it were Unix time.
            other = _read_walls(cells, rival, options)
            if other["zone"].is_null().all() and (other["wall_ms"] == walls["wall_ms"]).all():
                clock, walls = rival, other
    lengths = _lengths_s(cells, walls, [] if clock.is_end else [one for one in clocks if one.is_end], options)
    for column in table.named(meanings.ZONE)[:1]:
        walls = walls.with_columns(pl.col("zone").fill_null(cells[column.key]))
    readable = walls["wall_ms"].is_between(*_WALL_RANGE_MS).fill_null(False).to_numpy()
    wall_ms = walls["wall_ms"].fill_null(0).to_numpy()
    time_ms, skipped = wall_ms.copy(), np.zeros(len(wall_ms), np.bool_)
    rows = walls.select(pl.col("zone").fill_null(""), series=series, row=pl.int_range(pl.len())).filter(readable)
    groups = rows.group_by("zone", "series").agg("row").sort("zone")
    if len(groups) > 1000:
        raise FileRefusedError("unreadable_file", f"The times in {listed([clock.name])} end in too many ways.")
    applied = set()
    for written, members in zip(groups["zone"], groups["row"], strict=True):
        at = members.to_numpy()
        zone = _written_zone(written, options) if written else _table_zone(clock, table, options, wall_ms[at])
        time_ms[at], skipped[at] = zones.to_instants(wall_ms[at], zone)
        applied.add(str(zone))
    text = clock.text().fill_null("").str.head(40)
    summer = 'The clocks skipped "{}". If the device ignores summer time, give a fixed offset.'
    fault = pl.coalesce(
        pl.format(summer, pl.when(pl.lit(pl.Series(skipped))).then(text)),
        pl.format('"{}" is not a date and time.', pl.when(walls["wall_ms"].is_null()).then(text)),
    )
    return cells.select(time_ms=pl.Series(time_ms), time_fault=fault, length_s=lengths), clock, sorted(applied)


def _read_walls(cells: pl.DataFrame, clock: Clock, options: ImportOptions) -> pl.DataFrame:
    text = cells.select(clock.text()).to_series()
    if clock.kind == "number":
        return stamps.read_numeric(text)
    hinted = next((order for order, hint in _ORDER_HINTS.items() if re.search(hint, words(clock.heading))), None)
    return stamps.read_text(text, "ymd" if clock.kind == "parts" else hinted or options.date_order)


def _lengths_s(cells: pl.DataFrame, starts: pl.DataFrame, ends: list[Clock], options: ImportOptions) -> pl.Expr:
    """Return how long each row lasts, if another column has its end and not, say, the end of its session."""
    for clock in ends[:1]:
        with suppress(FileRefusedError):
            ends_ms = _read_walls(cells, clock, options)["wall_ms"]
            if 2 * ends_ms.n_unique() > starts["wall_ms"].n_unique():
                return pl.lit((ends_ms - starts["wall_ms"]) / 1000)
    return pl.lit(None, pl.Float64)


def _check_agreement(
    cells: pl.DataFrame, walls: pl.DataFrame, clock: Clock, rival: Clock, options: ImportOptions
) -> None:
    """Two columns that both say their zone may differ by a zone's offset. Otherwise they must be the same time."""
    try:
        other = _read_walls(cells.head(1000), rival, options)
    except FileRefusedError:
        return  # The clock in use is the one that can be read.
    apart_s = (other["wall_ms"] - walls["wall_ms"].head(1000)).abs() // 1000
    spelled_alike = (other["zone"].eq_missing(walls["zone"].head(1000))).all()
    if not clock.rank[1] and not (spelled_alike and zones.zone_in(clock.heading) == zones.zone_in(rival.heading)):
        apart_s = (apart_s + 60) % 900 - 60
    if 2 * (apart_s > 60).sum() > len(apart_s):
        raise one_of("Two columns give different times.", "time_column", choices([clock.columns[0], rival.columns[0]]))


def _given_zone(options: ImportOptions, cause: str) -> tzinfo:
    if not options.timezone:
        raise ambiguous(cause, "timezone", _ZONE_EXAMPLE)
    # An unescaped plus in a query arrives as a space.
    if zone := zones.zone_called(re.sub(r" (?=[0-9])", "+", options.timezone.rstrip()).strip()):
        return zone
    raise ambiguous(f"{listed([options.timezone])} is not a time zone.", "timezone", _ZONE_EXAMPLE)


def _written_zone(written: str, options: ImportOptions) -> tzinfo:
    if zone := zones.zone_in(written.split("[")[0]) or zones.zone_in(written):
        return zone
    cause = f"The times end in {listed([written])}, which does not name one time zone."
    if options.timezone and (zone := zones.as_used_in(_given_zone(options, cause), written.upper())):
        return zone
    if abbreviation := zones.abbreviation_in(written):
        return zones.fixed_zone(abbreviation)
    if re.match(r"(?i)(?:vorm|nachm|[vnfe]m|[ap]\.? ?m)\b", written):
        raise FileRefusedError(
            "unreadable_file", f"The times end in {listed([written])}. Save them on a 24-hour clock."
        )
    return _given_zone(options, cause)


def _table_zone(clock: Clock, table: Table, options: ImportOptions, wall_ms: Ints) -> tzinfo:
    statements = statements_of_zone(clock.heading, table.preamble)
    for statement in statements:
        if (zone := zones.zone_in(statement)) and not WINDOWS_ZONE.search(statement):
            return zone
    titles = [] if "local" in words(clock.heading) else titles_with_zones(table.preamble)
    if len(named := set(filter(None, map(zones.zone_in, titles)))) == 1:
        return named.pop()
    abbreviation = zones.abbreviation_in(" ".join(statements + titles))
    if not abbreviation or options.timezone:
        return _given_zone(options, f"The times in {listed([clock.name])} have no time zone.")
    # People write CET or EST all year round, so it is believed only in its own season.
    hours, region = zones.ABBREVIATIONS[abbreviation]
    if (zones.offsets_ms(wall_ms, ZoneInfo(region))[0] != hours * 3_600_000).any():
        cause = f"The header says {abbreviation}, but some times fall in the other season."
        raise ambiguous(
            cause,
            "timezone",
            f"{region} if the clock changed, or {hours:+03}:00 if it did not",
            [region, f"{hours:+03}:00"],
        )
    return zones.fixed_zone(abbreviation)
