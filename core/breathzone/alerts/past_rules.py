"""Keep the alert level and the limits that judged a wearer's readings, so that new ones do not rewrite the past."""

from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.forecasts.outlooks import AHEAD_MINUTES
from breathzone.kit.times import now_minute
from breathzone.record.minutes.filling import MAX_HOLD_MINUTES
from breathzone.record.minutes.loading import last_observed, load_as_of
from breathzone.record.minutes.timelines import last_valued
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.devices import IS_WORN_NOW

USERS_AT_ONCE = 2000

# How far a wearer's clock is behind. A long lag that is not steady is a badge that was docked late, and does not count.
_MINUTES_BEHIND = f"""
SELECT greatest(ceil(max(lag_ms) / {MINUTE_MS}.0)::int, 0) FROM assignments, LATERAL (
    SELECT lag_ms, last_upload_at FROM device_states
    WHERE tenant_id = batch.tenant_id AND device_id = assignments.device_id OFFSET 0
) AS state
WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND {IS_WORN_NOW} AND (
    lag_ms <= {STALE_AFTER_MINUTES * MINUTE_MS} OR EXISTS (
        SELECT FROM upload_faults WHERE tenant_id = batch.tenant_id AND device_id = assignments.device_id
            AND code = 'clock_behind' AND last_at >= last_upload_at OFFSET 0
    )
)
"""
# Of several changes in one minute, the first knows what judged the readings before it.
_KEEP = f"""
INSERT INTO past_rules (tenant_id, user_id, end_minute, replaced_minute, episode_pm25, limits)
SELECT batch.tenant_id, batch.id, ending, $4, episode_pm25, limits FROM {BATCH}, LATERAL (
    SELECT episode_pm25, limits, greatest(($3::int[])[place], $4::int - ({_MINUTES_BEHIND})) AS ending
    FROM user_settings WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0
) AS wearer
WHERE NOT EXISTS (
    SELECT FROM past_rules WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND end_minute > ending
)
ON CONFLICT DO NOTHING
"""


async def keep_past_rules(connection: Connection, users: Subjects) -> None:
    """Call before these users' alert level or limits change.

    The old ones judge all until now, by the wearer's clock. A user with no readings has no past to keep.
    """
    minute = now_minute()
    for start in range(0, len(users), USERS_AT_ONCE):
        some = users.take(range(start, min(start + USERS_AT_ONCE, len(users))))
        ends = await _ends_of_readings(connection, some, minute)
        some = some.take(ends)
        await connection.execute(_KEEP, some.tenant_ids, some.ids, list(ends.values()), minute)


async def _ends_of_readings(connection: Connection, users: Subjects, minute: int) -> dict[int, int]:
    """Return, by slot, a minute after the last that a reading stands for. A user with no readings is left out."""
    start, end = minute - MAX_HOLD_MINUTES, minute + 1 + AHEAD_MINUTES
    lasts = last_valued((await load_as_of(connection, users, start, end)).values("mean", start, end)).tolist()
    return {
        slot: start + lasts[slot] + 1 if lasts[slot] >= 0 else min(observed + MAX_HOLD_MINUTES, start)
        for slot, observed in (await last_observed(connection, users)).items()
    }
