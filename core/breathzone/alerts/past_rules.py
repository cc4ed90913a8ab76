"""Keep the alert level and the limits that judged a wearer's readings, so that new ones do not rewrite the past."""

from breathzone.forecasts.outlooks import AHEAD_MINUTES
from breathzone.kit.times import now_minute
from breathzone.record.minutes.filling import MAX_HOLD_MINUTES
from breathzone.record.minutes.loading import last_observed, load_as_of
from breathzone.record.minutes.timelines import last_valued
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

USERS_AT_ONCE = 2000

# Of several changes with no reading between them, the first knows what judged the readings before it.
_KEEP = f"""
INSERT INTO past_rules (tenant_id, user_id, end_minute, replaced_minute, episode_pm25, limits)
SELECT batch.tenant_id, batch.id, ($3::int[])[place], $4, episode_pm25, limits FROM {BATCH}, LATERAL (
    SELECT episode_pm25, limits FROM user_settings WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0
) AS wearer
WHERE NOT EXISTS (
    SELECT FROM past_rules WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND end_minute > ($3::int[])[place]
)
ON CONFLICT DO NOTHING
"""


async def keep_past_rules(connection: Connection, users: Subjects) -> None:
    """Call before these users' alert level or limits change. The new ones judge the readings after their last."""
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
