"""From timelines to minute forecasts, for a batch of subjects at one or more moments."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.forecasts.chances import chances_above
from breathzone.forecasts.client import ModelClient, ModelsDown
from breathzone.forecasts.predictions import Histories, Predictions
from breathzone.forecasts.registry import InService, in_service
from breathzone.forecasts.shape import (
    HISTORY_MINUTES,
    HORIZONS_MINUTES,
    MEANS_MINUTES,
    MIN_CONSECUTIVE_MINUTES,
    PEAK_QUANTILES,
    QUANTILES,
)
from breathzone.kit.arrays import Doubles, Floats, Ints, Mask
from breathzone.record.minutes.loading import last_observed, load_exactly
from breathzone.record.minutes.timelines import Timelines, last_valued
from breathzone.store.batch_reads import BatchReader
from breathzone.store.subjects import BATCH, Subjects

REACH_MINUTES = HISTORY_MINUTES + STALE_AFTER_MINUTES
# A device's clock may be this far ahead. No forecast uses those minutes, but alerts do.
AHEAD_MINUTES = 5

Unavailability = Literal["stale_data", "not_enough_data"]

# A station has no level of its own, so it gets its tenant's.
_ALERT_LEVELS = f"""
SELECT place - 1, coalesce(
    (SELECT episode_pm25 FROM user_settings WHERE tenant_id = batch.tenant_id AND id = batch.id),
    (SELECT alert_pm25 FROM tenants WHERE id = batch.tenant_id)
) FROM {BATCH}
"""
_NO_PEAKS = np.full(len(PEAK_QUANTILES), np.nan, np.float32).tobytes()


class Outlook(msgspec.Struct, array_like=True, gc=False):
    """One forecast. Its bytes are float32, and empty where there is no such forecast."""

    at_minute: int
    based_on_minute: int | None
    unavailable: Unavailability | None
    quantiles: bytes = b""  # [horizons, quantiles]
    hour_mean: bytes = b""
    peaks: bytes = b""
    chance: float | None = None


class Outlooks(msgspec.Struct, array_like=True, gc=False):
    """One subject's forecasts, as they are cached. With no `shared_version` they are the last value."""

    shared_version: str | None
    personal_version: str | None
    trained_through: datetime | None
    moments: list[Outlook]
    level: float = 0  # What each moment's `chance` is of passing.


@dataclass(frozen=True)
class ForecastInputs:
    """Everything that forecasts need from the database. Arrays are [moments, subjects, ...]."""

    at_minutes: Sequence[int]
    timelines: Timelines
    models: InService
    levels: Doubles  # [subjects]
    histories: Floats  # of minute medians
    means: Floats
    based_on: Ints  # -1 where there is no recent value
    stale: Mask
    usable: Mask


async def gather(reader: BatchReader, subjects: Subjects, at_minutes: Sequence[int]) -> ForecastInputs:
    start_minute, end_minute = min(at_minutes) - REACH_MINUTES, max(at_minutes) + AHEAD_MINUTES
    timelines = await load_exactly(reader, subjects, start_minute, end_minute)
    histories, means, based_on = map(np.stack, zip(*[_histories(timelines, at) for at in at_minutes], strict=True))
    moments = np.array(at_minutes)[:, None]
    stale = (based_on >= 0) & (moments - based_on > STALE_AFTER_MINUTES)
    if unseen := np.flatnonzero((based_on < 0).any(axis=0)).tolist():
        older = [unseen[slot] for slot in await last_observed(reader, subjects.take(unseen), min(at_minutes))]
        stale[:, older] |= based_on[:, older] < 0
    # The model closes gaps up, so the minutes need not be consecutive as given.
    usable = ~stale & (np.isfinite(histories).sum(axis=-1) >= MIN_CONSECUTIVE_MINUTES)
    models, levels = await in_service(reader, subjects), await alert_levels(reader, subjects)
    return ForecastInputs(at_minutes, timelines, models, levels, histories, means, based_on, stale, usable)


async def alert_levels(reader: BatchReader, subjects: Subjects) -> Doubles:
    levels = dict(map(tuple, await reader.fetch(_ALERT_LEVELS, subjects.tenant_ids, subjects.ids)))
    return np.array([levels[slot] for slot in range(len(subjects))], np.float64)


