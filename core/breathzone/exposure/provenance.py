"""What an answer rests on: which calibrations, and which signs of a sensor in trouble."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal, NamedTuple
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints, Mask, run_lengths
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES, time_of
from breathzone.record.calibrations.equations import METHODS, Method
from breathzone.record.minutes import layout
from breathzone.record.minutes.filling import MAX_BRIDGED_MINUTES
from breathzone.record.minutes.timelines import Timelines

STUCK_MINUTES = 60
STUCK_LOW_MINUTES = 16 * HOUR_MINUTES
# The least that makes a shift of 8 hours valid, so that a dead sensor cannot pass one unflagged.
STUCK_ZERO_MINUTES = 6 * HOUR_MINUTES
_STUCK_AFTER = {layout.ZERO: STUCK_ZERO_MINUTES} | dict.fromkeys(layout.FLAT_AND_LOW, STUCK_LOW_MINUTES)
_STUCK_READINGS = 12

FlagCode = Literal[
    "humidity_assumed",
    "very_humid",
    "saturated",
    "stuck",
    "spike",
    "outside_calibration_range",
    "clock_behind",
    "clock_reset",
]
# These say that the sensor itself is not to be trusted.
DOUBTING_FLAGS: frozenset[FlagCode] = frozenset({"stuck", "saturated", "clock_reset"})
# These would tell a blinded wearer that the level was high.
LEVEL_FLAGS: frozenset[FlagCode] = frozenset({"saturated", "spike", "outside_calibration_range"})

_MARKED: dict[FlagCode, layout.Bits] = {
    "humidity_assumed": layout.HUMIDITY_ASSUMED,
    "very_humid": layout.VERY_HUMID,
    "saturated": layout.SATURATED,
    "outside_calibration_range": layout.OUTSIDE_CALIBRATION_RANGE,
    "clock_behind": layout.CLOCK_BEHIND,
}
_DETAILS: dict[FlagCode, str] = {
    "humidity_assumed": "Some readings had no humidity, so their calibration assumed 50 %.",
    "very_humid": "Some readings were taken at 85 % humidity or more, where optical sensors read high.",
    "saturated": "The sensor reached the top of its range, so the true level may be higher.",
    "stuck": "The sensor gave exactly one value for too long. It may be stuck.",
    "spike": "One reading was far above those on both sides of it, and is left out.",
    "outside_calibration_range": "The level was above the range that the calibration was made for, so it is less sure.",
    "clock_behind": "Readings arrived steadily late, so the device's clock is probably slow and their times too early.",
}
# Flagged minutes that are no further apart than this are one episode. A fault's episode holds no sound minute.
_JOINED_MINUTES: dict[FlagCode, int] = dict.fromkeys(_DETAILS, HOUR_MINUTES) | {"spike": 0, "saturated": 0, "stuck": 0}


@dataclass(frozen=True, slots=True)
class Flag:
    """One episode, from `start` until `end`, in which `minutes` were flagged."""

    code: FlagCode
    device_id: UUID
    detail: str
    start: datetime
    end: datetime
    minutes: int


class _Runs(NamedTuple):
    """Flagged time by wearing and then by time, counted from the first minute that was asked for."""

    wearings: Ints
    starts: Ints
    ends: Ints
    minutes: Ints


@dataclass(frozen=True, slots=True)
class CalibrationUsed:
    device_id: UUID
    version: int
    method: Method


def flags_of(timelines: Timelines, start_minute: int, end_minute: int) -> list[list[Flag]]:
    """Return each subject's flags. They inform: but for a spike, what is flagged still counts."""
    flags: list[list[Flag]] = [[] for _ in range(timelines.subject_count)]
    for code, runs in _flagged(timelines, start_minute, end_minute):
        for wearing, start, end, minutes in np.array(_episodes(runs, _JOINED_MINUTES[code])).T.tolist():
            times = time_of(start_minute + start), time_of(start_minute + end)
            flag = Flag(code, timelines.device_ids[wearing], _DETAILS[code], *times, minutes)
            flags[timelines.owners[wearing]].append(flag)
    return flags


def flagged_minutes(timelines: Timelines, start_minute: int, end_minute: int) -> dict[FlagCode, Mask]:
    """Return [wearings, minutes] for each code that occurs."""
    flagged = {}
    for code, runs in _flagged(timelines, start_minute, end_minute):
        edges = np.zeros((len(timelines.owners), end_minute - start_minute + 1), np.int8)
        edges[runs.wearings, runs.starts] += 1
        edges[runs.wearings, runs.ends] -= 1
        flagged[code] = edges.cumsum(axis=1, dtype=np.int8)[:, :-1] > 0
    return flagged


def join_flags(flags: Iterable[Flag]) -> list[Flag]:
    """Join the parts of episodes that were found in one stretch of time after another."""
    episodes: dict[tuple[FlagCode, UUID], list[Flag]] = {}
    for flag in sorted(flags, key=lambda flag: flag.start):
        own = episodes.setdefault((flag.code, flag.device_id), [])
        if own and flag.start - own[-1].end <= timedelta(minutes=_JOINED_MINUTES[flag.code]):
            own[-1] = replace(own[-1], end=flag.end, minutes=own[-1].minutes + flag.minutes)
        else:
            own.append(flag)
    return [flag for own in episodes.values() for flag in own]


