"""Which minutes of which devices a write changed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from breathzone.kit.arrays import Ints, run_lengths, run_starts
from breathzone.kit.times import END_MINUTE
from breathzone.store.subjects import Subjects


@dataclass(frozen=True)
class Changes:
    """Devices whose minutes changed, each with the first and the last minute that did."""

    devices: Subjects
    first_minutes: Sequence[int]
    last_minutes: Sequence[int]

    @classmethod
    def of(cls, devices: Subjects, minute_keys: Ints) -> "Changes":
        slots, minutes = np.divmod(minute_keys, END_MINUTE)
        starts = run_starts(slots)
        lasts = starts + run_lengths(starts, len(slots)) - 1
        return cls(devices.take(slots[starts].tolist()), minutes[starts].tolist(), minutes[lasts].tolist())
