"""What an answer rests on: which calibrations, and which signs of a sensor in trouble."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints, run_lengths, run_starts
from breathzone.record.calibrations.equations import METHODS, Method
from breathzone.record.minutes import layout
from breathzone.record.minutes.timelines import Timelines

STUCK_MINUTES = 60

FlagCode = Literal["humidity_assumed", "very_humid", "saturated", "stuck"]
# These say that the sensor itself is not to be trusted.
DOUBTING_FLAGS: frozenset[FlagCode] = frozenset({"stuck", "saturated"})

_MARKED: dict[FlagCode, layout.Bits] = {
    "humidity_assumed": layout.HUMIDITY_ASSUMED,
    "very_humid": layout.VERY_HUMID,
    "saturated": layout.SATURATED,
}
_DETAILS: dict[FlagCode, str] = {
    "humidity_assumed": "Some readings had no humidity, so their calibration assumed 50 %.",
    "very_humid": "Some readings were taken at 85 % humidity or more, where optical sensors read high.",
    "saturated": "The sensor reached the top of its range, so the true level may be higher.",
    "stuck": f"The sensor gave one non-zero value for {STUCK_MINUTES} minutes of readings or more. It may be stuck.",
}


@dataclass(frozen=True, slots=True)
class Flag:
    code: FlagCode
    device_id: UUID
    detail: str


@dataclass(frozen=True, slots=True)
class CalibrationUsed:
    device_id: UUID
    version: int
    method: Method


def flags_of(timelines: Timelines, start_minute: int, end_minute: int) -> list[list[Flag]]:
    """Return each subject's flags. They inform: a flagged minute still counts."""
    marks = timelines.marks_between(start_minute, end_minute)
    any_minute = np.bitwise_or.reduce(marks, axis=1)
    wearings = {code: bits.read(any_minute).nonzero()[0] for code, bits in _MARKED.items()}
    suspects = np.flatnonzero((layout.FLAT.read(marks) != 0).sum(axis=1) >= STUCK_MINUTES)
    if len(suspects):
        wearings["stuck"] = suspects[_stuck_rows(marks[suspects])]
    flags: list[list[Flag]] = [[] for _ in range(timelines.subject_count)]
    for code, flagged in wearings.items():
        for wearing in flagged.tolist():
            flag, own = Flag(code, timelines.device_ids[wearing], _DETAILS[code]), flags[timelines.owners[wearing]]
            if flag not in own:
                own.append(flag)
    return flags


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


def _stuck_rows(marks: layout.Marks) -> Ints:
    rows, columns = np.nonzero(marks)
    hashes = layout.FLAT.read(marks[rows, columns]).astype(np.int64)
    starts = run_starts(rows, hashes)
    stuck = starts[(run_lengths(starts, len(rows)) >= STUCK_MINUTES) & (hashes[starts] != 0)]
    return np.unique(rows[stuck])
