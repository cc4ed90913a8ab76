"""Open and close an episode for each limit, reading a wearer's whole windows only when that could happen."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from breathzone.accounts.limits import StoredLimit, window_minutes
from breathzone.accounts.users.limit_checks import UNSETTLED_MINUTES
from breathzone.alerts.changes import Change, opening
from breathzone.alerts.headroom import Watched, is_clear, leeway
from breathzone.alerts.recent import Recent
from breathzone.alerts.repository import open_alerts
from breathzone.alerts.schemas import AlertRead
from breathzone.exposure.windows import Window, limits_of, windows_of
from breathzone.kit.arrays import Floats, Ints, Mask, Records
from breathzone.record.minutes.loading import load
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

# Each wearer has their own longest wait, so that a fleet that starts together drifts apart. The upper end keeps the
# dose since a check within the minutes that the fold has loaded, with an hour to spare for a held reading.
LONGEST_WAIT_MINUTES = range(45, 71)
MIN_ROUTINE_CHECKS = 32
ROUTINE_SHARE = 0.05
MINUTES_AT_ONCE = 500_000

_KEEP = """
INSERT INTO limit_checks (tenant_id, user_id, limits_hash, settled_minute, due_minute, headroom)
SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::int[], $4::int[], $5::int[], $6::float8[])
ON CONFLICT (tenant_id, user_id) DO UPDATE
SET limits_hash = excluded.limits_hash, settled_minute = excluded.settled_minute, due_minute = excluded.due_minute,
    headroom = excluded.headroom
"""


def may_be_due(wearers: Records, first_changed_minutes: Ints, highest: Floats, end_minute: int) -> Mask:
    """A quick test that misses nobody: it takes every minute until `end_minute` to be the highest."""
    most = highest * (end_minute - wearers["settled"])
    urgent, routine = _needs(wearers, first_changed_minutes, most, end_minute)
    return urgent | routine


async def limit_changes(connection: Connection, recent: Recent, batch_size: int) -> list[Change]:
    if not (rows := due_rows(recent, batch_size)):
        return []
    by_reach = defaultdict(list)
    for slot, limits in (await limits_of(connection, recent.users.take(rows))).items():
        by_reach[max(map(window_minutes, limits))].append((rows[slot], limits))
    changes = []
    for reach, group in by_reach.items():
        size = MINUTES_AT_ONCE // reach
        for start in range(0, len(group), size):
            changes += await _check(connection, recent, dict(group[start : start + size]), reach)
    return changes


def _needs(wearers: Records, first_changed: Ints, doses: Floats, at_minutes: Ints | int) -> tuple[Mask, Mask]:
    """Return who must be checked now, and who only has no check that still holds."""
    holds = (wearers["checked_hash"] == wearers["limits_hash"]) & (at_minutes < wearers["due"])
    settled = np.where(holds, wearers["settled"], at_minutes - UNSETTLED_MINUTES)
    return (first_changed < settled) | (holds & (doses > wearers["headroom"])), ~holds


def due_rows(recent: Recent, batch_size: int) -> list[int]:
    minutes = recent.start_minute + np.arange(recent.means.shape[1])
    since_check = (minutes >= recent.wearers["settled"][:, None]) & (minutes < recent.at_minutes[:, None])
    doses = np.nansum(recent.means * since_check, axis=1)
    urgent, routine = _needs(recent.wearers, recent.first_changed_minutes, doses, recent.at_minutes)
    # A new fleet, or new limits, make everyone due at once. They take turns, from the highest dose down, behind those
    # whose wait has run out.
    is_new = recent.wearers["checked_hash"] != recent.wearers["limits_hash"]
    queue = np.lexsort((-doses, is_new))
    turns = max(MIN_ROUTINE_CHECKS, int(batch_size * ROUTINE_SHARE))
    rows: list[int] = np.concatenate([np.flatnonzero(urgent), queue[(routine & ~urgent)[queue]][:turns]]).tolist()
    return rows


async def _check(
    connection: Connection, recent: Recent, limits_by_row: dict[int, list[StoredLimit]], reach: int
) -> list[Change]:
    rows, limits = list(limits_by_row), list(limits_by_row.values())
    users, at_minutes = recent.users.take(rows), recent.at_minutes[rows]
    start, end = int(at_minutes.min()) - reach, int(at_minutes.max())
    loaded = (await load(connection, users, start, end)).values("mean", start, end)
    means = sliding_window_view(loaded, reach, axis=1)[np.arange(len(rows)), at_minutes - reach - start]
    known = await open_alerts(connection, users)

    changes, watched = [], []
    for slot, (windows, at_minute) in enumerate(zip(windows_of(means, limits), at_minutes.tolist(), strict=True)):
        own, open_limits = _judge(users, slot, windows, known.get(slot, []), at_minute - 1)
        changes += own
        watched += [
            Watched(slot, window_minutes(limit), limit["pm25"], (limit["hours"], limit["pm25"]) in open_limits)
            for limit in limits[slot]
        ]

    longest = [LONGEST_WAIT_MINUTES[user_id.int % len(LONGEST_WAIT_MINUTES)] for user_id in users.ids]
    waits, headrooms = leeway(means, watched, np.array(longest))
    kept = (recent.wearers["limits_hash"][rows], at_minutes - UNSETTLED_MINUTES, at_minutes + waits, headrooms)
    await connection.execute(_KEEP, users.tenant_ids, users.ids, *(column.tolist() for column in kept))
    return changes


def _judge(
    users: Subjects, slot: int, windows: Sequence[Window], alerts: Sequence[AlertRead], minute: int
) -> tuple[list[Change], set[tuple[float, float]]]:
    """Return one wearer's changes, and the hours and level of each limit whose episode is open afterwards."""
    tenant_id = users.tenant_ids[slot]
    episodes = {
        (alert.window_hours, alert.threshold): Change(tenant_id, alert)
        for alert in alerts
        if alert.kind == "limit_exceeded"
    }
    changes, still_open = [], set()
    for limit, window in {(window.hours, window.limit): window for window in windows}.items():
        episode = episodes.pop(limit, None)
        if episode and is_clear(window):
            changes.append(episode.closing(minute, pushed=True))
        elif episode:
            still_open.add(limit)
            if (window.peak or 0) > (episode.alert.peak or 0):
                changes.append(episode.then(None, peak=window.peak))
        elif window.status == "exceeded":
            still_open.add(limit)
            details = {"peak": window.peak, "threshold": window.limit, "window_hours": window.hours}
            changes.append(opening(tenant_id, users.ids[slot], "limit_exceeded", minute, **details))
    return changes + [episode.closing(minute, "limit_removed") for episode in episodes.values()], still_open
