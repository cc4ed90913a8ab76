"""A stored minute: its mean, its median, and 32 bits of marks. All zeros is a minute with no reading.

A minute whose only reading is a spike has marks, and NaN for its mean and median.
"""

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

    @property
    def mask(self) -> np.uint32:
        return np.uint32(self.largest << self.shift)

    def read(self, marks: Marks) -> Marks:
        return marks >> np.uint32(self.shift) & np.uint32(self.largest)

    def write(self, values: Ints | Mask) -> Marks:
        return values.astype(np.uint32) << np.uint32(self.shift)


HOLD = Bits(0, 6)
HUMIDITY_ASSUMED = Bits(6, 1)
VERY_HUMID = Bits(7, 1)
SATURATED = Bits(8, 1)
PATTERN = Bits(9, 5)
OUTSIDE_CALIBRATION_RANGE = Bits(14, 1)
CLOCK_BEHIND = Bits(15, 1)
MOTION_KNOWN = Bits(16, 1)
MOVED = Bits(17, 1)
METHOD = Bits(18, 2)
VERSION = Bits(20, 12)

# The values of `PATTERN`. If every raw reading in the minute had one value, it is `ZERO` or a hash of that value, from
# one range for clean air and another for the rest. A long run of one hash is a stuck sensor, which calibrated values
# would hide as humidity moves. The ranges' lengths share no factor with ten, so round values use every hash.
VARIED = 0
SPIKE = 1
ZERO = 2
FLAT_AND_LOW = range(3, 10)
FLAT = range(10, 31)
