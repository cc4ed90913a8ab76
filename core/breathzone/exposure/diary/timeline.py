"""What each person was doing, and so how fast they breathed, minute by minute."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.dose import BREATHING_M3_PER_MINUTE, Breathing
from breathzone.kit.arrays import Ints
from breathzone.store.batch_reads import BatchReader
from breathzone.store.subjects import BATCH, Subjects

NO_ENTRY = -1

_DIARIES = f"""
SELECT place - 1, activity, (
    SELECT jsonb_agg(jsonb_build_array(end_minute, activity) ORDER BY end_minute DESC) FROM past_activities
    WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND end_minute > $3
), (
    SELECT jsonb_agg(jsonb_build_array(start_minute, end_minute, label, exertion) ORDER BY created_at, id)
    FROM activities WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND end_minute > $3 AND start_minute < $4
)
FROM {BATCH},
    LATERAL (SELECT activity FROM users WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0) AS wearer
"""


class Entry(NamedTuple):
    start_minute: int
    end_minute: int
    label: str
    exertion: Activity | None


@dataclass(slots=True)
class Diary:
    """`earlier` has what the user's `activity` was before each change, newest first. `entries` are oldest first."""

    activity: Activity = "light"
    earlier: list[tuple[int, Activity]] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    def holding(self, start_minute: int, end_minute: int) -> Ints:
        """Return the index of the entry that holds in each minute, which is the one made last, or `NO_ENTRY`."""
        chosen = np.full(end_minute - start_minute, NO_ENTRY)
        for index, entry in enumerate(self.entries):
            if entry.end_minute > start_minute:
                chosen[max(entry.start_minute - start_minute, 0) : entry.end_minute - start_minute] = index
        return chosen

    def label_at(self, minute: int) -> str | None:
        return next(
            (each.label for each in reversed(self.entries) if each.start_minute <= minute < each.end_minute), None
        )

    def breathing(self, start_minute: int, end_minute: int) -> Breathing:
        """An entry's exertion counts, and elsewhere the user's `activity` as it was at the time."""
        changes = [change for change in self.earlier if change[0] > start_minute]
        if not changes and not any(entry.exertion for entry in self.entries):
            return self.activity
        usual = np.full(end_minute - start_minute, BREATHING_M3_PER_MINUTE[self.activity])
        for changed_minute, before in changes:
            usual[: changed_minute - start_minute] = BREATHING_M3_PER_MINUTE[before]
        rates = [BREATHING_M3_PER_MINUTE[entry.exertion] if entry.exertion else 0 for entry in self.entries]
        stated = np.array([*rates, 0])[self.holding(start_minute, end_minute)]
        return np.where(stated > 0, stated, usual)


async def load_diaries(reader: BatchReader, users: Subjects, start_minute: int, end_minute: int) -> dict[int, Diary]:
    """Return, by slot, the diary of each user that exists, as far as it touches these minutes."""
    rows = await reader.fetch(_DIARIES, users.tenant_ids, users.ids, start_minute, end_minute)
    return {
        slot: Diary(activity, earlier or [], list(map(Entry._make, entries or [])))
        for slot, activity, earlier, entries in rows
    }