async def answer(client: ModelClient, inputs: ForecastInputs) -> list[Outlooks]:
    """Return each subject's forecasts, falling back to the last value if the model service does not answer."""
    shared, personal, usable = inputs.models.shared, dict(inputs.models.personal), inputs.usable
    histories = Histories(inputs.histories[usable], inputs.means[usable], inputs.based_on[usable])
    slots = np.nonzero(usable)[1]
    forecasts: list[tuple[Any, ...]] = []
    if shared and len(histories):
        parts = [own.part if (own := personal.get(slot)) else None for slot in slots.tolist()]
        try:
            predictions = await client.minutes(shared.version, histories, parts)
        except ModelsDown:
            shared = None
        else:
            forecasts = _outlook_fields(predictions, inputs.levels[slots])
            # The service runs without a part that is damaged.
            for slot in slots[~predictions.personal].tolist():
                personal.pop(slot, None)
    if not shared and len(histories):
        forecasts = [(quantiles.tobytes(),) for quantiles in _persistence(histories.medians)]

    answers = []
    for slot, (moments, level) in enumerate(zip(_by_subject(inputs, forecasts), inputs.levels.tolist(), strict=True)):
        if shared is None:
            answers.append(Outlooks(None, None, None, moments, level))
        elif own := personal.get(slot):
            answers.append(Outlooks(shared.version, own.version, own.trained_through, moments, level))
        else:
            answers.append(Outlooks(shared.version, None, shared.trained_through, moments, level))
    return answers


def high_chances(outlooks: Sequence[Outlook], levels: ArrayLike) -> Doubles:
    """Return each forecast's chance of high air at any level, or NaN where there is no forecast."""
    peaks = np.frombuffer(b"".join([outlook.peaks or _NO_PEAKS for outlook in outlooks]), np.float32)
    return chances_above(peaks.reshape(-1, len(PEAK_QUANTILES)), levels)


def hour_mean(outlook: Outlook) -> tuple[float, float, float] | None:
    """Return the low end of the range of the next hour's mean, its expected value, and the high end."""
    return struct.unpack("<3f", outlook.hour_mean) if outlook.hour_mean else None


def _histories(timelines: Timelines, at_minute: int) -> tuple[Floats, Floats, Ints]:
    """Return the medians and the means up to each subject's last value, and its minute."""
    start = at_minute - REACH_MINUTES
    past = timelines.only(start, at_minute)
    medians, means = past.values("median", start, at_minute), past.values("mean", start, at_minute)
    lasts = last_valued(medians)
    rows, ends = np.arange(len(lasts)), np.maximum(lasts + 1, HISTORY_MINUTES)
    return (
        sliding_window_view(medians, HISTORY_MINUTES, axis=1)[rows, ends - HISTORY_MINUTES],
        sliding_window_view(means, MEANS_MINUTES, axis=1)[rows, ends - MEANS_MINUTES],
        np.where(lasts >= 0, start + lasts, -1),
    )


def _outlook_fields(predictions: Predictions, levels: Doubles) -> list[tuple[Any, ...]]:
    arrays = (predictions.medians, predictions.hour_means, predictions.peaks)
    return list(zip(*map(_row_bytes, arrays), chances_above(predictions.peaks, levels).tolist(), strict=True))


def _row_bytes(values: Floats) -> list[bytes]:
    packed, width = values.tobytes(), values[0].nbytes
    return [packed[start : start + width] for start in range(0, len(packed), width)]


def _by_subject(inputs: ForecastInputs, forecasts: list[tuple[Any, ...]]) -> list[list[Outlook]]:
    """`forecasts` has the last fields of each usable `Outlook`, moment by moment."""
    remaining, by_moment = iter(forecasts), []
    for moment, at_minute in enumerate(inputs.at_minutes):
        states = (inputs.based_on[moment].tolist(), inputs.usable[moment].tolist(), inputs.stale[moment].tolist())
        by_moment.append(
            [
                Outlook(at_minute, based_on, None, *next(remaining))
                if usable
                else Outlook(at_minute, None, "stale_data" if stale else "not_enough_data")
                for based_on, usable, stale in zip(*states, strict=True)
            ]
        )
    return list(map(list, zip(*by_moment, strict=True)))


def _persistence(histories: Floats) -> Floats:
    """The last value, in the range that 80 % of the history lay in."""
    last = histories[:, -1]
    ordered = np.sort(histories, axis=1)
    highest = np.isfinite(ordered).sum(axis=1) - 1
    low, high = (ordered[np.arange(len(last)), np.rint(highest * share).astype(np.int64)] for share in QUANTILES[::2])
    ranges = np.stack([np.minimum(low, last), last, np.maximum(high, last)], axis=-1)
    return ranges[:, None, :].repeat(len(HORIZONS_MINUTES), axis=1)
