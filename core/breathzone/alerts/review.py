"""Read wearers' minutes afresh, and bring their record of episodes into line with them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from breathzone.accounts.limits import StoredLimit
from breathzone.alerts.changes import Change
from breathzone.alerts.delivery.outbox import save
from breathzone.alerts.episodes import CONFIRMED_WITHIN_MINUTES, RECORD_MINUTES
from breathzone.alerts.judging import Minutes, judge
from breathzone.alerts.limit_checks import Checked, keep_checks
from breathzone.alerts.reconciling import Record
from breathzone.alerts.repository import stored_episodes
from breathzone.alerts.rules import Rule, Settings, before_any_change, rules_of
from breathzone.forecasts.outlooks import AHEAD_MINUTES
from breathzone.kit.arrays import Ints
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES
from breathzone.record.minutes.loading import load_as_of
from breathzone.record.minutes.timelines import Timelines
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.devices import IS_WORN_NOW

MINUTES_AT_ONCE = 500_000
# Wearers are loaded together when their reviews go back about as far.
_ALIKE_MINUTES = 6 * HOUR_MINUTES

_WEARERS = f"""
SELECT place - 1, episode_pm25, limits, jsonb_hash(limits),
    (SELECT settled_minute FROM limit_checks WHERE tenant_id = batch.tenant_id AND user_id = batch.id),
    (SELECT true FROM assignments WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND {IS_WORN_NOW} LIMIT 1),
    (
        SELECT jsonb_agg(jsonb_build_array(episode_pm25, limits, end_minute, replaced_minute) ORDER BY end_minute)
        FROM past_rules WHERE tenant_id = batch.tenant_id AND user_id = batch.id
    )
FROM {BATCH}, LATERAL (
    SELECT episode_pm25, limits FROM user_settings WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0
) AS wearer
"""


class _Wearer(NamedTuple):
    """`reach` is how many minutes the first that is judged rests on."""

    record: Record
    limits: list[StoredLimit]
    limits_hash: int
    reach: int


async def review(
    connection: Connection,
    users: Subjects,
    first_changed_minutes: Sequence[int],
    now_minute: int,
    *,
    is_corrected: bool = False,
) -> bool:
    """Judge all that has changed since these locked users' last review. Return whether there are messages to send."""
    if not users:
        return False
    wearers = []
    rows = await connection.fetch(_WEARERS, users.tenant_ids, users.ids)
    for slot, episode_pm25, limits, limits_hash, settled, has_device, past in rows:
        rules = rules_of([*(Settings(*each) for each in past or ()), Settings(episode_pm25, limits)])
        first_minute = min(first_changed_minutes[slot], settled or now_minute)
        since = _in_range(first_minute - CONFIRMED_WITHIN_MINUTES, rules, now_minute)
        record = Record(users.tenant_ids[slot], users.ids[slot], rules, bool(has_device), is_corrected, since)
        reach = max(DAY_MINUTES, *[rule.window_minutes for rule in rules])
        wearers.append(_Wearer(record, limits, limits_hash, reach))

    changes: list[Change] = []
    for is_last_look in (False, True):
        groups, wearers = list(_groups(wearers, now_minute)), []
        for group in groups:
            own, again = await _review_group(connection, group, now_minute, is_last_look)
            changes += own
            wearers += again
    return await save(connection, changes, now_minute)


def _in_range(minute: int, rules: Sequence[Rule], now_minute: int) -> int:
    """Go back at most a day more than the record does, so that an episode which reaches into it has its true start."""
    return max(before_any_change(minute, rules), now_minute - RECORD_MINUTES - DAY_MINUTES)


def _groups(wearers: Sequence[_Wearer], now_minute: int) -> Iterator[list[_Wearer]]:
    by_length = defaultdict(list)
    for wearer in wearers:
        by_length[(now_minute - wearer.record.since_minute + wearer.reach) // _ALIKE_MINUTES + 1].append(wearer)
    for length, alike in by_length.items():
        size = MINUTES_AT_ONCE // (length * _ALIKE_MINUTES)
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


async def _review_group(
    connection: Connection, wearers: Sequence[_Wearer], now_minute: int, is_last_look: bool
) -> tuple[list[Change], list[_Wearer]]:
    """Return the changes, and the wearers who must be judged from further back."""
    records = [wearer.record for wearer in wearers]
    users = Subjects("user", [record.tenant_id for record in records], [record.user_id for record in records])
    since_minutes = [record.since_minute for record in records]
    start, end = min(since_minutes) - max(wearer.reach for wearer in wearers), now_minute + 1 + AHEAD_MINUTES
    timelines = await load_as_of(connection, users, start, end)
    stored = await stored_episodes(connection, users, since_minutes)
    for slot, record in enumerate(records):
        record.stored = stored.get(slot, [])
    minutes = Minutes(timelines.values("mean", start, end), start, now_minute, _presents(timelines, now_minute))

    changes, again, checked = [], [], []
    for slot, (wearer, judgement) in enumerate(zip(wearers, judge(records, minutes), strict=True)):
        if judgement.again_from is not None and not is_last_look:
            wearer.record.since_minute = _in_range(judgement.again_from, wearer.record.rules, now_minute)
            again.append(wearer)
            continue
        changes += judgement.changes
        exceeded = {(rule.window_hours, rule.threshold) for rule in judgement.open_rules}
        checked.append(Checked(slot, wearer.limits, wearer.limits_hash, exceeded, since_minutes[slot]))
    await keep_checks(connection, users, checked, timelines, minutes)
    return changes, again


def _presents(timelines: Timelines, now_minute: int) -> Ints:
    is_observed = timelines.marks_between(now_minute, timelines.end_minute) != 0
    ahead = np.zeros(timelines.subject_count, np.int64)
    np.maximum.at(ahead, timelines.owners, (is_observed * np.arange(is_observed.shape[1])).max(axis=1))
    return now_minute + ahead
