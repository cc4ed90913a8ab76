"""The two models that the service runs, as models that can be tried on a recording."""

import numpy as np
import torch

from breathzone.forecasts.hourly_shape import histories_of, scorable_hours
from breathzone.forecasts.shape import HORIZONS_MINUTES
from breathzone.forecasts.windows import Timeline
from breathzone.kit.arrays import Floats
from breathzone.kit.times import HOUR_MINUTES
from breathzone_bento.falnet.forecaster import HourlyForecaster
from breathzone_bento.minute.features import build_inputs
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.research import paper
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.results import Forecasts
from breathzone_bento.research.splits import Span

FALNET_TEST_SHARE = 0.2

_BATCH_SIZE = 4096


class HourlyModel:
    name = "FALNet"
    test_share = FALNET_TEST_SHARE
    step_minutes = HOUR_MINUTES

    def __init__(self, forecaster: HourlyForecaster) -> None:
        self.forecaster = forecaster

    def to_bytes(self) -> bytes:
        return self.forecaster.to_bytes()

    def forecast(self, recording: Recording, span: Span) -> list[Forecasts]:
        hours = recording.hours()
        first, stop = span.rows(len(hours))
        ends = scorable_hours(hours)
        ends = ends[(first <= ends + 1) & (ends + 1 < stop)]
        ranges, attention = self.forecaster.explain(histories_of(hours)[ends])
        minutes = (recording.first_hour + ends + 1) * HOUR_MINUTES
        return [Forecasts(recording.name, HOUR_MINUTES, minutes, hours[ends + 1, 0], hours[ends, 0], ranges, attention)]


class MinuteModel:
    name = "the served minute model"
    test_share = paper.TEST_SHARE
    step_minutes = 1

    def __init__(self, forecaster: Forecaster) -> None:
        self.forecaster = forecaster

    def forecast(self, recording: Recording, span: Span) -> list[Forecasts]:
        first, stop = span.rows(len(recording.series))
        if first == stop:
            return []
        series = recording.series[:stop]
        timeline = Timeline.of(series)
        windows = timeline.windows(timeline.origins_after(int(series.minutes[first]) - 1))
        if not len(windows):
            return []
        ranges = self.forecaster.predict(windows.histories, windows.last_minutes, [None] * len(windows))
        starts = range(0, len(windows), _BATCH_SIZE)
        attention = np.concatenate([self._attention(windows.histories[at : at + _BATCH_SIZE]) for at in starts])
        parts = []
        for column, horizon in enumerate(HORIZONS_MINUTES):
            minutes, truths = windows.last_minutes + horizon, windows.outcomes[:, column]
            known = np.isfinite(truths) & (minutes <= series.minutes[-1])
            arrays = (minutes, truths, windows.histories[:, -1], ranges[:, column], attention)
            parts.append(Forecasts(recording.name, horizon, *(array[known] for array in arrays)))
        return parts

    def _attention(self, histories: Floats) -> Floats:
        with torch.inference_mode():
            return self.forecaster.network.recent.attend(build_inputs(histories).recent)[1].numpy()
