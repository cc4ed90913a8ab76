"""Each wearer's line in the cohort, measured from their minutes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from breathzone.accounts.limits import Status
from breathzone.alerts.repository import open_alerts
from breathzone.alerts.schemas import AlertRead
from breathzone.alerts.standing import is_over_limit
from breathzone.exposure.periods.standing import PeriodStanding, standings
from breathzone.exposure.provenance import DOUBTING_FLAGS, Flag
from breathzone.exposure.windows import STALE_AFTER_MINUTES, Current, Window, recent_exposures
from breathzone.intake.devices.health import clock_flags
from breathzone.kit.times import DAY_MINUTES, floor_minute
from breathzone.overviews.cohort.attention import Rank, Reason, reasons_among, sign_of_alert
from breathzone.record.readings.upload_faults import faults_of
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import IS_WORN_NOW

_WORST_FIRST: tuple[Status, ...] = ("exceeded", "within", "insufficient_data")

_WEARERS = f"""
SELECT wanted.id, name, external_id, timezone, alert_pm25, own_alert_pm25, last_upload_at,
    coalesce(device_ids, '{{}}') AS device_ids, device_names
FROM unnest($2::uuid[]) AS wanted (id),
    LATERAL (SELECT * FROM user_settings WHERE tenant_id = $1 AND id = wanted.id OFFSET 0) AS wearer,
    LATERAL (SELECT external_id FROM users WHERE tenant_id = $1 AND id = wanted.id OFFSET 0) AS known,
    LATERAL (
        SELECT array_agg(device_id ORDER BY device_id) AS device_ids,
            array_agg((SELECT name FROM devices WHERE tenant_id = $1 AND id = device_id) ORDER BY device_id)
                AS device_names,
            max((SELECT last_upload_at FROM device_states WHERE tenant_id = $1 AND device_id = assignments.device_id))
                AS last_upload_at
        FROM assignments WHERE tenant_id = $1 AND user_id = wanted.id AND {IS_WORN_NOW}
    ) AS worn
"""


@dataclass(slots=True)
class WornDevice:
    id: UUID
    name: str


@dataclass(slots=True)
class Member:
    """`status` is the worst of the windows that have a verdict, and `coverage` is the longest window's.

    `attention` gives the reasons to look at this wearer, the most urgent first. `period` is the shift or deployment
    that they are in. The devices, `last_upload_at` and `alerts` are as they stand now.
    """

    id: UUID
    name: str
    external_id: str | None
    timezone: str
    alert_pm25: float
    own_alert_pm25: float | None
    attention: list[Reason]
    current: Current | None
    status: Status
    coverage: float
    windows: list[Window]
    period: PeriodStanding | None
    device_ids: list[UUID]
    devices: list[WornDevice]
    last_upload_at: datetime | None
    flags: list[Flag]
    alerts: list[AlertRead]


async def members_of(connection: Connection, tenant_id: UUID, user_ids: Sequence[UUID], at_minute: int) -> list[Member]:
    """Leave out users who are gone. A value from before the windows is not looked for."""
    users = Subjects.of("user", tenant_id, user_ids)
    rows = {row["id"]: dict(row) for row in await connection.fetch(_WEARERS, tenant_id, user_ids)}
    exposures = await recent_exposures(connection, users, at_minute)
    periods, alerts = await standings(connection, users, at_minute), await open_alerts(connection, users)
    device_ids = [device_id for row in rows.values() for device_id in row["device_ids"]]
    faults = await faults_of(connection, tenant_id, device_ids, at_minute - DAY_MINUTES, at_minute + 1)
    members = []
    for slot, user_id in enumerate(user_ids):
        if (row := rows.get(user_id)) is None or (exposure := exposures.get(slot)) is None:
            continue
        # A reset clock's readings are in no minute, so only its device can tell of it.
        of_clocks = [flag for each in row["device_ids"] for flag in clock_flags(each, faults[each], [])]
        member = Member(
            devices=list(map(WornDevice, row["device_ids"], row.pop("device_names") or [])),
            attention=[],
            current=exposure.current,
            status=min((window.status for window in exposure.windows), key=_WORST_FIRST.index),
            coverage=max(exposure.windows, key=lambda window: window.hours).coverage,
            windows=exposure.windows,
            period=periods.get(slot),
            flags=exposure.flags + [flag for flag in of_clocks if flag.code == "clock_reset"],
            alerts=alerts.get(slot, []),
            **row,
        )
        member.attention = reasons_among(_signs(member, at_minute))
        members.append(member)
    return members


def rank_of(member: Member) -> Rank:
    nearness = max((window.mean or 0) / window.limit for window in member.windows)
    pm25 = member.current.pm25 if member.current else 0
    return Rank(member.id, member.name, member.attention, pm25, nearness, bool(member.devices), bool(member.period))


def _signs(member: Member, at_minute: int) -> Iterator[str]:
    yield from (sign_of_alert(alert.kind, alert.peak, member.alert_pm25) for alert in member.alerts)
    current, period = member.current, member.period
    if current and not current.stale:
        if current.pm25 > member.alert_pm25:
            yield "high_now"
        elif member.own_alert_pm25 and current.pm25 > member.own_alert_pm25:
            yield "above_own_level"
    elif period and at_minute - floor_minute(period.start) > STALE_AFTER_MINUTES:
        yield "device_silent"
    is_over = any(is_over_limit(window, current, member.alerts, at_minute) for window in member.windows)
    if is_over or (period and period.status == "exceeded"):
        yield "limit_exceeded"
    if any(flag.code in DOUBTING_FLAGS for flag in member.flags):
        yield "sensor_fault"
