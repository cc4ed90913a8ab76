"""From timelines to minute forecasts, for a batch of subjects at one or more moments."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import msgspec
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.forecasts.client import ModelClient, ModelsDown
from breathzone.forecasts.registry import InService, in_service
from breathzone.forecasts.shape import HISTORY_MINUTES, HORIZONS_MINUTES, MIN_CONSECUTIVE_MINUTES, QUANTILES
from breathzone.kit.arrays import Floats, Ints, Mask
from breathzone.record.minutes.loading import last_observed, load_exactly
from breathzone.record.minutes.timelines import Timelines, last_valued
from breathzone.store.batch_reads import BatchReader
from breathzone.store.subjects import Subjects

REACH_MINUTES = HISTORY_MINUTES + STALE_AFTER_MINUTES
# A device's clock may be this far ahead. No forecast uses those minutes, but alerts do.
AHEAD_MINUTES = 5

Unavailability = Literal["stale_data", "not_enough_data"]


class Outlook(msgspec.Struct, array_like=True, gc=False):
    at_minute: int
    based_on_minute: int | None
    unavailable: Unavailability | None
    quantiles: bytes  # float32 [horizons, quantiles], or empty


class Outlooks(msgspec.Struct, array_like=True, gc=False):
    """One subject's forecasts, as they are cached. With no `shared_version` they are the last value."""

    shared_version: str | None
    personal_version: str | None
    trained_through: datetime | None
    moments: list[Outlook]


@dataclass(frozen=True)
class ForecastInputs:
    """Everything that forecasts need from the database. Arrays are [moments, subjects, ...]."""

    at_minutes: Sequence[int]
    timelines: Timelines
    models: InService
    histories: Floats
    based_on: Ints  # -1 where there is no recent value
    stale: Mask
    usable: Mask


async def gather(reader: BatchReader, subjects: Subjects, at_minutes: Sequence[int]) -> ForecastInputs:
    start_minute, end_minute = min(at_minutes) - REACH_MINUTES, max(at_minutes) + AHEAD_MINUTES
    timelines = await load_exactly(reader, subjects, start_minute, end_minute)
    histories, based_on = map(np.stack, zip(*[_histories(timelines, at) for at in at_minutes], strict=True))
    moments = np.array(at_minutes)[:, None]
    stale = (based_on >= 0) & (moments - based_on > STALE_AFTER_MINUTES)
    if unseen := np.flatnonzero((based_on < 0).any(axis=0)).tolist():
        older = [unseen[slot] for slot in await last_observed(reader, subjects.take(unseen), min(at_minutes))]
        stale[:, older] |= based_on[:, older] < 0
    # The model closes gaps up, so the minutes need not be consecutive as given.
    usable = ~stale & (np.isfinite(histories).sum(axis=-1) >= MIN_CONSECUTIVE_MINUTES)
    return ForecastInputs(at_minutes, timelines, await in_service(reader, subjects), histories, based_on, stale, usable)


async def answer(client: ModelClient, inputs: ForecastInputs) -> list[Outlooks]:
    """Return each subject's forecasts, falling back to the last value if the model service does not answer."""
    shared, personal = inputs.models.shared, inputs.models.personal
    histories, usable = inputs.histories[inputs.usable], inputs.usable
    forecasts = np.zeros((*usable.shape, len(HORIZONS_MINUTES), len(QUANTILES)), np.float32)
    if shared and len(histories):
        parts = [own.part if (own := personal.get(slot)) else None for slot in np.nonzero(usable)[1].tolist()]
        try:
            forecasts[usable] = await client.minutes(shared.version, histories, inputs.based_on[usable], parts)
        except ModelsDown:
            shared = None
    if not shared and len(histories):
        forecasts[usable] = _persistence(histories)

    by_moment = [_outlooks(inputs, moment, forecasts[moment]) for moment in range(len(inputs.at_minutes))]
    answers = []
    for slot, moments in enumerate(map(list, zip(*by_moment, strict=True))):
        if shared is None:
            answers.append(Outlooks(None, None, None, moments))
        elif own := personal.get(slot):
            answers.append(Outlooks(shared.version, own.version, own.trained_through, moments))
        else:
            answers.append(Outlooks(shared.version, None, shared.trained_through, moments))
    return answers


def _histories(timelines: Timelines, at_minute: int) -> tuple[Floats, Ints]:
    start = at_minute - REACH_MINUTES
    medians = timelines.only(start, at_minute).values("median", start, at_minute)
    lasts = last_valued(medians)
    windows = sliding_window_view(medians, HISTORY_MINUTES, axis=1)
    histories = windows[np.arange(len(medians)), np.maximum(lasts - HISTORY_MINUTES + 1, 0)]
    return histories, np.where(lasts >= 0, start + lasts, -1)


def _outlooks(inputs: ForecastInputs, moment: int, forecasts: Floats) -> list[Outlook]:
    at_minute = inputs.at_minutes[moment]
    packed, width = forecasts.tobytes(), forecasts[0].nbytes
    states = (inputs.based_on[moment].tolist(), inputs.usable[moment].tolist(), inputs.stale[moment].tolist())
    return [
        Outlook(at_minute, based_on, None, packed[slot * width : (slot + 1) * width])
        if usable
        else Outlook(at_minute, None, "stale_data" if stale else "not_enough_data", b"")
        for slot, (based_on, usable, stale) in enumerate(zip(*states, strict=True))
    ]


def _persistence(histories: Floats) -> Floats:
    """The last value, in the range that 80 % of the history lay in."""
    last = histories[:, -1]
    ordered = np.sort(histories, axis=1)
    highest = np.isfinite(ordered).sum(axis=1) - 1
    low, high = (ordered[np.arange(len(last)), np.rint(highest * share).astype(np.int64)] for share in QUANTILES[::2])
    return np.stack([np.minimum(low, last), last, np.maximum(high, last)], axis=-1)[:, None, :]
