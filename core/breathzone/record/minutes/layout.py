"""A stored minute: its mean, its median, and 32 bits of marks. All zeros is a minute with no reading."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from breathzone.kit.arrays import Ints, Mask

Marks = NDArray[np.uint32]

MINUTE = np.dtype([("mean", "<f4"), ("median", "<f4"), ("marks", "<u4")])


@dataclass(frozen=True)
class Bits:
    shift: int
    width: int

    @property
    def largest(self) -> int:
        return (1 << self.width) - 1

    def read(self, marks: Marks) -> Marks:
        return marks >> np.uint32(self.shift) & np.uint32(self.largest)

    def write(self, values: Ints | Mask) -> Marks:
        return values.astype(np.uint32) << np.uint32(self.shift)


HOLD = Bits(0, 6)
HUMIDITY_ASSUMED = Bits(6, 1)
VERY_HUMID = Bits(7, 1)
SATURATED = Bits(8, 1)
# If every raw reading in the minute had one non-zero value, a hash of it; else 0. A long run of one hash is a stuck
# sensor, which the calibrated values would hide as humidity moves.
FLAT = Bits(9, 9)
METHOD = Bits(18, 2)
VERSION = Bits(20, 12)
