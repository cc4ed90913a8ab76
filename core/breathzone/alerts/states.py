"""What is needed to tell, for a whole batch of wearers at once, whose alerts may have changed."""

from dataclasses import dataclass, fields

import numpy as np

from breathzone.alerts.repository import alerts_since
from breathzone.kit.arrays import Doubles, Ints, Mask
from breathzone.kit.times import END_MINUTE, time_of
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

# One row with an array for each field, because decoding a row for each wearer would cost more than the rules do.
_STATES = f"""
SELECT array_agg(coalesce(episode_pm25, 'infinity')),
    array_agg(coalesce(settled_minute, 0)),
    array_agg(CASE WHEN checked.limits_hash = jsonb_hash(limits) THEN due_minute ELSE 0 END),
    array_agg(coalesce(headroom, 0)),
    array_agg(coalesce(high_since, 0)), array_agg(coalesce(high_level, 0)), array_agg(coalesce(high_peak, 0)),
    array_agg(coalesce(warned_until, 0)), array_agg(coalesce(quiet_since, 0)), array_agg(is_silent IS TRUE)
FROM {BATCH} LEFT JOIN LATERAL (
    SELECT episode_pm25, limits FROM user_settings WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0
) AS wearer ON true LEFT JOIN LATERAL (
    SELECT * FROM limit_checks WHERE tenant_id = batch.tenant_id AND user_id = batch.id OFFSET 0
) AS checked ON true, LATERAL (
    SELECT max(first_minute(coalesce(closed_at, opened_at))) FILTER (WHERE kind = 'high_now') AS high_since,
        max(level) FILTER (WHERE kind = 'high_now' AND closed_at IS NULL) AS high_level,
        max(peak) FILTER (WHERE kind = 'high_now' AND closed_at IS NULL AND threshold = episode_pm25) AS high_peak,
        max(first_minute(expires_at)) FILTER (WHERE closed_at IS NULL) AS warned_until,
        max(coalesce(first_minute(closed_at), {END_MINUTE})) FILTER (WHERE kind IN ('high_now', 'forecast_high'))
            AS quiet_since,
        bool_or(kind = 'device_silent' AND closed_at IS NULL) AS is_silent
    FROM ({alerts_since("batch.tenant_id", "batch.id", "$3")}) AS alert
) AS episodes
"""


@dataclass(frozen=True)
class AlertStates:
    """Arrays by slot, in which 0 means none. A wearer who no longer exists has a threshold that nothing reaches."""

    thresholds: Doubles
    # From the wearer's `LimitCheck`.
    settled_minutes: Ints
    due_minutes: Ints
    headrooms: Doubles
    # Where the open `high_now` began, or else where the last one ended; and the open one's level and peak. One that
    # is stored with another level has no peak here, so that it is reviewed.
    high_since_minutes: Ints
    high_levels: Ints
    high_peaks: Doubles
    # When the open `forecast_high` expires, and when the last episode of either kind ended (never, if one is open).
    warned_until_minutes: Ints
    quiet_since_minutes: Ints
    is_silent: Mask

    def take(self, slots: Ints) -> "AlertStates":
        return AlertStates(*(getattr(self, field.name)[slots] for field in fields(self)))


async def load_states(connection: Connection, users: Subjects, since_minute: int) -> AlertStates:
    """Leave out the episodes that closed before `since_minute`."""
    [columns] = await connection.fetch(_STATES, users.tenant_ids, users.ids, time_of(since_minute))
    return AlertStates(*map(np.array, columns))
