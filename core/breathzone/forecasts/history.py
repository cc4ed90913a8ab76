"""A wearer's most recent observed minutes, for training and for scoring."""

from dataclasses import replace

import numpy as np

from breathzone.forecasts.shape import HISTORY_MINUTES, HOUR_AHEAD_MINUTES
from breathzone.forecasts.windows import Series, Timeline
from breathzone.kit.times import END_MINUTE
from breathzone.record.minutes.filling import MAX_HOLD_MINUTES
from breathzone.record.minutes.layout import HOLD
from breathzone.record.minutes.loading import STRETCH_MINUTES, last_observed, load_exactly
from breathzone.record.minutes.timelines import Timelines
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

_NOTHING = Series(np.empty(0, np.int64), np.empty(0, np.float32), np.empty(0, np.float32), np.empty(0, np.int64))


async def recent_series(connection: Connection, subject: Subjects, max_minutes: int) -> Series:
    """Return up to this many observed minutes, however old they are and whatever gaps lie between them."""
    parts = [_NOTHING]
    before, count = END_MINUTE, 0
    while count < max_minutes and (last := await last_observed(connection, subject, before)):
        before = last[0] + 1 - STRETCH_MINUTES
        parts.append(_observed(await load_exactly(connection, subject, before, last[0] + 1)))
        count += len(parts[-1])
    return Series(*map(np.concatenate, zip(*(vars(part).values() for part in reversed(parts)), strict=True)))[
        -max_minutes:
    ]


async def timeline_between(connection: Connection, subject: Subjects, start_minute: int, end_minute: int) -> Timeline:
    """Return the timeline whose origins are the forecasts that could have been made from these minutes."""
    before, after = HISTORY_MINUTES + MAX_HOLD_MINUTES, HOUR_AHEAD_MINUTES + MAX_HOLD_MINUTES
    series = _observed(await load_exactly(connection, subject, start_minute - before, end_minute + after))
    timeline = Timeline.since(series, start_minute)
    return replace(timeline, origins=timeline.origins[timeline.minutes[timeline.origins] < end_minute])


def _observed(timelines: Timelines) -> Series:
    medians, means = (
        timelines.average(np.where(timelines.marks != 0, timelines.records[statistic], np.nan))[0]
        for statistic in ("median", "mean")
    )
    observed = np.flatnonzero(np.isfinite(medians))
    holds = HOLD.read(timelines.marks).max(axis=0, initial=0).astype(np.int64)
    return Series(timelines.start_minute + observed, medians[observed], means[observed], holds[observed])
