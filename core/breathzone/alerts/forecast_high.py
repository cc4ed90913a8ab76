"""Warn of high air that is forecast and not yet measured."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from breathzone.accounts.users.locking import lock_users
from breathzone.alerts.changes import Change, opening
from breathzone.alerts.delivery.outbox import save
from breathzone.alerts.repository import stored_episodes
from breathzone.alerts.states import AlertStates, load_states
from breathzone.forecasts.chances import WARNING_CHANCE
from breathzone.forecasts.outlooks import ForecastInputs, Outlooks, high_chances
from breathzone.forecasts.shape import HIGH_WITHIN_MINUTES, MIN_CONSECUTIVE_MINUTES
from breathzone.kit.arrays import Doubles, Floats, Mask
from breathzone.kit.times import floor_minute, time_of
from breathzone.store.database import Connection, Database
from breathzone.store.subjects import Subjects

# A warning speaks of this long ahead, and none is given this soon after any high episode.
WARNING_MINUTES = HIGH_WITHIN_MINUTES
# The model closes gaps up, so a new level after a long gap would look like a rise. Its last steps lie within this.
RECENT_MINUTES = 15
# A warning's end is moved on in steps of this. Past its end, an upload has this long to clear it before it expires.
STEP_MINUTES = 5

# Takes the present minute.
EXPIRED = f"""
SELECT tenant_id, user_id FROM alerts WHERE closed_at IS NULL AND first_minute(expires_at) + {STEP_MINUTES} <= $1
"""


class Decisions(NamedTuple):
    opens: Mask
    renews: Mask
    clears: Mask


def decide(states: AlertStates, chances: Doubles, recent: Floats, minute: int) -> Decisions:
    """`chances` are NaN without a forecast, and `recent` are minute means that end with the last one measured.

    Air that is high already is left to the rule on measured minutes.
    """
    warns, is_open = chances >= WARNING_CHANCE, states.warned_until_minutes > 0
    is_low = recent[:, -1] <= states.thresholds
    is_followed = np.isfinite(recent).sum(axis=1) >= MIN_CONSECUTIVE_MINUTES
    return Decisions(
        warns & is_low & is_followed & (minute - states.quiet_since_minutes >= WARNING_MINUTES),
        is_open & warns & (states.warned_until_minutes + STEP_MINUTES <= minute + WARNING_MINUTES),
        is_open & is_low & (chances < WARNING_CHANCE) & (states.warned_until_minutes <= minute),
    )


async def watch_forecasts(
    database: Database, users: Subjects, states: AlertStates, inputs: ForecastInputs, outlooks: Sequence[Outlooks]
) -> bool:
    """`states` are from the fold, and only pick whom to lock. Return whether there are messages to send."""
    newest = [own.moments[-1] for own in outlooks]
    recent, minute = inputs.means[-1, :, -RECENT_MINUTES:], inputs.at_minutes[0]
    decisions = decide(states, high_chances(newest, states.thresholds), recent, minute)
    if not (slots := np.flatnonzero(np.any(decisions, axis=0)).tolist()):
        return False
    users = users.take(slots)
    async with database.across_tenants() as connection, connection.transaction():
        await lock_users(connection, users)
        states = await load_states(connection, users, minute - WARNING_MINUTES)
        chances = high_chances([newest[slot] for slot in slots], states.thresholds)
        opens, renews, clears = decide(states, chances, recent[slots], minute)
        expires_at, changes = time_of(minute + WARNING_MINUTES), []
        for slot in np.flatnonzero(opens).tolist():
            details = {"chance": round(float(chances[slot]), 2), "threshold": float(states.thresholds[slot])}
            tenant_id, user_id = users.tenant_ids[slot], users.ids[slot]
            changes.append(opening(tenant_id, user_id, "forecast_high", minute, expires_at=expires_at, **details))
        for slot, warning in (await _open_warnings(connection, users)).items():
            if renews[slot]:
                changes.append(warning.then(None, expires_at=expires_at))
            elif clears[slot]:
                changes.append(warning.closing(minute, "cleared"))
        return await save(connection, changes, minute)


async def expiry_changes(connection: Connection, users: Subjects, minute: int) -> list[Change]:
    """End the warnings that no forecast has renewed or cleared, as when the sensor or the model service stops."""
    return [
        warning.closing(floor_minute(expires_at), "expired")
        for warning in (await _open_warnings(connection, users)).values()
        if (expires_at := warning.alert.expires_at) and floor_minute(expires_at) + STEP_MINUTES <= minute
    ]


async def _open_warnings(connection: Connection, users: Subjects) -> dict[int, Change]:
    stored = await stored_episodes(connection, users)
    return {slot: known for slot, own in stored.items() for known in own if known.alert.kind == "forecast_high"}
