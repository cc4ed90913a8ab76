"""The minutes of users or devices over one stretch of time, joined through dated assignments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Floats, Ints, Records, run_lengths, run_starts
from breathzone.record.minutes.filling import Fills, fills
from breathzone.record.minutes.layout import HOLD, Marks

Statistic = Literal["mean", "median"]

# The mean of an excluded minute, whose marks are 0 like any gap's. It is also the median if the minute had a reading.
EXCLUDED = -np.inf


@dataclass(frozen=True)
class Timelines:
    """A wearing is one assignment that has readings: its device's minutes, blank outside the assignment."""

    subject_count: int
    start_minute: int
    owners: Ints  # [wearings], each wearing's subject, in order
    device_ids: Sequence[UUID]
    end_minutes: Ints  # [wearings], where each assignment ends
    records: Records  # [wearings, minutes] of `layout.MINUTE`
    has_exclusions: bool = False

    @property
    def end_minute(self) -> int:
        return self.start_minute + int(self.records.shape[1])

    @cached_property
    def marks(self) -> Marks:
        return np.ascontiguousarray(self.records["marks"])

    def only(self, start_minute: int, end_minute: int) -> "Timelines":
        """Forget every other minute, so that none of them can fill a gap in these."""
        return replace(
            self, start_minute=start_minute, records=self.records[:, self._columns(start_minute, end_minute)]
        )

    def of(self, slot: int) -> "Timelines":
        """Return one subject's timeline, without copying it."""
        own = slice(*self.owners.searchsorted([slot, slot + 1]).tolist())
        return replace(
            self,
            subject_count=1,
            owners=self.owners[own] - slot,
            device_ids=self.device_ids[own],
            end_minutes=self.end_minutes[own],
            records=self.records[own],
        )

    def take(self, slots: Ints) -> "Timelines":
        """Keep these subjects, which are in order."""
        wearings = np.flatnonzero(np.isin(self.owners, slots))
        return replace(
            self,
            subject_count=len(slots),
            owners=np.searchsorted(slots, self.owners[wearings]),
            device_ids=[self.device_ids[wearing] for wearing in wearings.tolist()],
            end_minutes=self.end_minutes[wearings],
            records=self.records[wearings],
        )

    def values(self, statistic: Statistic, start_minute: int, end_minute: int) -> Floats:
        """Return [subjects, minutes]: gaps filled by the rules, NaN where they remain, several devices averaged."""
        wearings = np.where(self.marks != 0, self.records[statistic], np.nan)
        rows, targets, sources = self._fills
        wearings[rows, targets] = wearings[rows, sources]
        return self.average(wearings[:, self._columns(start_minute, end_minute)])

    def average(self, wearings: Floats) -> Floats:
        """Reduce [wearings, minutes] to [subjects, minutes], leaving NaN out."""
        if self.owners.tolist() == list(range(self.subject_count)):
            return wearings
        averaged = np.full((self.subject_count, wearings.shape[1]), np.nan, np.float32)
        averaged[self.owners] = wearings
        starts = run_starts(self.owners)
        counts = run_lengths(starts, len(wearings))
        for start, count in zip(starts[counts > 1].tolist(), counts[counts > 1].tolist(), strict=True):
            own = wearings[start : start + count]
            with np.errstate(invalid="ignore"):
                averaged[self.owners[start]] = np.nansum(own, axis=0) / np.isfinite(own).sum(axis=0)
        return averaged

    def with_fills(self) -> "Timelines":
        """Return timelines in which each filled minute is a copy of the one that it repeats, marks and all."""
        rows, targets, sources = self._fills
        if not len(rows):
            return self
        records = self.records.copy()
        records[rows, targets] = records[rows, sources]
        return replace(self, records=records)

    def marks_between(self, start_minute: int, end_minute: int) -> Marks:
        return self.marks[:, self._columns(start_minute, end_minute)]

    @cached_property
    def _fills(self) -> Fills:
        """Gaps are found as if nothing were excluded, so that an exclusion removes values and never changes one."""
        observed = self.marks != 0
        if self.has_exclusions:
            observed |= self.records["median"] == EXCLUDED
        rows, targets, sources = fills(observed, HOLD.read(self.marks))
        kept = self.start_minute + targets < self.end_minutes[rows]
        if self.has_exclusions:
            means = self.records["mean"]
            kept &= (means[rows, targets] != EXCLUDED) & (means[rows, sources] != EXCLUDED)
        return Fills(rows[kept], targets[kept], sources[kept])

    def _columns(self, start_minute: int, end_minute: int) -> slice:
        return slice(start_minute - self.start_minute, end_minute - self.start_minute)


def exclude(records: Records) -> None:
    """Turn these minutes of one wearing into gaps that nothing fills."""
    records["median"][records["marks"] != 0] = EXCLUDED
    records["mean"], records["marks"] = EXCLUDED, 0


def last_valued(values: Floats) -> Ints:
    """Return the index of each row's last value, or -1 if it has none."""
    valued = np.isfinite(values)
    return np.where(valued.any(axis=1), values.shape[1] - 1 - valued[:, ::-1].argmax(axis=1), -1)
