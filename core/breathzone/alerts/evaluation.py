"""Pick whom to review, inside the transaction that folded a batch's readings and locked its wearers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from breathzone.accounts.users.changes import Touched
from breathzone.alerts.delivery.outbox import save
from breathzone.alerts.episodes import RECORD_MINUTES
from breathzone.alerts.high_air import high_episodes
from breathzone.alerts.review import review
from breathzone.alerts.silence import silence_changes
from breathzone.alerts.states import AlertStates, load_states
from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.kit.arrays import Floats, Ints, Mask
from breathzone.record.minutes.timelines import Timelines
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

MIN_ROUTINE_REVIEWS = 32
ROUTINE_SHARE = 0.05


@dataclass(frozen=True)
class Evaluated:
    """`states` are from before the changes."""

    states: AlertStates
    has_messages: bool


async def evaluate(
    connection: Connection, users: Subjects, first_changed_minutes: Sequence[int], timelines: Timelines, minute: int
) -> Evaluated:
    """Take wearers whose uploads reach the present. For most there is no news, and they cost a share of one query."""
    states = await load_states(connection, users, timelines.start_minute)
    slots = slots_to_review(states, np.array(first_changed_minutes), timelines, minute).tolist()
    has_messages = await review(connection, users.take(slots), [first_changed_minutes[slot] for slot in slots], minute)
    if heard := users.take(np.flatnonzero(states.is_silent).tolist()):
        has_messages |= await save(connection, await silence_changes(connection, heard), minute)
    return Evaluated(states, has_messages)


async def evaluate_late(connection: Connection, touched: Touched, minute: int) -> bool:
    """Take the uploads that are too old for a forecast, and recent enough for the record. Return `has_messages`."""
    ages = minute - np.array(touched.last_minutes, np.int64)
    slots = np.flatnonzero((ages > STALE_AFTER_MINUTES) & (ages <= RECORD_MINUTES)).tolist()
    return await review(connection, touched.users.take(slots), [touched.first_minutes[slot] for slot in slots], minute)


def slots_to_review(states: AlertStates, first_changed_minutes: Ints, timelines: Timelines, minute: int) -> Ints:
    highest = np.zeros(timelines.subject_count, np.float32)
    np.fmax.at(highest, timelines.owners, np.fmax.reduce(timelines.records["mean"], axis=1, initial=0))
    has_check = states.due_minutes >= timelines.end_minute
    most = highest * (timelines.end_minute - states.settled_minutes)
    may_be_high = (highest > states.thresholds) | (states.high_levels > 0)
    earliest = np.maximum(np.maximum(states.settled_minutes, states.high_since_minutes), minute - STALE_AFTER_MINUTES)
    is_urgent = first_changed_minutes < earliest

    # Only those whom their highest minute does not rule out have their minutes looked at.
    slots = np.flatnonzero(~is_urgent & (may_be_high | ~has_check | (most > states.headrooms)))
    own, start_minute = states.take(slots), timelines.start_minute
    means = timelines.take(slots).values("mean", start_minute, timelines.end_minute)
    doses = np.nansum(means * (np.arange(means.shape[1]) >= own.settled_minutes[:, None] - start_minute), axis=1)
    is_urgent[slots] = has_check[slots] & (doses > own.headrooms)
    rows = np.flatnonzero(may_be_high[slots])
    is_urgent[slots[rows]] |= _has_high_news(own.take(rows), means[rows], start_minute, minute)

    # A new fleet, or new limits, make everyone due at once. They take turns, from the highest dose down, behind those
    # whose wait has run out.
    queue = slots[np.lexsort((-doses, own.due_minutes == 0))]
    turns = max(MIN_ROUTINE_REVIEWS, int(len(highest) * ROUTINE_SHARE))
    return np.concatenate([np.flatnonzero(is_urgent), queue[~(has_check | is_urgent)[queue]][:turns]])


def _has_high_news(states: AlertStates, means: Floats, start_minute: int, minute: int) -> Mask:
    """Say whose recent minutes show anything but their open `high_now` going on as it is stored."""
    since = states.high_since_minutes - start_minute
    began_earlier = (states.high_levels > 0) & (since < 1)
    nows = np.full(len(means), minute - start_minute)
    found = high_episodes(means, states.thresholds, since.clip(1), nows, began_earlier)
    stored = zip(found, states.high_levels.tolist(), states.high_peaks.tolist(), began_earlier.tolist(), strict=True)
    news = np.zeros(len(means), np.bool_)
    for row, (episodes, level, peak, is_partly_seen) in enumerate(stored):
        if not (episodes and level):
            news[row] = bool(episodes or level)
        else:
            first = episodes[0]
            has_new_peak = first.peak > peak if is_partly_seen else first.peak != peak
            news[row] = first.closed is not None or first.level > level or has_new_peak
    return news