def calibrations_of(timelines: Timelines, start_minute: int, end_minute: int) -> list[list[CalibrationUsed]]:
    marks = timelines.marks_between(start_minute, end_minute)
    stamps = marks >> np.uint32(layout.METHOD.shift)
    newest = stamps.max(axis=1, initial=0)
    mixed = ((stamps != newest[:, None]) & (stamps != 0)).any(axis=1)
    used: list[list[CalibrationUsed]] = [[] for _ in range(timelines.subject_count)]
    for wearing, (owner, stamp) in enumerate(zip(timelines.owners.tolist(), newest.tolist(), strict=True)):
        for each in filter(None, np.unique(stamps[wearing]).tolist() if mixed[wearing] else [stamp]):
            version, method = divmod(each, 1 << layout.METHOD.width)
            if (calibration := CalibrationUsed(timelines.device_ids[wearing], version, METHODS[method])) not in used[
                owner
            ]:
                used[owner].append(calibration)
    return used


def _flagged(timelines: Timelines, start_minute: int, end_minute: int) -> Iterator[tuple[FlagCode, _Runs]]:
    marks = timelines.marks_between(start_minute, end_minute)
    any_minute = np.bitwise_or.reduce(marks, axis=1)
    for code, bits in _MARKED.items():
        if len(rows := bits.read(any_minute).nonzero()[0]):
            yield code, _runs(marks[rows], marks[rows] & bits.mask != 0, rows)
    if len(rows := layout.PATTERN.read(any_minute).nonzero()[0]):
        if (is_spike := marks & layout.PATTERN.mask == layout.SPIKE << layout.PATTERN.shift).any():
            yield "spike", _runs(marks[rows], is_spike[rows], rows)
        if (stuck := _stuck(timelines, start_minute, end_minute)) is not None:
            yield "stuck", stuck


def _runs(marks: layout.Marks, flagged: Mask, wearings: Ints) -> _Runs:
    """Find the runs of flagged minutes, each with the minutes that its last reading is held for."""
    width = flagged.shape[1] + 1
    padded = np.zeros(len(flagged) * width + 1, np.bool_)
    padded[1:].reshape(-1, width)[:, :-1] = flagged
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    (rows, starts), ends = np.divmod(edges[::2], width), edges[1::2] % width
    following = np.full(len(rows), width - 1)
    following[:-1] = np.where(rows[1:] == rows[:-1], starts[1:], width - 1)
    ends = np.clip(ends - 1 + layout.HOLD.read(marks[rows, ends - 1]), ends, following)
    return _Runs(wearings[rows], starts, ends, ends - starts)


def _episodes(runs: _Runs, joined_minutes: int) -> _Runs:
    is_first = np.ones(len(runs.starts), np.bool_)
    is_first[1:] = (np.diff(runs.wearings) != 0) | (runs.starts[1:] - runs.ends[:-1] > joined_minutes)
    firsts = is_first.nonzero()[0]
    ends, minutes = np.maximum.reduceat(runs.ends, firsts), np.add.reduceat(runs.minutes, firsts)
    return _Runs(runs.wearings[firsts], runs.starts[firsts], ends, minutes)


def _stuck(timelines: Timelines, start_minute: int, end_minute: int) -> _Runs | None:
    """Find long runs of one value. They go on across gaps, and are judged with the day on either side."""
    first = max(start_minute - DAY_MINUTES, timelines.start_minute)
    marks = timelines.marks_between(first, min(end_minute + DAY_MINUTES, timelines.end_minute))
    flat_counts = (marks & layout.PATTERN.mask != 0).sum(axis=1, dtype=np.int32)
    if not len(suspects := np.flatnonzero(flat_counts >= _STUCK_READINGS)):
        return None
    found = []
    for row, columns in _repeats(marks[suspects]):
        own, starts = marks[suspects[row], columns], columns + first - start_minute
        ends = starts + _held_minutes(columns, layout.HOLD.read(own))
        if (ends - starts).sum() >= _STUCK_AFTER.get(int(layout.PATTERN.read(own)[0]), STUCK_MINUTES):
            starts, ends = np.clip([starts, ends], 0, end_minute - start_minute)
            if (asked := ends > starts).any():
                found.append((suspects[row], starts[asked][0], ends[asked][-1], (ends - starts).sum()))
    return _Runs(*np.array(found, np.int64).T) if found else None


def _repeats(marks: layout.Marks) -> Iterator[tuple[int, Ints]]:
    """Yield the row and the observed minutes of each run of one value that could be long enough."""
    places, width = np.flatnonzero(marks), marks.shape[1]
    observed = marks.ravel()[places]
    patterns = layout.PATTERN.read(observed)
    is_first = np.append(True, patterns[1:] != patterns[:-1])
    is_first[np.searchsorted(places, np.arange(len(marks)) * width)] = True
    firsts = is_first.nonzero()[0]
    counts = run_lengths(firsts, len(places))
    often = np.flatnonzero(counts >= _STUCK_READINGS)
    firsts, lasts = firsts[often], firsts[often] + counts[often] - 1
    extents = places[lasts] - places[firsts] + layout.HOLD.read(observed[lasts]) + 1
    long = (patterns[firsts] > layout.SPIKE) & (extents >= STUCK_MINUTES)
    for first, last in zip(firsts[long].tolist(), lasts[long].tolist(), strict=True):
        yield int(places[first]) // width, places[first : last + 1] % width


def _held_minutes(minutes: Ints, holds: layout.Marks) -> Ints:
    """Return how long each of these observed minutes stands, by the rules that fill gaps."""
    steps = np.diff(minutes, append=minutes[-1] + DAY_MINUTES)
    return np.where(holds > 0, np.minimum(holds, steps), np.where(steps <= MAX_BRIDGED_MINUTES, steps, 1))
