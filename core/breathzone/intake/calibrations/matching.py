"""Average a device's raw readings over the periods of a reference instrument, whatever the step of either."""

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE
from breathzone.intake.calibrations.fitting import Pairs
from breathzone.kit.arrays import Doubles, Ints
from breathzone.record.calibrations.equations import ASSUMED_RH, epa
from breathzone.record.minutes.filling import MAX_BRIDGED_MINUTES, MAX_HOLD_MINUTES, hold_minutes
from breathzone.record.minutes.summarising import is_saturated
from breathzone.record.readings.blocks import MINUTE_MS, Readings, is_repeat, merge


class Matcher:
    """Takes readings a stretch at a time, in order. Each stands until the next, as long as its interval allows."""

    def __init__(self, starts_ms: Ints, length_ms: int, device_interval_s: int | None, ceiling: float | None) -> None:
        self._bounds_ms = np.stack([starts_ms, starts_ms + length_ms])
        self._length_ms = length_ms
        self._device_interval_s = device_interval_s or 0
        self._ceiling = ceiling or np.nan
        self._usual_step_ms = MINUTE_MS
        self._last: Readings | None = None
        self._integrals = np.zeros((5, len(starts_ms)))  # over each period's time: 1, raw, rh, epa, saturated

    def add(self, readings: Readings) -> None:
        if not len(readings):
            return
        if self._last:
            readings = merge(self._last, readings)[0]
        steps_ms = np.diff(readings.keys)
        if len(steps_ms):
            self._usual_step_ms = int(np.clip(np.median(steps_ms), MINUTE_MS, MAX_HOLD_MINUTES * MINUTE_MS))
            self._integrate(readings.take(np.arange(len(steps_ms))), steps_ms)
        self._last = readings.take(np.array([len(steps_ms)]))

    def finish(self, reference: Doubles) -> Pairs:
        """Keep the periods that the sensor covers for 75 % of their length."""
        if self._last:
            self._integrate(self._last, np.array([np.iinfo(np.int64).max]))
        kept = self._integrals[0] >= MIN_COVERAGE * self._length_ms
        raw, rh, corrected, saturated = (self._integrals[1:, kept] / self._integrals[0, kept]).round(4)
        return Pairs(self._bounds_ms[0, kept], reference[kept], raw, rh, corrected, saturated > 0)

    def _integrate(self, readings: Readings, steps_ms: Ints) -> None:
        stated_s = readings.intervals_s
        stated_s = np.where(is_repeat(stated_s), hold_minutes(stated_s) * 60, stated_s)
        intervals_ms = np.where(stated_s, stated_s, self._device_interval_s) * 1000
        unstated_ms = np.where(steps_ms <= MAX_BRIDGED_MINUTES * MINUTE_MS, steps_ms, self._usual_step_ms)
        held_ms = np.minimum(steps_ms, np.where(intervals_ms, np.maximum(intervals_ms, MINUTE_MS), unstated_ms))
        raw, rh = readings.values[:, :2].T.astype(np.float64)
        rh = np.where(np.isnan(rh), ASSUMED_RH, rh)
        values = np.stack([np.ones_like(raw), raw, rh, epa(raw, rh), is_saturated(raw, self._ceiling)])
        before = np.cumsum(values * held_ms, axis=1) - values * held_ms
        at = np.maximum(np.searchsorted(readings.keys, self._bounds_ms, "right") - 1, 0)
        until = before[:, at] + values[:, at] * np.clip(self._bounds_ms - readings.keys[at], 0, held_ms[at])
        self._integrals += until[:, 1] - until[:, 0]
