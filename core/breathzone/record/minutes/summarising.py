"""From raw readings to calibrated minutes."""

from dataclasses import dataclass

import numpy as np

from breathzone.kit.arrays import Doubles, Floats, Ints, Mask, Records, run_lengths, run_starts
from breathzone.record.calibrations.repository import CalibrationTable
from breathzone.record.minutes import layout
from breathzone.record.minutes.filling import hold_minutes
from breathzone.record.readings.blocks import Readings

# Where the SPS30, the SDS011 (999.9) and Plantower's sensors end.
USUAL_CEILING_UGM3 = 1000
_NEAR_CEILING = 0.999
# A sensor that counts in whole numbers rests at one of these for hours in clean air.
LOW_UGM3 = 6
VERY_HUMID_RH = 85


@dataclass(frozen=True, slots=True)
class Minutes:
    keys: Ints
    records: Records  # of `layout.MINUTE`


def summarise(readings: Readings, calibrations: CalibrationTable, spikes: Mask) -> Minutes:
    """Summarise each minute of readings that are in key order and include all of that minute's."""
    if not spikes.any():
        return _summarise(readings, calibrations)
    minutes, sound = _summarise(readings, calibrations), _summarise(readings.take(~spikes), calibrations)
    spiked = np.unique(np.searchsorted(minutes.keys, readings.minute_keys()[spikes]))
    records = minutes.records
    records["mean"][spiked] = records["median"][spiked] = np.nan
    records["marks"][spiked] &= ~(layout.SATURATED.mask | layout.OUTSIDE_CALIBRATION_RANGE.mask)
    records[np.searchsorted(minutes.keys, sound.keys)] = sound.records
    records["marks"][spiked] &= ~layout.PATTERN.mask
    records["marks"][spiked] |= layout.PATTERN.write(np.array(layout.SPIKE))
    return minutes


def is_saturated(raw: Doubles, ceilings: Doubles | float) -> Mask:
    """Of a sensor whose ceiling is not known (NaN), only a reading right at the usual one counts."""
    at_usual = (raw >= _NEAR_CEILING * USUAL_CEILING_UGM3) & (raw <= USUAL_CEILING_UGM3)
    return np.where(np.isnan(ceilings), at_usual, raw >= _NEAR_CEILING * ceilings)


def _summarise(readings: Readings, calibrations: CalibrationTable) -> Minutes:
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
    saturated, floors = is_saturated(highest, calibrations.ceilings[chosen]), calibrations.floors[chosen]
    # At either end of its range, a sound sensor can only repeat itself.
    is_flat = (lowest == highest) & ~saturated & ~((floors > 0) & (np.abs(lowest - floors) < 0.001))
    records = np.empty(len(starts), layout.MINUTE)
    records["mean"] = np.add.reduceat(calibrated, starts) / counts
    records["median"] = _medians(calibrated, starts, counts)
    records["marks"] = (
        layout.HOLD.write(hold_minutes(np.maximum.reduceat(intervals_s, starts)))
        | layout.HUMIDITY_ASSUMED.write(np.logical_or.reduceat(assumed, starts))
        | layout.VERY_HUMID.write(np.logical_or.reduceat(rh >= VERY_HUMID_RH, starts))
        | layout.SATURATED.write(saturated)
        | layout.PATTERN.write(np.where(is_flat, _hash(lowest), layout.VARIED))
        | layout.OUTSIDE_CALIBRATION_RANGE.write(
            np.add.reduceat(raw, starts) / counts > calibrations.range_ends[chosen]
        )
        | layout.METHOD.write(calibrations.corrections.methods[chosen])
        | layout.VERSION.write(calibrations.versions[chosen])
    )
    if readings.extras is not None:
        motion = np.fmax.reduceat(readings.extra("motion"), starts)
        records["marks"] |= layout.MOTION_KNOWN.write(np.isfinite(motion)) | layout.MOVED.write(motion > 0)
    return Minutes(minute_keys[starts], records)


def _medians(values: Doubles, starts: Ints, counts: Ints) -> Floats:
    # Floats that are not negative sort as their bits do, so one integer sort orders the values within every minute.
    bits = np.abs(values).astype(np.float32).view(np.uint32)
    ordered = np.sort(np.repeat(starts << 32, counts) | bits).astype(np.uint32).view(np.float32)
    medians: Floats = (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2
    return medians


def _hash(values: Doubles) -> Ints:
    whole, low, other = np.rint(values * 1000).astype(np.int64), layout.FLAT_AND_LOW, layout.FLAT
    hashes = np.where(values <= LOW_UGM3, low.start + whole % len(low), other.start + whole % len(other))
    return np.where(whole == 0, layout.ZERO, hashes)
