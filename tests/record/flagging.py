"""The flags of some raw readings, without a database."""

from uuid import UUID

import numpy as np

from breathzone.exposure.provenance import flags_of
from breathzone.kit.times import END_MINUTE
from breathzone.record.calibrations.equations import Corrections
from breathzone.record.calibrations.repository import CalibrationTable
from breathzone.record.minutes.layout import MINUTE
from breathzone.record.minutes.summarising import summarise
from breathzone.record.minutes.timelines import Timelines
from breathzone.record.readings.blocks import Readings
from breathzone.record.readings.spikes import spikes_among


def timelines_of(times_s, levels, interval_s=0, floor=0, ceiling=np.nan, range_end=np.inf):
    values = np.stack([levels, np.full(len(levels), 50), np.full(len(levels), 20)], axis=1).astype(np.float32)
    readings = Readings(np.asarray(times_s, np.int64) * 1000, values, np.zeros(len(levels), np.int64), None)
    uncalibrated = Corrections(np.array([0]), *np.zeros((4, 1)))
    columns = [*np.array([[0], [END_MINUTE], [1], [interval_s]]), *np.array([[floor], [ceiling], [range_end]], float)]
    minutes = summarise(readings, CalibrationTable(*columns, uncalibrated), spikes_among(readings))
    first = int(minutes.keys[0])
    records = np.zeros((1, minutes.keys[-1] - first + 60), MINUTE)
    records[0, minutes.keys - first] = minutes.records
    return Timelines(1, first, np.array([0]), [UUID(int=1)], np.array([END_MINUTE]), records)


def episodes(timelines, start_minute=None, end_minute=None):
    """Return (code, first minute, end minute, minutes) for each flag."""
    (flags,) = flags_of(timelines, start_minute or timelines.start_minute, end_minute or timelines.end_minute)
    return [(flag.code, flag.start.timestamp() // 60, flag.end.timestamp() // 60, flag.minutes) for flag in flags]
