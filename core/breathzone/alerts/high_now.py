"""Bring `high_now` episodes into line with the last two hours of minutes."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from breathzone.alerts.changes import Change, opening
from breathzone.alerts.levels import FORECAST_MINUTES, high_spells, true_starts
from breathzone.alerts.recent import LIVE_MINUTES, RECORDED_MINUTES, Recent
from breathzone.alerts.repository import open_alerts
from breathzone.kit.times import END_MINUTE, floor_minute, time_of
from breathzone.store.database import Connection


class _Spell(NamedTuple):
    opened_minute: int
    closed_minute: int
    level: int
    peak: float


async def high_now_changes(connection: Connection, recent: Recent) -> list[Change]:
    spells = _news(recent)
    users = recent.users.take(spells)
    known = await open_alerts(connection, users)
    changes = []
    for slot, (row, own) in enumerate(spells.items()):
        tenant_id, threshold = users.tenant_ids[slot], float(recent.wearers["threshold"][row])
        alerts = [alert for alert in known.get(slot, []) if alert.kind in ("high_now", "forecast_high")]
        if alerts:
            changes += _continued(Change(tenant_id, alerts[0]), own.pop(0), threshold)
        for spell in own:
            details = {"level": spell.level, "peak": spell.peak, "threshold": threshold}
            opened = opening(tenant_id, users.ids[slot], "high_now", spell.opened_minute, **details)
            changes += _begun(opened, spell, recent.now_minute)
    return changes


def _news(recent: Recent) -> dict[int, list[_Spell]]:
    """Return, by row, the episodes that differ from what is stored. An open one is its row's first."""
    last, start = recent.last_high, recent.start_minute
    is_open = last["closed"] == END_MINUTE
    since = np.where(is_open, last["opened"], last["closed"]).astype(np.int64) - start
    thresholds, backfilled = recent.wearers["threshold"], is_open & (recent.first_changed_minutes < last["opened"])
    since[backfilled] = true_starts(recent.means[backfilled], thresholds[backfilled], since[backfilled])
    news = defaultdict(list)
    for turn, spells in enumerate(high_spells(recent.means, thresholds, is_open, since)):
        stored, continues = last[spells.rows], is_open[spells.rows] & (turn == 0)
        closed = np.minimum(start + spells.closed, END_MINUTE)
        levels = np.maximum(spells.levels, stored["level"] * continues)
        # While the whole episode is in view its peak may fall too, as a minute that was still open fills.
        keeps_peak = continues & ((spells.opened < 0) | np.isnan(spells.peaks))
        peaks = np.fmax(spells.peaks, stored["peak"] * keeps_peak)
        differs = (closed < END_MINUTE) | (levels != stored["level"]) | (peaks != stored["peak"])
        differs |= start + spells.opened != stored["opened"]
        wanted = np.where(continues, differs, closed >= recent.now_minute - RECORDED_MINUTES)
        columns = (spells.rows, start + spells.opened, closed, levels, peaks)
        for row, *fields in zip(*(column[wanted].tolist() for column in columns), strict=True):
            news[row].append(_Spell(*fields))
    return news


def _continued(known: Change, spell: _Spell, threshold: float) -> list[Change]:
    came_true = known.alert.kind == "forecast_high"
    change = known.then(None, opened_at=time_of(spell.opened_minute), level=spell.level, peak=spell.peak)
    if came_true:
        change = change.then(None, kind="high_now", threshold=threshold)
    if spell.closed_minute < END_MINUTE:
        return [change.closing(spell.closed_minute, pushed=True)]
    is_worse = spell.level > known.alert.level
    if is_worse or came_true:
        was_warned = spell.opened_minute - floor_minute(known.alert.opened_at) <= FORECAST_MINUTES
        return [change.then("alert.escalated", pushed=is_worse or not was_warned)]
    return [change]


def _begun(opened: Change, spell: _Spell, now_minute: int) -> list[Change]:
    """A phone is never told of an episode that is over already, and nobody is if it has been over for long."""
    if spell.closed_minute == END_MINUTE:
        return [opened]
    closed = opened.closing(spell.closed_minute)
    if spell.closed_minute < now_minute - LIVE_MINUTES:
        return [closed.then(None)]
    return [opened.then("alert.opened"), closed]
