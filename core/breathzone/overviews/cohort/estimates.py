"""Place every wearer without reading their minutes, by their open alerts and the last check of their limits."""

from typing import NamedTuple
from uuid import UUID

from breathzone.exposure.periods.standing import covering
from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES
from breathzone.overviews.cohort.attention import Rank, reasons_among, sign_of_alert
from breathzone.store.database import Connection
from breathzone.store.tables.devices import IS_WORN_NOW

# No limit's window is longer.
_REACH = "interval '7 days'"

_WEARERS = f"""
SELECT id, name, alert_pm25, has_device, is_fresh, shift_start,
    CASE WHEN checked_minute > $4::int - {DAY_MINUTES} THEN nearness END,
    has_fault AND checked_minute > $4 - {DAY_MINUTES},
    has_recent_data AND (nearness IS NULL OR limits_hash <> jsonb_hash(limits))
FROM (
    SELECT id FROM users WHERE tenant_id = $1
        AND ($2 = '' OR strpos(lower(name), lower($2)) > 0 OR strpos(lower(external_id), lower($2)) > 0)
        AND ($3::uuid IS NULL OR (SELECT true FROM memberships WHERE tenant_id = $1 AND group_id = $3 AND user_id = id))
    OFFSET 0
) AS wanted CROSS JOIN LATERAL (
    SELECT name, alert_pm25, limits FROM user_settings WHERE tenant_id = $1 AND id = wanted.id OFFSET 0
) AS wearer CROSS JOIN LATERAL (
    SELECT bool_or({IS_WORN_NOW}) AS has_device,
        bool_or({IS_WORN_NOW} AND last_upload_at > now() - interval '{STALE_AFTER_MINUTES} minutes') AS is_fresh,
        bool_or(last_upload_at > now() - {_REACH}) AS has_recent_data
    FROM assignments, LATERAL (
        SELECT last_upload_at FROM device_states WHERE tenant_id = $1 AND device_id = assignments.device_id OFFSET 0
    ) AS state
    WHERE tenant_id = $1 AND user_id = wanted.id AND ("end" > now() - {_REACH}) IS NOT FALSE
) AS worn LEFT JOIN LATERAL (
    SELECT * FROM limit_checks WHERE tenant_id = $1 AND user_id = wanted.id OFFSET 0
) AS checked ON true LEFT JOIN LATERAL (
    SELECT start_minute AS shift_start FROM ({covering("$1", "wanted.id", "$4")}) AS period
) AS shift ON true
"""
_WITH_RESET_CLOCKS = f"""
SELECT user_id FROM assignments WHERE tenant_id = $1 AND {IS_WORN_NOW} AND device_id IN (
    SELECT device_id FROM upload_faults
    WHERE tenant_id = $1 AND code = 'clock_reset' AND hour_minute > $2::int - {DAY_MINUTES + HOUR_MINUTES}
)
"""
_OPEN_ALERTS = "SELECT user_id, kind, peak FROM alerts WHERE tenant_id = $1 AND closed_at IS NULL"


class Estimates(NamedTuple):
    """`unchecked` are those with recent readings whose limits have not been checked since something changed."""

    ranks: list[Rank]
    unchecked: list[UUID]


async def estimate(
    connection: Connection, tenant_id: UUID, search: str | None, group_id: UUID | None, at_minute: int
) -> Estimates:
    alerts: dict[UUID, list[tuple[str, float | None]]] = {}
    for user_id, kind, peak in await connection.fetch(_OPEN_ALERTS, tenant_id):
        alerts.setdefault(user_id, []).append((kind, peak))
    with_reset_clocks = {user_id for (user_id,) in await connection.fetch(_WITH_RESET_CLOCKS, tenant_id, at_minute)}
    found = Estimates([], [])
    for row in await connection.fetch(_WEARERS, tenant_id, search or "", group_id, at_minute):
        user_id, name, alert_pm25, has_device, is_fresh, shift_start, nearness, has_fault, is_unchecked = row
        own, is_on_shift = alerts.get(user_id, []), shift_start is not None
        signs = [sign_of_alert(kind, peak, alert_pm25) for kind, peak in own]
        if is_on_shift and not is_fresh and at_minute - shift_start > STALE_AFTER_MINUTES:
            signs.append("device_silent")
        if has_fault or user_id in with_reset_clocks:
            signs.append("sensor_fault")
        reasons, pm25 = reasons_among(signs) if signs else [], max([0, *(peak or 0 for _, peak in own)])
        found.ranks.append(Rank(user_id, name, reasons, pm25, nearness or 0, bool(has_device), is_on_shift))
        if is_unchecked:
            found.unchecked.append(user_id)
    return found
