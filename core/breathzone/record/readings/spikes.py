"""Find the single readings that are too far above their neighbours to be air."""

import numpy as np

from breathzone.kit.arrays import Mask
from breathzone.kit.times import DAY_MINUTES
from breathzone.record.readings.blocks import MINUTE_MS, Readings, block_keys, merge
from breathzone.record.readings.repository import distinct_keys, readings_beside
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

SPIKE_UGM3 = 2000
SPIKE_RATIO = 100
_NEIGHBOUR_MS = DAY_MINUTES * MINUTE_MS


def is_extreme(readings: Readings) -> Mask:
    return readings.values[:, 0] >= SPIKE_UGM3


def spikes_among(readings: Readings) -> Mask:
    """An extreme reading is a spike until a neighbour confirms it, so the newest waits for the next."""
    raw, is_near = readings.values[:, 0], np.diff(readings.keys) <= _NEIGHBOUR_MS
    spikes = is_extreme(readings)
    spikes[1:] &= ~is_near | (raw[1:] >= SPIKE_RATIO * raw[:-1])
    spikes[:-1] &= ~is_near | (raw[:-1] >= SPIKE_RATIO * raw[1:])
    return spikes


async def find_spikes(connection: Connection, devices: Subjects, readings: Readings) -> Mask:
    """Take the sorted readings of whole blocks that are stored, whose neighbours may be in other blocks."""
    if not (extreme := is_extreme(readings)).any():
        return extreme
    beside = await readings_beside(connection, devices, distinct_keys(block_keys(readings.minute_keys()[extreme])))
    both, is_beside = merge(readings, beside)
    return spikes_among(both)[~is_beside]
