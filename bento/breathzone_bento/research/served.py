"""The two models that the service runs, as models that can be tried on a recording."""

import numpy as np
import torch

from breathzone.forecasts.hourly_shape import histories_of, scorable_hours
from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import HORIZONS_MINUTES
from breathzone.forecasts.warning_scores import WarningScore, open_to_warning, score_warnings
from breathzone.forecasts.windows import Timeline
from breathzone.kit.arrays import Floats
from breathzone.kit.times import END_MINUTE, HOUR_MINUTES
from breathzone_bento.falnet.forecaster import HourlyForecaster
from breathzone_bento.minute.features import build_inputs
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.research import paper
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.results import HorizonForecasts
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

    def forecast(self, recording: Recording, span: Span) -> list[HorizonForecasts]:
        hours = recording.hours()
        first, stop = span.rows(len(hours))
        ends = scorable_hours(hours)
        ends = ends[(first <= ends + 1) & (ends + 1 < stop)]
        ranges, attention = self.forecaster.explain(histories_of(hours)[ends])
        minutes = (recording.first_hour + ends + 1) * HOUR_MINUTES
        return [
            HorizonForecasts(
                recording.name, HOUR_MINUTES, minutes, hours[ends + 1, 0], hours[ends, 0], ranges, attention
            )
        ]


class MinuteModel:
    name = "the served minute model"
    test_share = paper.TEST_SHARE
    step_minutes = 1

    def __init__(self, forecaster: Forecaster) -> None:
        self.forecaster = forecaster

    def forecast(self, recording: Recording, span: Span) -> list[HorizonForecasts]:
        timeline = _timeline_of(recording, span)
        if not len(timeline.origins):
            return []
        windows = timeline.windows(timeline.origins)
        histories = windows.histories
        ranges = self.forecaster.predict(histories, [None] * len(windows)).medians
        starts = range(0, len(windows), _BATCH_SIZE)
        attention = np.concatenate([self._attention(histories[start : start + _BATCH_SIZE]) for start in starts])
        parts = []
        for column, horizon in enumerate(HORIZONS_MINUTES):
            known = np.isfinite(windows.outcomes[:, column])
            arrays = (windows.outcomes[:, column], histories.medians[:, -1], ranges[:, column], attention)
            minutes = histories.last_minutes[known] + horizon
            parts.append(HorizonForecasts(recording.name, horizon, minutes, *(array[known] for array in arrays)))
        return parts

    def score_warnings(self, recording: Recording, span: Span, level: float) -> WarningScore | None:
        timeline = _timeline_of(recording, span)
        if not len(timeline.origins):
            return None
        histories = timeline.windows(open_to_warning(timeline, level)).histories
        return score_warnings(timeline, self.forecaster.predict(histories, [None] * len(histories)).peaks, level)

    def _attention(self, histories: Histories) -> Floats:
        with torch.inference_mode():
            return self.forecaster.network.recent.attend(build_inputs(histories).recent)[1].numpy()


def _timeline_of(recording: Recording, span: Span) -> Timeline:
    first, stop = span.rows(len(recording.series))
    since_minute = int(recording.series.minutes[first]) if first < stop else END_MINUTE
    return Timeline.since(recording.series[:stop], since_minute)
