"""Run the rules for a batch, inside the transaction that folded its readings and locked its wearers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from breathzone.accounts.users.changes import Touched
from breathzone.alerts.high_now import high_now_changes
from breathzone.alerts.limit_exceeded import limit_changes, may_be_due
from breathzone.alerts.recent import LIVE_MINUTES, RECORDED_MINUTES, Recent
from breathzone.alerts.repository import save
from breathzone.alerts.silence import silence_changes
from breathzone.alerts.standing import Standing, load_standing
from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.forecasts.outlooks import AHEAD_MINUTES, REACH_MINUTES
from breathzone.kit.arrays import Ints
from breathzone.kit.times import END_MINUTE
from breathzone.record.minutes.loading import load_exactly
from breathzone.record.minutes.timelines import Timelines
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects


@dataclass(frozen=True)
class Evaluated:
    """`standing` is from before the changes."""

    standing: Standing
    has_messages: bool

    @property
    def states(self) -> Standing:
        return self.standing


async def evaluate(
    connection: Connection, users: Subjects, first_changed_minutes: Sequence[int], timelines: Timelines, minute: int
) -> Evaluated:
    """For most wearers nothing is high, open or due, and they cost one row of one query."""
    standing = await load_standing(connection, users, timelines.start_minute)
    first_changed, last_high = np.array(first_changed_minutes), standing.latest("high_now")
    highest = np.zeros(len(users), np.float32)
    np.maximum.at(highest, timelines.owners, timelines.records["mean"].max(axis=1))
    may_be_high = (highest > standing.wearers["threshold"]) | (last_high["closed"] == END_MINUTE)
    may_change = may_be_high | may_be_due(standing.wearers, first_changed, highest, timelines.end_minute)

    at_minutes = _ends(timelines, np.flatnonzero(may_change))
    slots = np.flatnonzero(at_minutes > minute - LIVE_MINUTES)
    has_messages = False
    if len(slots):
        means = _take(timelines, slots).values("mean", timelines.start_minute, timelines.end_minute)
        arrays = (at_minutes[slots], first_changed[slots], standing.wearers[slots], last_high[slots])
        recent = Recent(users.take(slots.tolist()), minute, timelines.start_minute, means, *arrays)
        changes = await high_now_changes(connection, recent) + await limit_changes(connection, recent, len(users))
        has_messages = await save(connection, changes)
    if heard := users.take(np.flatnonzero(standing.has_open("device_silent")).tolist()):
        has_messages |= await save(connection, await silence_changes(connection, heard))
    return Evaluated(standing, has_messages)


async def evaluate_late(connection: Connection, touched: Touched, minute: int) -> bool:
    """Take the uploads that are too old for a forecast, and recent enough to matter. Return `has_messages`."""
    ages = minute - np.array(touched.last_minutes, np.int64)
    if not (slots := np.flatnonzero((ages > STALE_AFTER_MINUTES) & (ages <= RECORDED_MINUTES)).tolist()):
        return False
    users, first_minutes = touched.users.take(slots), [touched.first_minutes[slot] for slot in slots]
    timelines = await load_exactly(connection, users, minute - REACH_MINUTES, minute + 1 + AHEAD_MINUTES)
    return (await evaluate(connection, users, first_minutes, timelines, minute)).has_messages


def _ends(timelines: Timelines, slots: Ints) -> Ints:
    """Return, for every subject, the minute after their newest reading if they are among `slots`, or else 0."""
    wearings = np.isin(timelines.owners, slots)
    observed = timelines.records["marks"][wearings] != 0
    wearing_ends = (timelines.end_minute - observed[:, ::-1].argmax(axis=1)) * observed.any(axis=1)
    ends = np.zeros(timelines.subject_count, np.int64)
    np.maximum.at(ends, timelines.owners[wearings], wearing_ends)
    return ends


def _take(timelines: Timelines, slots: Ints) -> Timelines:
    wearings = np.flatnonzero(np.isin(timelines.owners, slots))
    return replace(
        timelines,
        subject_count=len(slots),
        owners=np.searchsorted(slots, timelines.owners[wearings]),
        device_ids=[timelines.device_ids[wearing] for wearing in wearings.tolist()],
        end_minutes=timelines.end_minutes[wearings],
        records=timelines.records[wearings],
    )
