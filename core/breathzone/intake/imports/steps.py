"""Work out what stretch of time each row stands for: the step after its time, the step before, or until a change."""

import re

import numpy as np
import polars as pl

from breathzone.intake.imports import meanings, shapes
from breathzone.intake.imports.options import FileRefusedError, ImportOptions, TimeIs
from breathzone.intake.imports.tables import Column, Table
from breathzone.intake.imports.times import Clock
from breathzone.intake.vocabulary.choosing import window_s
from breathzone.intake.vocabulary.names import listed, words
from breathzone.kit.arrays import Ints, Mask
from breathzone.kit.times import DAY_MINUTES
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.record.readings.screening import MAX_INTERVAL_S

# A log that is silent for longer was not running.
MAX_UNCHANGED_MS = DAY_MINUTES * MINUTE_MS
_HOUR_MS = MAX_INTERVAL_S * 1000
_MAX_REPEATS = 1_000_000
_FEWEST_TELLING_ROWS = 20
# A step is the logger's own where most of this many in a row have it. Fewer long ones are times when it was off.
_NEARBY_STEPS = 7


def meaning_of_times(readings: pl.DataFrame, clock: Clock, table: Table, options: ImportOptions) -> TimeIs:
    """`readings` are in time order."""
    if options.time_is:
        return options.time_is
    titles = [words(line) for line in table.preamble if not re.search(shapes.DATE, line, re.IGNORECASE)]
    if clock.is_end or any(map(meanings.TIMES_END.search, titles)):
        return "end"
    return "change" if meanings.CHANGED.search(words(clock.name)) or _logs_only_changes(readings) else "start"


