"""The forecast from each past minute beside what happened, by user and time. The model in service now makes them."""

from collections.abc import AsyncIterator
from functools import partial

import numpy as np
import pyarrow as pa

from breathzone.custody.exports.columns import TIME, derived, labels
from breathzone.custody.exports.selection import Page, Selection, Wearer, groups
from breathzone.forecasts.chances import WARNING_CHANCE, chances_above
from breathzone.forecasts.client import ModelClient
from breathzone.forecasts.history import timeline_between
from breathzone.forecasts.predictions import Predictions
from breathzone.forecasts.replay import WearersModel, wearers_model
from breathzone.forecasts.shape import HORIZONS_MINUTES
from breathzone.forecasts.windows import Windows
from breathzone.kit.times import DAY_MINUTES, now_minute
from breathzone.record.minutes.loading import first_with_data
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.store.subjects import Subjects

PAGE_MINUTES = 7 * DAY_MINUTES

_FORECASTS = [*(f"median_{horizon}min" for horizon in HORIZONS_MINUTES), "mean_60min"]
FORECASTS = pa.schema(
    {"user_id": pa.string(), "name": pa.string(), "based_on": TIME, "median": pa.float64()}
    | {f"{name}{part}": pa.float64() for name in _FORECASTS for part in ("_low", "", "_high", "_observed")}
    | {"level": pa.float64(), "chance": pa.float64(), "warn": pa.bool_(), "high_observed": pa.bool_()}
    | {"model_version": pa.string(), "personal": pa.bool_(), "trained_on": pa.bool_()}
)


async def pages(selection: Selection) -> AsyncIterator[Page]:
    start_minute, end_minute = selection.minutes
    async for group in groups(selection, start_minute, min(end_minute, now_minute()), PAGE_MINUTES):
        for wearer in group.wearers:
            async for page in _wearers_pages(selection, wearer):
                yield page


async def _wearers_pages(selection: Selection, wearer: Wearer) -> AsyncIterator[Page]:
    user = Subjects.of("user", selection.tenant_id, [wearer.id])
    start: int | None = wearer.start_minute
    while start is not None:
        end = min(wearer.end_minute, start + PAGE_MINUTES)
        async with selection.reading() as connection:
            model = await wearers_model(connection, user)
            timeline = await timeline_between(connection, user, start, end)
            start = await first_with_data(connection, user, end, wearer.end_minute)
        if len(timeline.origins):
            windows = timeline.windows(timeline.origins)
            async with ModelClient.from_settings() as client:
                predictions = await model.predict(client, windows.histories)
            yield partial(_batch, wearer, model, windows, predictions)


def _batch(wearer: Wearer, model: WearersModel, windows: Windows, predictions: Predictions) -> pa.RecordBatch:
    minutes, alike = windows.histories.last_minutes, np.zeros(len(windows), np.int64)
    ranges = np.concatenate([predictions.medians, predictions.hour_means[:, None]], axis=1)
    observed = np.column_stack([windows.outcomes, windows.hour_means])
    side_by_side = np.concatenate([ranges, observed[:, :, None]], axis=2).reshape(len(windows), -1)
    chances = chances_above(predictions.peaks, model.level)
    used = model.used(predictions)
    return pa.record_batch(
        [
            labels([str(wearer.id)], alike),
            labels([wearer.name], alike),
            minutes * MINUTE_MS,
            derived(windows.histories.medians[:, -1]),
            *map(derived, side_by_side.T),
            np.full(len(windows), model.level),
            chances,
            chances >= WARNING_CHANCE,
            pa.array(windows.peaks > model.level, mask=np.isnan(windows.peaks)),
            labels([used.version], alike),
            predictions.personal,
            minutes < model.unseen_from_minute,
        ],
        schema=FORECASTS,
    )
