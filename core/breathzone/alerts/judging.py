"""Find what a batch of wearers' minutes show under each of their rules, and how their records must change. No I/O.

Episodes are a function of the minutes alone, so the record does not depend on how or when those arrived.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from breathzone.alerts.changes import Change
from breathzone.alerts.episodes import Episode
from breathzone.alerts.exceedances import limit_episodes
from breathzone.alerts.high_air import high_episodes
from breathzone.alerts.reconciling import Record, Verdict, reconcile
from breathzone.alerts.rules import REPLACED, Rule
from breathzone.kit.arrays import Floats, Ints
from breathzone.kit.times import END_MINUTE, floor_minute
from breathzone.record.minutes.timelines import last_valued


@dataclass(frozen=True)
class Minutes:
    """`means` is [wearers, minutes], and reaches a little past `now_minute` for fast clocks and held readings.

    `present_minutes` has each wearer's own present: now, or their newest reading if that is later.
    """

    means: Floats
    start_minute: int
    now_minute: int
    present_minutes: Ints


@dataclass
class Judgement:
    """With `again_from`, the changes are not to be trusted: judge again from that minute."""

    changes: list[Change] = field(default_factory=list)
    open_rules: set[Rule] = field(default_factory=set)
    again_from: int | None = None


def judge(records: Sequence[Record], minutes: Minutes) -> list[Judgement]:
    highest = np.fmax.reduce(minutes.means, axis=1).tolist()
    by_window: dict[int, list[tuple[int, Verdict]]] = defaultdict(list)
    verdicts = [[Verdict.of(record, rule) for rule in record.rules] for record in records]
    for row, own in enumerate(verdicts):
        for verdict in own:
            if verdict.carried or highest[row] > verdict.rule.threshold:
                by_window[verdict.rule.window_minutes].append((row, verdict))
    for length, wanted in by_window.items():
        _find(minutes, length, *zip(*wanted, strict=True))
    last_minutes = (minutes.start_minute + last_valued(minutes.means)).tolist()
    return [
        _judgement(record, own, reconcile(record, own, last_minute, minutes.now_minute))
        for record, own, last_minute in zip(records, verdicts, last_minutes, strict=True)
    ]


def _find(minutes: Minutes, length: int, rows: Sequence[int], verdicts: Sequence[Verdict]) -> None:
    """Fill in what was `found` for rules with windows of one length."""
    offset, rules = minutes.start_minute, [verdict.rule for verdict in verdicts]
    thresholds = np.array([rule.threshold for rule in rules], np.float64)
    was_open = np.array([verdict.carried is not None for verdict in verdicts])
    starts = np.array([verdict.start_minute for verdict in verdicts]) - offset
    ends = np.array([rule.end_minute for rule in rules]) - offset
    replaced = np.array([rule.replaced_minute for rule in rules]) - offset
    presents = minutes.present_minutes[list(rows)] - offset
    nows = np.minimum(presents, np.maximum(replaced, ends - 1))
    if length:
        # A held reading warns of high air at once, but it adds to a dose only as its minutes pass.
        means = _before(minutes.means[list(rows)], np.minimum(ends, presents + 1))
        found = limit_episodes(means, thresholds, starts, nows, was_open, length)
    else:
        found = high_episodes(_before(minutes.means[list(rows)], ends), thresholds, starts, nows, was_open)
    for verdict, episodes in zip(verdicts, found, strict=True):
        verdict.found = [_dated(episode, offset, verdict.rule) for episode in episodes]


def _before(means: Floats, ends: Ints) -> Floats:
    means[np.arange(means.shape[1]) >= ends[:, None]] = np.nan
    return means


def _dated(episode: Episode, offset: int, rule: Rule) -> Episode:
    """Turn columns into minutes, and end with its rule an episode that would outlast it."""
    opened = episode.opened + offset
    if episode.closed is not None:
        return episode._replace(opened=opened, closed=episode.closed + offset)
    if rule.replaced_minute == END_MINUTE:
        return episode._replace(opened=opened)
    closed = max(opened, rule.replaced_minute)
    return episode._replace(opened=opened, closed=closed, outcome=REPLACED[rule.kind])


def _judgement(record: Record, verdicts: Sequence[Verdict], changes: list[Change]) -> Judgement:
    """The end, the peak and the level of an episode are exact only when all of it is in view."""
    ended = {change.alert.id for change in changes if change.alert.closed_at}
    in_doubt = [
        floor_minute(verdict.carried.alert.opened_at)
        for verdict in verdicts
        if verdict.carried and (record.is_corrected or verdict.carried.alert.id in ended)
    ]
    open_rules = {verdict.rule for verdict in verdicts if verdict.found and verdict.found[-1].closed is None}
    return Judgement(changes, open_rules, min(in_doubt, default=None))