def _logs_only_changes(readings: pl.DataFrame) -> bool:
    """A sampler whose value often moves by its least step also repeats itself.

    And its pauses are brief, or alike, or lie singly between long runs of rows, as nights do between shifts.
    """
    moves, steps_ms = np.abs(np.diff(readings["pm25"].to_numpy())), np.diff(readings["time_ms"].to_numpy())
    if len(moves) < _FEWEST_TELLING_ROWS or not moves.min() > 0:
        return False
    is_pause = steps_ms > 2.5 * np.quantile(steps_ms, 0.25)
    are_in_a_row = 2 * (is_pause[1:] & is_pause[:-1]).sum() >= is_pause.sum()
    are_telling = is_pause.mean() > 0.1 or (are_in_a_row and steps_ms[is_pause].sum() > steps_ms.sum() / 2)
    is_uneven = are_telling and len(np.unique(steps_ms[is_pause] // 1000)) >= 4
    return bool(is_uneven and (moves[is_pause] < 1.5 * moves.min()).mean() > 0.5)


def usual_step_s(time_ms: pl.Series, pm25: Column, options: ImportOptions, notes: list[str]) -> int | None:
    steps_ms = time_ms.diff().drop_nulls().to_numpy()
    if not len(steps_ms):
        return None
    step_s = max(1, round(int(np.quantile(steps_ms, 0.5, method="lower")) / 1000))
    if window_s(pm25.description) > max(2 * step_s, 60) and not options.pm25_column:
        detail = f"{listed([pm25.name])} is a moving average, with a row every {step_s} s. Set pm25_column to take it."
        raise FileRefusedError("missing_column", detail, "pm25_column", [pm25.name])
    if step_s % (DAY_MINUTES * 60) == 0 and len(steps_ms) > 1:
        detail = "The rows are whole days apart, as daily means are. Export readings of an hour or less."
        raise FileRefusedError("unreadable_file", detail)
    if step_s > MAX_INTERVAL_S:
        notes.append(f"The rows are {step_s:,} s apart, and each counts for one hour at most.")
    return min(step_s, MAX_INTERVAL_S)


def own_steps_s(time_ms: pl.Series, usual_s: int, time_is: TimeIs, notes: list[str]) -> pl.Series:
    """Return each row's step: the usual one, except in stretches that were logged much faster or slower."""
    steps_s = (np.diff(time_ms.to_numpy()) / 1000).round().clip(1, MAX_INTERVAL_S).astype(np.int64)
    own_s, reach = np.full(len(time_ms), usual_s), _NEARBY_STEPS // 2
    if len(steps_s) >= _NEARBY_STEPS and _is_unlike(steps_s, usual_s).sum() > reach:
        medians = pl.Series(np.pad(steps_s, reach, "reflect")).rolling_median(_NEARBY_STEPS).drop_nulls()
        nearby_s = np.pad(medians.cast(pl.Int64).to_numpy(), (1, 0) if time_is == "end" else (0, 1), "edge")
        if (is_own := _is_unlike(nearby_s, usual_s)).any():
            notes.append(f"The step changes: {is_own.sum():,} rows have that of the rows around them, not {usual_s} s.")
            own_s = np.where(is_own, nearby_s, usual_s)
    return pl.Series(own_s)


def _is_unlike(steps_s: Ints, usual_s: int) -> Mask:
    """Up to twice the usual step is what a lost row leaves."""
    return (steps_s > 2.5 * usual_s) | (steps_s < 0.6 * usual_s)


def note_poor_coverage(readings: pl.DataFrame, notes: list[str]) -> None:
    steps_ms = np.diff(readings["time_ms"].to_numpy())
    holds_ms = np.maximum(readings["interval_s"].to_numpy() * 1000, MINUTE_MS)
    covered_ms = np.minimum(steps_ms, holds_ms[:-1]).sum()
    if 2 * covered_ms < steps_ms.sum():
        notes.append(
            f"The rows cover {100 * covered_ms / steps_ms.sum():.0f} % of the time from the first to the last, and the"
            " rest is a gap. If the file logs only changes, set time_is to change."
        )


def moved_to_starts(readings: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    """Date each reading by the start of the period that it ends, which is never before the reading before it."""
    if (readings["interval_s"] == 0).any():
        notes.append("The time ends a period of unknown length, so it is taken as it is.")
        return readings
    notes.append("Each time ends its period, so the readings are dated by their periods' starts.")
    start_ms = pl.max_horizontal(pl.col("time_ms") - pl.col("interval_s") * 1000, pl.col("time_ms").shift())
    return readings.with_columns(time_ms=start_ms)


def held_until_changed(readings: pl.DataFrame, faults_ms: pl.Series, notes: list[str]) -> pl.DataFrame:
    """Let each value stand until the next, or until a row at one of `faults_ms` says that the sensor had none.

    A reading stands for an hour at most, so a value that lasts longer is repeated. So is one that shares its minute,
    whose mean would otherwise be what is held.
    """
    notes.append("The file logs only changes, so each value holds until the next row. Set time_is if it does not.")
    starts = readings["time_ms"].to_numpy()
    stops = np.sort(np.concatenate([starts, faults_ms.to_numpy(), starts[-1:] + MINUTE_MS]))
    ends = stops[np.searchsorted(stops, starts, "right")]
    ends = np.where(ends - starts > MAX_UNCHANGED_MS, starts + _HOUR_MS, ends)
    minute_starts = starts // MINUTE_MS * MINUTE_MS
    shares_minute = np.diff(minute_starts, prepend=-1) == 0
    repeats_from = minute_starts + np.where(shares_minute, MINUTE_MS, _HOUR_MS)
    counts = np.maximum(0, -((repeats_from - ends // MINUTE_MS * MINUTE_MS) // _HOUR_MS))
    if counts.sum() > _MAX_REPEATS:
        raise FileRefusedError("too_large", f"A log of changes may span {_MAX_REPEATS:,} hours. Split it.")
    sources = np.arange(len(starts)).repeat(counts)
    times = repeats_from[sources] + (np.arange(len(sources)) - (counts.cumsum() - counts)[sources]) * _HOUR_MS
    repeats = readings[sources].with_columns(
        time_ms=pl.Series(times), interval_s=pl.Series(MAX_INTERVAL_S + _minutes_held(times, ends[sources]))
    )
    return pl.concat([readings.with_columns(interval_s=60 * _minutes_held(starts, ends)), repeats]).sort("time_ms")


def _minutes_held(starts_ms: Ints, ends_ms: Ints) -> Ints:
    return (ends_ms // MINUTE_MS - starts_ms // MINUTE_MS).clip(1, MAX_INTERVAL_S // 60)
