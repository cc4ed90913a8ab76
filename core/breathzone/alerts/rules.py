"""The alert level and the limits of a wearer, each with the minutes that it judges. No I/O."""

from collections.abc import Sequence
from typing import NamedTuple

from breathzone.accounts.limits import StoredLimit
from breathzone.alerts.schemas import AlertRead, Kind, Outcome
from breathzone.kit.times import END_MINUTE, HOUR_MINUTES, floor_minute

# The kinds that a rule judges, and how an episode ends when its rule is replaced.
REPLACED: dict[Kind, Outcome] = {"high_now": "level_changed", "limit_exceeded": "limit_removed"}


class Settings(NamedTuple):
    """What judges the minutes before `end_minute`. It was replaced at `replaced_minute`."""

    episode_pm25: float
    limits: list[StoredLimit]
    end_minute: int = END_MINUTE
    replaced_minute: int = END_MINUTE


class Rule(NamedTuple):
    kind: Kind
    threshold: float
    window_hours: float | None
    start_minute: int
    end_minute: int
    replaced_minute: int

    @property
    def window_minutes(self) -> int:
        """Return 0 for the alert level."""
        return round((self.window_hours or 0) * HOUR_MINUTES)

    def opened(self, alert: AlertRead) -> bool:
        is_alike = (alert.kind, alert.threshold, alert.window_hours) == self[:3]
        return is_alike and self.start_minute <= floor_minute(alert.opened_at) < self.end_minute


def before_any_change(minute: int, rules: Sequence[Rule]) -> int:
    """Move a minute back from between a rule's last minute and its replacement, where two episodes may overlap."""
    for rule in sorted(rules, key=lambda rule: -rule.end_minute):
        if rule.end_minute <= minute <= rule.replaced_minute:
            minute = rule.end_minute - 1
    return minute


def rules_of(history: Sequence[Settings]) -> list[Rule]:
    """Take a wearer's settings, the oldest first. A level or a limit that a change left alone stays one rule."""
    ended: list[Rule] = []
    in_force: dict[tuple[Kind, float, float | None], Rule] = {}
    start_minute = 0
    for settings in history:
        earlier, in_force = in_force, {}
        wanted: list[tuple[Kind, float, float | None]] = [("high_now", settings.episode_pm25, None)]
        wanted += [("limit_exceeded", limit["pm25"], limit["hours"]) for limit in settings.limits]
        for key in wanted:
            since = earlier[key].start_minute if key in earlier else start_minute
            in_force[key] = Rule(*key, since, settings.end_minute, settings.replaced_minute)
        ended += [rule for key, rule in earlier.items() if key not in in_force]
        start_minute = settings.end_minute
    return [*ended, *in_force.values()]
