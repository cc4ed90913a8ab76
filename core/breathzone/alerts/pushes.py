"""What a wearer's phone is told of the changes to their episodes. No I/O."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from pydantic_core import to_json

from breathzone.alerts.changes import Change
from breathzone.alerts.schemas import AlertRead
from breathzone.alerts.wording import summing_up, title_and_body
from breathzone.kit.times import DAY_MINUTES, HOUR_MINUTES, floor_minute

# An episode that began longer ago than this when it is first told of came with a late upload.
LIVE_MINUTES = 30
SUMMARY_EVENT = "alert.summary"


class Phone(NamedTuple):
    own_pm25: float | None
    is_blinded: bool
    subscription_ids: Sequence[UUID]

    def may_hear_of(self, alert: AlertRead, now_minute: int) -> bool:
        if alert.kind == "device_silent":
            return True
        if self.is_blinded or (alert.closed_at and floor_minute(alert.closed_at) < now_minute - DAY_MINUTES):
            return False
        if alert.kind == "high_now":
            return (alert.peak or 0) > (self.own_pm25 or 0) or alert.outcome == "withdrawn"
        return alert.kind == "limit_exceeded" or (self.own_pm25 or 0) <= (alert.threshold or 0)


class News(NamedTuple):
    """`told` are the changes with their new `told_level`. Each of `pushed` is a message, and all of `late` are one."""

    told: list[Change]
    pushed: list[Change]
    late: list[Change]


def news_for(phone: Phone, changes: Sequence[Change], now_minute: int) -> News:
    """Take the last change to each of one wearer's episodes."""
    heard = [change for change in changes if phone.may_hear_of(change.alert, now_minute)]
    endings = [change for change in heard if _is_awaited_ending(change, now_minute)]
    warnings = [change for change in heard if _is_warning(change)]
    told = [replace(change, told_level=change.alert.level) for change in warnings]
    is_late = any(change.alert.late or _began_long_ago(change, now_minute) for change in warnings)
    late = [change for change in warnings if is_late and change.alert.kind in ("high_now", "limit_exceeded")]
    # One of each kind, and a warning rather than an all-clear.
    by_kind = {change.alert.kind: change for change in endings + warnings}
    return News(told, [change for change in by_kind.values() if change not in late], late)


def payload_of(alerts: Sequence[AlertRead], phone: Phone, *, is_summary: bool = False) -> tuple[AlertRead, str]:
    """Return the most pressing of these episodes, and the message. A later one with the same tag replaces it."""
    alerts = sorted(alerts, key=lambda alert: (alert.closed_at is not None, alert.kind, -alert.opened_at.timestamp()))
    title, body = summing_up(alerts, phone.own_pm25) if is_summary else title_and_body(alerts[0], phone.own_pm25)
    return alerts[0], to_json({"title": title, "body": body, "tag": alerts[0].id, "alert": alerts[0]}).decode()


def _is_warning(change: Change) -> bool:
    alert = change.alert
    return alert.level > change.told_level and (not alert.closed_at or (alert.late and alert.outcome != "withdrawn"))


def _began_long_ago(change: Change, now_minute: int) -> bool:
    return change.event == "alert.opened" and now_minute - floor_minute(change.alert.opened_at) > LIVE_MINUTES


def _is_awaited_ending(change: Change, now_minute: int) -> bool:
    alert = change.alert
    if change.event != "alert.closed" or not change.told_level or alert.kind == "device_silent":
        return False
    is_recent = alert.closed_at is not None and now_minute - floor_minute(alert.closed_at) <= HOUR_MINUTES
    return alert.outcome == "withdrawn" or (alert.outcome == "cleared" and is_recent)
