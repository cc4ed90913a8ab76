"""A wearer's most recent observed minutes, for training and for scoring."""

import numpy as np

from breathzone.forecasts.windows import Series
from breathzone.kit.times import END_MINUTE
from breathzone.record.minutes.layout import HOLD
from breathzone.record.minutes.loading import STRETCH_MINUTES, last_observed, load_exactly
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects


async def recent_series(connection: Connection, subject: Subjects, max_minutes: int) -> Series:
    """Return up to this many observed minutes, however old they are and whatever gaps lie between them."""
    parts = [(np.empty(0, np.int64), np.empty(0, np.float32), np.empty(0, np.int64))]
    before, count = END_MINUTE, 0
    while count < max_minutes and (last := await last_observed(connection, subject, before)):
        before = last[0] + 1 - STRETCH_MINUTES
        timelines = await load_exactly(connection, subject, before, last[0] + 1)
        medians = timelines.average(np.where(timelines.marks != 0, timelines.records["median"], np.nan))[0]
        observed = np.flatnonzero(np.isfinite(medians))
        holds = HOLD.read(timelines.marks).max(axis=0, initial=0).astype(np.int64)
        parts.append((before + observed, medians[observed], holds[observed]))
        count += len(observed)
    return Series(*map(np.concatenate, zip(*reversed(parts), strict=True)))[-max_minutes:]
