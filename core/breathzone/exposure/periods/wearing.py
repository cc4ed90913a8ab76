"""The share of a period in which the sensor was on a person, for devices that report motion."""

import numpy as np

from breathzone.exposure.stretches.measuring import Block
from breathzone.kit.arrays import Ints, Mask, run_lengths, run_starts
from breathzone.record.minutes.layout import MOTION_KNOWN, MOVED

# Someone who sits still moves a sensor sooner than this. One on a table does not.
PUT_DOWN_MINUTES = 20


def worn_shares(block: Block) -> list[float | None]:
    """Return for each stretch the share of its minutes with a report of motion in which the sensor was worn."""
    reports: dict[int, list[tuple[Ints, Mask]]] = {}
    for part in block.parts:
        timelines = part.timelines
        if not MOTION_KNOWN.read(np.bitwise_or.reduce(timelines.marks, axis=1)).any():
            continue
        for row, start, end in block.inside(part):
            marks = np.bitwise_or.reduce(part.around(block.slots[row], start, end).marks_between(start, end), axis=0)
            if len(known := np.flatnonzero(MOTION_KNOWN.read(marks))):
                reports.setdefault(row, []).append((start + known, MOVED.read(marks[known]) != 0))
    shares: list[float | None] = [None] * len(block.stretches)
    for row, parts in reports.items():
        shares[row] = worn_share(*map(np.concatenate, zip(*parts, strict=True)))
    return shares


def worn_share(minutes: Ints, moved: Mask) -> float:
    """Take the minutes that have a report, in order, and whether the sensor moved in each."""
    starts = run_starts(moved.astype(np.int64))
    counts = run_lengths(starts, len(moved))
    is_put_down = ~moved[starts] & (minutes[starts + counts - 1] - minutes[starts] + 1 >= PUT_DOWN_MINUTES)
    return round(1 - int(counts[is_put_down].sum()) / len(moved), 4) if moved.any() else 0
