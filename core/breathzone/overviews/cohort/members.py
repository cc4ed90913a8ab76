"""Each wearer's line in the cohort, and how much attention they need."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args
from uuid import UUID

from breathzone.accounts.limits import Status
from breathzone.alerts.repository import open_alerts
from breathzone.alerts.schemas import AlertRead
from breathzone.exposure.provenance import Flag
from breathzone.exposure.windows import Current, Exposure, Window, recent_exposures
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import IS_WORN_NOW

# The most urgent first.
Reason = Literal["high_now", "limit_exceeded", "forecast_high", "device_silent", "sensor_fault"]
REASONS: tuple[Reason, ...] = get_args(Reason)

_WORST_FIRST: tuple[Status, ...] = ("exceeded", "insufficient_data", "within")

# The devices that `wearer` has now, and when the last of them uploaded.
WORN = f"""
SELECT array_agg(device_id ORDER BY device_id) AS device_ids, max((
    SELECT last_upload_at FROM device_states WHERE tenant_id = $1 AND device_id = assignments.device_id
)) AS last_upload_at
FROM assignments WHERE tenant_id = $1 AND user_id = wearer.id
    AND {IS_WORN_NOW}
"""
_WEARERS = f"""
SELECT id, name, alert_pm25, device_ids, last_upload_at FROM unnest($2::uuid[]) AS wanted (user_id),
    LATERAL (SELECT * FROM user_settings WHERE tenant_id = $1 AND id = wanted.user_id OFFSET 0) AS wearer,
    LATERAL ({WORN}) AS worn
"""


@dataclass(slots=True)
class Member:
    """`status` is the worst of the windows', and `coverage` is the longest window's.

    `attention` gives the reasons to look at this wearer, the most urgent first. `device_ids`, `last_upload_at` and
    `alerts` are as they stand now.
    """

    id: UUID
    name: str
    attention: list[Reason]
    current: Current | None
    status: Status
    coverage: float
    windows: list[Window]
    device_ids: list[UUID]
    last_upload_at: datetime | None
    flags: list[Flag]
    alerts: list[AlertRead]


async def members_of(connection: Connection, tenant_id: UUID, user_ids: Sequence[UUID], at_minute: int) -> list[Member]:
    """Leave out users who are gone. A value from before the windows is not looked for."""
    users = Subjects.of("user", tenant_id, user_ids)
    rows = {row[0]: row for row in await connection.fetch(_WEARERS, tenant_id, user_ids)}
    exposures = await recent_exposures(connection, users, at_minute)
    alerts = await open_alerts(connection, users)
    return [
        _member(exposures[slot], alerts.get(slot, []), *rows[user_id])
        for slot, user_id in enumerate(user_ids)
        if user_id in rows and slot in exposures
    ]


def rank(member: Member) -> tuple[list[bool], bool, float, str]:
    """Order by reasons, then by how near the nearest limit is. With no device and no reason, a wearer comes last."""
    nearness = max((window.mean or 0) / window.limit for window in member.windows)
    return [reason not in member.attention for reason in REASONS], not member.device_ids, -nearness, member.name.lower()


def _member(
    exposure: Exposure,
    alerts: list[AlertRead],
    user_id: UUID,
    name: str,
    alert_pm25: float,
    device_ids: list[UUID] | None,
    last_upload_at: datetime | None,
) -> Member:
    current, windows = exposure.current, exposure.windows
    level = current.pm25 if current and not current.stale else None
    status = min((window.status for window in windows), key=_WORST_FIRST.index)
    seen: dict[Reason, bool] = {
        "high_now": level is not None and level > alert_pm25,
        "limit_exceeded": status == "exceeded",
        "device_silent": level is None and bool(device_ids),
        "sensor_fault": any(flag.code in ("stuck", "saturated") for flag in exposure.flags),
    }
    opened = {alert.kind for alert in alerts}
    return Member(
        user_id,
        name,
        [reason for reason in REASONS if seen.get(reason) or reason in opened],
        current,
        status,
        max(windows, key=lambda window: window.hours).coverage,
        windows,
        device_ids or [],
        last_upload_at,
        exposure.flags,
        alerts,
    )
