"""Reconcile what a wearer's windows say with their open episodes, for every screen alike. No I/O."""

from collections.abc import Sequence

from breathzone.alerts.schemas import AlertRead
from breathzone.exposure.windows import STALE_AFTER_MINUTES, Current, Window
from breathzone.kit.times import now_minute


def is_episode_of(window: Window, alert: AlertRead) -> bool:
    return (alert.kind, alert.window_hours, alert.threshold) == ("limit_exceeded", window.hours, window.limit)


def is_over_limit(window: Window, current: Current | None, open_alerts: Sequence[AlertRead], at_minute: int) -> bool:
    """After switch-off, a window turns `exceeded` if enough clean minutes roll out of it. Nobody breathed more.

    Open episodes say nothing of the past, so there the window's status stands.
    """
    if window.status != "exceeded":
        return False
    is_measuring = current is not None and not current.stale
    is_past = now_minute() - at_minute > STALE_AFTER_MINUTES
    has_episode = any(is_episode_of(window, alert) for alert in open_alerts)
    return is_measuring or is_past or has_episode or window.lower_bound > window.limit
