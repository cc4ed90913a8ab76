"""The minutes of any stretches of people's time, read in bulk. Days, periods and activities all start here."""

from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

import numpy as np

from breathzone.exposure.diary.timeline import Diary, load_diaries
from breathzone.exposure.figures import Figures, figures_of
from breathzone.exposure.provenance import CalibrationUsed, Flag, calibrations_of, flags_of, join_flags
from breathzone.kit.arrays import Floats
from breathzone.kit.times import DAY_MINUTES
from breathzone.record.minutes.filling import MAX_BRIDGED_MINUTES, MAX_HOLD_MINUTES
from breathzone.record.minutes.loading import STRETCH_MINUTES, load, stretches
from breathzone.record.minutes.series import means_so_far
from breathzone.record.minutes.timelines import Timelines
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

# What is loaded at once, which bounds memory and the time that the event loop waits.
BLOCK_MINUTES = 100_000
_MAX_SPAN_MINUTES = STRETCH_MINUTES + DAY_MINUTES
# Reading this many minutes in vain costs about as much as one more round of queries.
_SPARE_MINUTES = 10_000


class Stretch(NamedTuple):
    user_id: UUID
    start_minute: int
    end_minute: int


class Part(NamedTuple):
    start_minute: int
    end_minute: int
    timelines: Timelines

    def around(self, slot: int, start_minute: int, end_minute: int) -> Timelines:
        """Return what loading this stretch alone would give, so that no answer depends on what it was read with."""
        return self.timelines.of(slot).only(start_minute - MAX_HOLD_MINUTES, end_minute + MAX_BRIDGED_MINUTES)


@dataclass(frozen=True)
class Block:
    """Stretches that were read together. Row `i` is at `places[i]` in the request, of the user at `slots[i]`."""

    places: list[int]
    stretches: list[Stretch]
    users: Subjects
    slots: list[int]
    start_minute: int
    end_minute: int
    parts: list[Part]
    diaries: dict[int, Diary]

    @cached_property
    def means(self) -> Floats:
        """[stretches, minutes], each row from its own start and NaN after its own end."""
        longest = max(stretch.end_minute - stretch.start_minute for stretch in self.stretches)
        means = np.full((len(self.stretches), longest), np.nan, np.float32)
        for part in self.parts:
            loaded, origin = means_so_far(part.timelines, part.start_minute, part.end_minute), part.start_minute
            for row, start, end in self.inside(part):
                first = self.stretches[row].start_minute
                means[row, start - first : end - first] = loaded[self.slots[row], start - origin : end - origin]
        return means

    def own_means(self, row: int) -> Floats:
        return self.means[row, : self.stretches[row].end_minute - self.stretches[row].start_minute]

    def diary(self, row: int) -> Diary:
        """Someone who was erased meanwhile has an empty one."""
        return self.diaries.get(self.slots[row]) or Diary()

    def figures(self, lengths: Sequence[int] | None = None) -> list[Figures]:
        """Coverage is a share of `lengths`, by default each stretch's own."""
        breathing = [self.diary(row).breathing(start, end) for row, (_, start, end) in enumerate(self.stretches)]
        return figures_of(self.means, breathing, lengths or [end - start for _, start, end in self.stretches])

    def provenance(self) -> tuple[list[list[Flag]], list[list[CalibrationUsed]]]:
        """Return each stretch's flags and calibrations. Most people have no flag and one calibration throughout."""
        flags: list[list[Flag]] = [[] for _ in self.stretches]
        calibrations: list[list[CalibrationUsed]] = [[] for _ in self.stretches]
        has_values = np.isfinite(self.means).sum(axis=1).tolist()
        for part in self.parts:
            filled, whole = part.timelines.with_fills(), (part.start_minute, part.end_minute)
            any_flags, all_used = flags_of(part.timelines, *whole), calibrations_of(filled, *whole)
            for row, start, end in self.inside(part):
                slot = self.slots[row]
                if any_flags[slot]:
                    flags[row] += flags_of(part.around(slot, start, end), start, end)[0]
                if has_values[row]:
                    used = all_used[slot]
                    calibrations[row] += used if len(used) < 2 else calibrations_of(filled.of(slot), start, end)[0]
        if len(self.parts) > 1:
            return list(map(join_flags, flags)), [list(dict.fromkeys(own)) for own in calibrations]
        return flags, calibrations

    def inside(self, part: Part) -> Iterator[tuple[int, int, int]]:
        """Yield (row, start, end) for the minutes of each stretch that this part has."""
        for row, stretch in enumerate(self.stretches):
            yield row, max(stretch.start_minute, part.start_minute), min(stretch.end_minute, part.end_minute)


async def measure(connection: Connection, tenant_id: UUID, wanted: Sequence[Stretch]) -> AsyncIterator[Block]:
    """Yield every stretch once, in blocks of those that are close in time. A very long one is a block alone."""
    for places in _close_together(wanted):
        chosen = [wanted[place] for place in places]
        slots = {user_id: slot for slot, user_id in enumerate(dict.fromkeys(each.user_id for each in chosen))}
        users = Subjects.of("user", tenant_id, list(slots))
        start, end = chosen[0].start_minute, max(each.end_minute for each in chosen)
        if end - start > _MAX_SPAN_MINUTES:
            parts = [Part(*week) async for week in stretches(connection, users, start, end)]
        else:
            timelines = await load(connection, users, start, end)
            parts = [Part(start, end, timelines)] if len(timelines.owners) else []
        diaries = await load_diaries(connection, users, start, end) if parts else {}
        yield Block(places, chosen, users, [slots[each.user_id] for each in chosen], start, end, parts, diaries)


def _close_together(wanted: Sequence[Stretch]) -> Iterator[list[int]]:
    """A block loads all of its people over all of its time, so it ends when too much of that is in no stretch."""
    places: list[int] = []
    user_ids: set[UUID] = set()
    first = last = needed = longest = 0
    for place in sorted(range(len(wanted)), key=lambda place: wanted[place].start_minute):
        user_id, start, end = wanted[place]
        span = max(last, end) - first
        loaded = (len(user_ids) + (user_id not in user_ids)) * span
        padded = (len(places) + 1) * max(longest, end - start)
        is_wasteful = loaded > 1.5 * (needed + end - start) + _SPARE_MINUTES
        if places and (is_wasteful or span > _MAX_SPAN_MINUTES or max(loaded, padded) > BLOCK_MINUTES):
            yield places
            places, user_ids, last, needed, longest = [], set(), 0, 0, 0
        if not places:
            first = start
        places.append(place)
        user_ids.add(user_id)
        last, needed, longest = max(last, end), needed + end - start, max(longest, end - start)
    if places:
        yield places
