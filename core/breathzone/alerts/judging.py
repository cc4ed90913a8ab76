"""Find what a batch of wearers' minutes show under each of their rules, and how their records must change. No I/O.

Episodes are a function of the minutes alone, so the record does not depend on how or when those arrived.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from breathzone.alerts.changes import Change
from breathzone.alerts.episodes import Episode
from breathzone.alerts.exceedances import limit_episodes
from breathzone.alerts.high_air import AMONG_MINUTES, high_episodes
from breathzone.alerts.reconciling import Found, Record, Verdict, reconcile, verdicts_of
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


class _Stage(NamedTuple):
    """One rule of a verdict, to be applied to one row from `start_minute`."""

    row: int
    verdict: Verdict
    rule: Rule
    start_minute: int
    was_open: bool


def judge(records: Sequence[Record], minutes: Minutes) -> list[Judgement]:
    highest = np.fmax.reduce(minutes.means, axis=1).tolist()
    verdicts = list(map(verdicts_of, records))
    stages = [
        _Stage(row, verdict, verdict.rules[0], verdict.start_minute, verdict.carried is not None)
        for row, own in enumerate(verdicts)
        for verdict in own
    ]
    # There is one round, and another for each change of level.
    while stages:
        by_window = defaultdict(list)
        for stage in stages:
            if stage.was_open or highest[stage.row] > stage.rule.threshold:
                by_window[stage.rule.window_minutes].append(stage)
        for length, alike in by_window.items():
            for stage, episodes in zip(alike, _find(minutes, length, alike), strict=True):
                _add(stage, episodes, minutes.start_minute)
        ended = [stage for stage in stages if stage.rule.replaced_minute != END_MINUTE]
        stages = [following for stage in ended if (following := _hand_over(stage, minutes))]
    last_minutes = (minutes.start_minute + last_valued(minutes.means)).tolist()
    return [
        _judgement(record, own, reconcile(record, own, last_minute, minutes.now_minute))
        for record, own, last_minute in zip(records, verdicts, last_minutes, strict=True)
    ]


def _find(minutes: Minutes, length: int, stages: Sequence[_Stage]) -> list[list[Episode]]:
    """Take rules with windows of one length."""
    rows, _, rules, start_minutes, were_open = zip(*stages, strict=True)
    offset, thresholds = minutes.start_minute, np.array([rule.threshold for rule in rules], np.float64)
    starts, was_open = np.array(start_minutes) - offset, np.array(were_open)
    ends = np.array([rule.end_minute for rule in rules]) - offset
    replaced = np.array([rule.replaced_minute for rule in rules]) - offset
    presents = minutes.present_minutes[list(rows)] - offset
    nows = np.minimum(presents, np.maximum(replaced, ends - 1))
    if length:
        # A held reading warns of high air at once, but it adds to a dose only as its minutes pass.
        means = _before(minutes.means[list(rows)], np.minimum(ends, presents + 1))
        return limit_episodes(means, thresholds, starts, nows, was_open, length)
    return high_episodes(_before(minutes.means[list(rows)], ends), thresholds, starts, nows, was_open)


def _before(means: Floats, ends: Ints) -> Floats:
    means[np.arange(means.shape[1]) >= ends[:, None]] = np.nan
    return means


def _add(stage: _Stage, episodes: Sequence[Episode], offset: int) -> None:
    """Turn columns into minutes, and join an episode that goes on to its part under the level before."""
    found = stage.verdict.found
    for opened, closed, outcome, level, peak in episodes:
        own = Found(
            opened + offset, None if closed is None else closed + offset, outcome, level, peak, stage.rule.threshold
        )
        if found and found[-1].closed is None:
            earlier = found.pop()
            own = own._replace(opened=earlier.opened, level=max(level, earlier.level), peak=max(peak, earlier.peak))
        found.append(own)


def _hand_over(stage: _Stage, minutes: Minutes) -> _Stage | None:
    """End an open episode with its rule, unless the next level is lower or was passed in the last few minutes too."""
    row, verdict, rule, *_ = stage
    following = next((each for each in verdict.rules if each.start_minute == rule.end_minute), None)
    if verdict.found and (episode := verdict.found[-1]).closed is None:
        means = minutes.means[row : row + 1, : max(rule.end_minute - minutes.start_minute, 1)]
        after_last = int(last_valued(means)[0]) + 1
        lately = means[0, :after_last][-AMONG_MINUTES:].astype(np.float64).round(3)
        if following and (following.threshold < rule.threshold or (lately > following.threshold).any()):
            # It goes on from its last value, so that an hour without readings still counts from there.
            return _Stage(row, verdict, following, max(minutes.start_minute + after_last, verdict.start_minute), True)
        closed = max(episode.opened, rule.replaced_minute)
        verdict.found[-1] = episode._replace(closed=closed, outcome=REPLACED[rule.kind])
    return _Stage(row, verdict, following, following.start_minute, False) if following else None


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
