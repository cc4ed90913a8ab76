"""From raw readings to calibrated minutes."""

from dataclasses import dataclass

import numpy as np

from breathzone.kit.arrays import Doubles, Floats, Ints, Records, run_lengths, run_starts
from breathzone.record.calibrations.repository import CalibrationTable
from breathzone.record.minutes import layout
from breathzone.record.minutes.filling import hold_minutes
from breathzone.record.readings.blocks import Readings

# The top of the range of the SPS30, the SDS011 (999.9) and Plantower's sensors.
SATURATED_UGM3 = 999.5
VERY_HUMID_RH = 85


@dataclass(frozen=True, slots=True)
class Minutes:
    keys: Ints
    records: Records  # of `layout.MINUTE`


def summarise(readings: Readings, calibrations: CalibrationTable) -> Minutes:
    """Summarise each minute of readings that are in key order and include all of that minute's."""
    minute_keys = readings.minute_keys()
    starts = run_starts(minute_keys)
    counts = run_lengths(starts, len(readings))
    chosen = calibrations.choose(minute_keys[starts])
    raw, rh = readings.values[:, :2].T.astype(np.float64, order="C")
    calibrated, assumed = calibrations.corrections.apply(np.repeat(chosen, counts), raw, rh)

    intervals_s = np.where(
        readings.intervals_s, readings.intervals_s, np.repeat(calibrations.intervals_s[chosen], counts)
    )
    lowest, highest = np.minimum.reduceat(raw, starts), np.maximum.reduceat(raw, starts)
    records = np.empty(len(starts), layout.MINUTE)
    records["mean"] = np.add.reduceat(calibrated, starts) / counts
    records["median"] = _medians(calibrated, starts, counts)
    records["marks"] = (
        layout.HOLD.write(hold_minutes(np.maximum.reduceat(intervals_s, starts)))
        | layout.HUMIDITY_ASSUMED.write(np.logical_or.reduceat(assumed, starts))
        | layout.VERY_HUMID.write(np.logical_or.reduceat(rh >= VERY_HUMID_RH, starts))
        | layout.SATURATED.write(highest >= SATURATED_UGM3)
        | layout.FLAT.write(np.where((lowest == highest) & (lowest > 0), _hash(lowest), 0))
        | layout.METHOD.write(calibrations.corrections.methods[chosen])
        | layout.VERSION.write(calibrations.versions[chosen])
    )
    return Minutes(minute_keys[starts], records)


def _medians(values: Doubles, starts: Ints, counts: Ints) -> Floats:
    # Floats that are not negative sort as their bits do, so one integer sort orders the values within every minute.
    bits = np.abs(values).astype(np.float32).view(np.uint32)
    ordered = np.sort(np.repeat(starts << 32, counts) | bits).astype(np.uint32).view(np.float32)
    medians: Floats = (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2
    return medians


def _hash(values: Doubles) -> Ints:
    return np.rint(values * 1000).astype(np.int64) % layout.FLAT.largest + 1
