"""The readings of a batch of devices, and the ten-minute blocks in which they are stored.

A stored reading is 16 bytes, little-endian: a 32-bit stamp (milliseconds into the block, then 12 bits of
`interval_s`), and `pm25`, `rh` and `temperature` as 32-bit floats with NaN for missing. A block's other quantities
are packed beside it, as `extras` describes.

An `interval_s` of over an hour marks a repeat: not a reading that was sent, but a value from a log of changes that
still held then. Its excess over an hour is the number of minutes that it stands for.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from breathzone.kit.arrays import Floats, Ints, Mask, run_starts
from breathzone.kit.times import END_MINUTE
from breathzone.record.quantities import EXTRAS
from breathzone.record.readings.extras import pack_extras, unpack_extras
from breathzone.record.readings.screening import MAX_INTERVAL_S, ROW

BLOCK_MINUTES = 10
MINUTE_MS = 60_000
_INTERVAL_BITS = 12
UPLOADED = np.dtype([("time_ms", "<i8"), ("values", "<f4", 3)])
_STORED = np.dtype([("stamp", "<u4"), ("values", "<f4", 3)])


@dataclass(frozen=True, slots=True)
class Readings:
    keys: Ints  # Unix milliseconds, plus `END_MINUTE` minutes for each of the device's slot
    values: Floats  # [n, 3]: pm25, rh, temperature
    intervals_s: Ints  # 0 where the upload gave none
    extras: Floats | None  # [n, len(EXTRAS)]

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, rows: Ints | Mask) -> "Readings":
        chosen = np.flatnonzero(rows) if rows.dtype == np.bool_ else rows
        extras = None if self.extras is None else self.extras.take(chosen, axis=0)
        return Readings(self.keys[chosen], self.values.take(chosen, axis=0), self.intervals_s[chosen], extras)

    def minute_keys(self) -> Ints:
        return self.keys // MINUTE_MS

    def times_ms(self) -> Ints:
        return self.keys % (END_MINUTE * MINUTE_MS)

    def extra(self, name: str) -> Floats:
        """Return one optional quantity, NaN where a reading has none."""
        return np.full(len(self), np.nan, np.float32) if self.extras is None else self.extras[:, EXTRAS.index(name)]

    def all_extras(self) -> Floats:
        return np.full((len(self), len(EXTRAS)), np.nan, np.float32) if self.extras is None else self.extras


@dataclass(frozen=True, slots=True)
class Blocks:
    keys: Ints  # the minute key at which each block starts
    rows: Sequence[bytes]
    extras: Sequence[bytes | None]

    @classmethod
    def of(cls, found: Sequence[Any]) -> "Blocks":
        """Gather rows of (minute key, rows, extras)."""
        keys, rows, extras = zip(*found, strict=True) if found else ((), (), ())
        return cls(np.array(keys, np.int64), rows, extras)

    def take(self, chosen: Mask) -> "Blocks":
        places = np.flatnonzero(chosen).tolist()
        return Blocks(self.keys[chosen], [self.rows[at] for at in places], [self.extras[at] for at in places])


def is_repeat(intervals_s: Ints) -> Mask:
    return intervals_s > MAX_INTERVAL_S


def block_keys(minute_keys: Ints) -> Ints:
    return minute_keys // BLOCK_MINUTES * BLOCK_MINUTES


def from_uploads(
    slots: Sequence[int], rows: Sequence[bytes], extras: Sequence[bytes | None], intervals_s: Sequence[int]
) -> Readings:
    """Read uploads as `screen` packed them, in the order given."""
    counts = [len(packed) // ROW.size for packed in rows]
    uploaded = np.frombuffer(b"".join(rows), UPLOADED)
    keys = uploaded["time_ms"] + np.repeat(np.array(slots, np.int64) * END_MINUTE * MINUTE_MS, counts)
    intervals = np.repeat(np.array(intervals_s, np.int64), counts)
    return Readings(keys, np.ascontiguousarray(uploaded["values"]), intervals, unpack_extras(extras, counts))


def keep_uploaded(rows: bytes, extras: bytes | None, kept: Mask) -> tuple[bytes, bytes | None]:
    """Return an upload's packed rows and extras with only some of its readings, of which there must be one."""
    values = unpack_extras([extras], [len(kept)])
    return np.frombuffer(rows, UPLOADED)[kept].tobytes(), None if values is None else pack_extras(values[kept])[0]


def unpack(blocks: Blocks) -> Readings:
    counts = [len(packed) // _STORED.itemsize for packed in blocks.rows]
    stored = np.frombuffer(b"".join(blocks.rows), _STORED)
    stamps = stored["stamp"].astype(np.int64)
    keys = np.repeat(blocks.keys * MINUTE_MS, counts) + (stamps >> _INTERVAL_BITS)
    intervals = stamps & (1 << _INTERVAL_BITS) - 1
    return Readings(keys, np.ascontiguousarray(stored["values"]), intervals, unpack_extras(blocks.extras, counts))


def pack(readings: Readings) -> Blocks:
    """Pack readings that are in key order."""
    keys = block_keys(readings.minute_keys())
    stored = np.empty(len(readings), _STORED)
    stored["stamp"] = (readings.keys - keys * MINUTE_MS) << _INTERVAL_BITS | readings.intervals_s
    stored["values"] = readings.values
    starts = run_starts(keys)
    bounds = list(pairwise([*starts.tolist(), len(readings)]))
    packed, width = stored.tobytes(), _STORED.itemsize
    extras = (
        [None] * len(bounds) if readings.extras is None or not bounds else pack_extras(readings.extras, starts.tolist())
    )
    return Blocks(keys[starts], [packed[start * width : end * width] for start, end in bounds], extras)


def merge(stored: Readings, arrived: Readings) -> tuple[Readings, Mask]:
    """Return both in key order with the first value of each key, and which of those are new."""
    has_extras = stored.extras is not None or arrived.extras is not None
    both = Readings(
        np.concatenate([stored.keys, arrived.keys]),
        np.concatenate([stored.values, arrived.values]),
        np.concatenate([stored.intervals_s, arrived.intervals_s]),
        np.concatenate([stored.all_extras(), arrived.all_extras()]) if has_extras else None,
    )
    order = np.argsort(both.keys, kind="stable")
    firsts = order[run_starts(both.keys[order])]
    return both.take(firsts), firsts >= len(stored)
