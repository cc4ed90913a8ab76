"""Turn the differences between a wearer's stored episodes and those that their minutes show into changes. No I/O."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from breathzone.alerts.changes import Change, opening
from breathzone.alerts.episodes import RECORD_MINUTES
from breathzone.alerts.rules import Rule
from breathzone.alerts.schemas import AlertRead, Outcome
from breathzone.kit.times import END_MINUTE, floor_minute, time_of

# A minute that is still filling may confirm an episode and then fall short. The next ones get this long to decide.
BENEFIT_OF_DOUBT_MINUTES = 15
# Behind a very slow clock, each upload moves the end of a `no_data` episode by up to this much. That is not news.
CREEP_MINUTES = 5


@dataclass
class Record:
    """One wearer's episodes that are open or closed since `since_minute`, oldest first. What came before stands."""

    tenant_id: UUID
    user_id: UUID
    rules: Sequence[Rule]
    has_device: bool
    is_corrected: bool
    since_minute: int
    stored: Sequence[Change] = ()


class Found(NamedTuple):
    """An `Episode` in minutes, with the level or the limit that judged it last."""

    opened: int
    closed: int | None
    outcome: Outcome | None
    level: int
    peak: float
    threshold: float


@dataclass(slots=True)
class Verdict:
    """What is stored and what was found under one limit, or under the alert levels that followed one another.

    `carried` is a stored episode that began before the start.
    """

    rules: Sequence[Rule]
    start_minute: int
    stored: list[Change]
    carried: Change | None
    found: list[Found]

    @property
    def rule(self) -> Rule:
        return self.rules[-1]

    @classmethod
    def of(cls, record: Record, rules: Sequence[Rule], stored: list[Change]) -> "Verdict":
        start_minute = max(record.since_minute, rules[0].start_minute)
        is_carried = stored and floor_minute(stored[0].alert.opened_at) < start_minute
        return cls(rules, start_minute, stored, stored[0] if is_carried else None, [])


def verdicts_of(record: Record) -> list[Verdict]:
    """An episode of high air may outlast its level. One that closed under a level that is not kept is left alone."""
    levels = [rule for rule in record.rules if rule.kind == "high_now" and rule.end_minute > record.since_minute]
    thresholds = {rule.threshold for rule in levels}
    highs = [
        known
        for known in record.stored
        if known.alert.kind == "high_now" and (known.alert.threshold in thresholds or not known.alert.closed_at)
    ]
    return [Verdict.of(record, levels, highs)] + [
        Verdict.of(record, [rule], [known for known in record.stored if rule.opened(known.alert)])
        for rule in record.rules
        if rule.kind == "limit_exceeded"
    ]


def reconcile(record: Record, verdicts: Sequence[Verdict], last_minute: int, now_minute: int) -> list[Change]:
    """`last_minute` is the wearer's last with a value."""
    changes = list(_without_a_limit(record, verdicts, now_minute))
    warnings = [known for known in record.stored if known.alert.kind == "forecast_high" and not known.alert.closed_at]
    for verdict in verdicts:
        for known, episode in _pairs(verdict):
            end_minute = max(_end(known.alert) if known else 0, (episode.closed or END_MINUTE) if episode else 0)
            if end_minute < now_minute - RECORD_MINUTES:
                continue
            if episode and verdict.rule.kind == "high_now":
                episode = _ended_by_handover(record, known, episode, last_minute)
                if not known and warnings and _was_foreseen(warnings[0].alert, episode):
                    changes.append(_came_true(warnings.pop(), episode))
                    continue
            if known and episode:
                changes += _amended(record, known, episode)
            elif episode:
                changes += _recorded(record, verdict.rule, episode)
            elif known:
                changes += _withdrawn(record, known, now_minute)
    return changes


def _end(alert: AlertRead) -> int:
    return floor_minute(alert.closed_at) if alert.closed_at else END_MINUTE


def _without_a_limit(record: Record, verdicts: Sequence[Verdict], now_minute: int) -> Iterator[Change]:
    for known in record.stored:
        is_judged = known.alert.kind == "limit_exceeded" and not known.alert.closed_at
        if is_judged and not any(verdict.rule.opened(known.alert) for verdict in verdicts):
            yield known.closing(now_minute, "limit_removed")


