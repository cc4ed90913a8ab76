"""Note after each review how long a wearer's limits can go without another, and how near them the wearer is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from breathzone.accounts.limits import StoredLimit, window_minutes
from breathzone.alerts.headroom import UNSETTLED_MINUTES, WatchedLimit, waits_and_headrooms
from breathzone.alerts.judging import Minutes
from breathzone.exposure.provenance import DOUBTING_FLAGS, flags_of
from breathzone.exposure.windows import windows_of
from breathzone.kit.times import DAY_MINUTES
from breathzone.record.minutes.timelines import Timelines, last_valued
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

# Each wearer has their own longest wait, so that a fleet that starts together drifts apart. The upper end keeps the
# dose since a check within the minutes that the fold has loaded, with an hour to spare for a held reading.
LONGEST_WAIT_MINUTES = range(50, 71)

_KEEP = """
INSERT INTO limit_checks (
    checked_minute, tenant_id, user_id, limits_hash, settled_minute, due_minute, headroom, nearness, has_fault
)
SELECT $1, * FROM unnest(
    $2::uuid[], $3::uuid[], $4::int[], $5::int[], $6::int[], $7::float8[], $8::float8[], $9::bool[]
)
ON CONFLICT (tenant_id, user_id) DO UPDATE
SET checked_minute = excluded.checked_minute, limits_hash = excluded.limits_hash,
    settled_minute = excluded.settled_minute, due_minute = excluded.due_minute, headroom = excluded.headroom,
    nearness = excluded.nearness, has_fault = excluded.has_fault
"""


class Checked(NamedTuple):
    """A reviewed wearer. `exceeded` has the hours and the level of each limit whose episode is open."""

    slot: int
    limits: list[StoredLimit]
    limits_hash: int
    exceeded: set[tuple[float | None, float]]
    since_minute: int


async def keep_checks(
    connection: Connection, users: Subjects, checked: Sequence[Checked], timelines: Timelines, minutes: Minutes
) -> None:
    """`timelines` and `minutes` have a row for each of `users`."""
    if not checked:
        return
    slots, limits = [each.slot for each in checked], [each.limits for each in checked]
    users, means, start_minute = users.take(slots), minutes.means[slots], minutes.start_minute

    # A check stands at the wearer's last value, since their next readings may follow on from there.
    lasts, presents = last_valued(means), minutes.present_minutes[slots]
    at_minutes = np.where(lasts < 0, presents, np.minimum(start_minute + lasts, presents)) + 1
    at_minutes = np.maximum(at_minutes, [each.since_minute for each in checked])
    watched = [
        WatchedLimit(row, window_minutes(limit), limit["pm25"], (limit["hours"], limit["pm25"]) in each.exceeded)
        for row, each in enumerate(checked)
        for limit in each.limits
    ]
    reach = max(limit.minutes for limit in watched)
    before = sliding_window_view(means, reach, axis=1)[np.arange(len(means)), at_minutes - reach - start_minute]
    longest = [LONGEST_WAIT_MINUTES[user_id.int % len(LONGEST_WAIT_MINUTES)] for user_id in users.ids]
    waits, headrooms = waits_and_headrooms(before, watched, np.array(longest))

    end_minute = minutes.now_minute + 1
    windows = windows_of(means[:, : end_minute - start_minute], limits)
    flags = flags_of(timelines, end_minute - DAY_MINUTES, end_minute)
    await connection.execute(
        _KEEP,
        minutes.now_minute,
        users.tenant_ids,
        users.ids,
        [each.limits_hash for each in checked],
        (at_minutes - UNSETTLED_MINUTES).tolist(),
        (at_minutes + waits).tolist(),
        headrooms.tolist(),
        [max((window.mean or 0) / window.limit for window in own) for own in windows],
        [any(flag.code in DOUBTING_FLAGS for flag in flags[slot]) for slot in slots],
    )