def _pairs(verdict: Verdict) -> Iterator[tuple[Change | None, Found | None]]:
    """Give each found episode the first stored one that it overlaps. Either may be left without the other."""
    stored = verdict.stored[::-1]
    for episode in verdict.found:
        while stored and _end(stored[-1].alert) < episode.opened:
            yield stored.pop(), None
        overlaps = stored and floor_minute(stored[-1].alert.opened_at) <= (episode.closed or END_MINUTE)
        if verdict.carried and episode.opened < verdict.start_minute:
            alert = verdict.carried.alert
            level, peak = max(episode.level, alert.level), max(episode.peak, alert.peak or 0)
            yield stored.pop(), episode._replace(opened=floor_minute(alert.opened_at), level=level, peak=peak)
        else:
            yield stored.pop() if overlaps else None, episode
    for known in stored:
        yield known, None


def _ended_by_handover(record: Record, known: Change | None, episode: Found, last_minute: int) -> Found:
    """Nobody waits an hour for the readings of a wearer who has handed their device in."""
    if episode.outcome not in (None, "no_data"):
        return episode
    end_minute = episode.closed or max(last_minute, episode.opened)
    was_ended = known and known.alert.outcome == "unassigned" and _end(known.alert) == end_minute
    if was_ended or not (episode.outcome or record.has_device):
        return episode._replace(closed=end_minute, outcome="unassigned")
    return episode


def _fields(episode: Found) -> dict[str, object]:
    return {
        "opened_at": time_of(episode.opened),
        "closed_at": None if episode.closed is None else time_of(episode.closed),
        "outcome": episode.outcome,
        "level": episode.level,
        "peak": episode.peak,
        "threshold": episode.threshold,
    }


def _recorded(record: Record, rule: Rule, episode: Found) -> list[Change]:
    details = {"threshold": episode.threshold, "window_hours": rule.window_hours, "late": episode.closed is not None}
    opened = opening(
        record.tenant_id, record.user_id, rule.kind, episode.opened, level=episode.level, peak=episode.peak, **details
    )
    return [opened] if episode.closed is None else [opened, opened.then("alert.closed", **_fields(episode))]


def _amended(record: Record, known: Change, episode: Found) -> list[Change]:
    alert = known.alert
    if episode.closed is None and not record.is_corrected:
        episode = episode._replace(level=max(episode.level, alert.level))
    fields = _fields(episode)
    if all(getattr(alert, name) == value for name, value in fields.items()):
        return []
    if not alert.closed_at:
        if episode.closed is not None:
            return [known.then("alert.closed", **fields)]
        return [known.then("alert.escalated" if episode.level > alert.level else None, **fields)]
    if episode.closed is None:
        return [replace(known, told_level=0).then("alert.opened", late=False, **fields)]
    has_crept = 0 < episode.closed - _end(alert) <= CREEP_MINUTES and episode.level == alert.level
    is_news = record.is_corrected or not (has_crept and episode.outcome == alert.outcome == "no_data")
    return [known.then("alert.corrected" if is_news else None, **fields)]


def _withdrawn(record: Record, known: Change, now_minute: int) -> list[Change]:
    """A withdrawn episode has no length and no peak, and is no part of any later judgement."""
    alert = known.alert
    is_young = not alert.closed_at and now_minute - floor_minute(alert.opened_at) < BENEFIT_OF_DOUBT_MINUTES
    if is_young and not record.is_corrected:
        return []
    ending = {"closed_at": alert.opened_at, "outcome": "withdrawn", "peak": None}
    return [known.then("alert.corrected" if alert.closed_at else "alert.closed", **ending)]


def _was_foreseen(warning: AlertRead, episode: Found) -> bool:
    in_time = warning.expires_at is None or episode.opened <= floor_minute(warning.expires_at)
    return episode.closed is None or (in_time and episode.closed >= floor_minute(warning.opened_at))


def _came_true(warning: Change, episode: Found) -> Change:
    details = {"kind": "high_now", "chance": None, "expires_at": None}
    change = replace(warning, told_level=0).then("alert.escalated", **details, **_fields(episode))
    return change if episode.closed is None else change.then("alert.closed", late=True)
