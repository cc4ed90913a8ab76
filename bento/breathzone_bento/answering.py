"""Answer a batch of callers' requests with as few forward passes as their models allow."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import structlog
import torch

from breathzone.forecasts.hourly_shape import HISTORY_HOURS, POLLUTANTS
from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import HISTORY_MINUTES, MEANS_MINUTES
from breathzone.forecasts.wire import HourRequest, MinuteRequest, Reply, from_text, to_text
from breathzone_bento.falnet.forecaster import HourlyForecaster
from breathzone_bento.minute.forecaster import Forecaster

log = structlog.get_logger()


class Answerer:
    def __init__(self, minute_model: Callable[[str], Forecaster], hourly_model: HourlyForecaster) -> None:
        self._minute_model = minute_model
        self._hourly_model = hourly_model

    def answer(self, texts: Sequence[str]) -> list[str]:
        """A request that fails does so alone."""
        try:
            return [to_text(reply) for reply in self._together(texts)]
        except Exception as error:
            if len(texts) > 1:
                return [self.answer([text])[0] for text in texts]
            log.error("could not answer a request", exc_info=error)
            return [to_text(Reply(error=type(error).__name__))]

    @torch.inference_mode()
    def _together(self, texts: Sequence[str]) -> list[Reply]:
        replies: dict[int, Reply] = {}
        by_version: dict[str, dict[int, MinuteRequest]] = defaultdict(dict)
        for place, text in enumerate(texts):
            request: MinuteRequest | HourRequest = from_text(text, MinuteRequest | HourRequest)  # type: ignore[arg-type]
            if isinstance(request, MinuteRequest):
                by_version[request.shared_version][place] = request
            else:
                histories = np.frombuffer(request.histories, np.float32).reshape(-1, HISTORY_HOURS, len(POLLUTANTS))
                replies[place] = Reply(self._hourly_model.predict(histories).tobytes())
        for version, requests in by_version.items():
            replies.update(zip(requests, self._minutes(version, list(requests.values())), strict=True))
        return [replies[place] for place in range(len(texts))]

    def _minutes(self, version: str, requests: list[MinuteRequest]) -> list[Reply]:
        parts = [part for request in requests for part in request.personal]
        predictions = self._minute_model(version).predict(Histories.joined(list(map(_histories, requests))), parts)
        bounds = pairwise(np.cumsum([0, *(len(request.personal) for request in requests)]))
        return [
            Reply(predictions.values[start:end].tobytes(), predictions.personal[start:end].tobytes())
            for start, end in bounds
        ]


def _histories(request: MinuteRequest) -> Histories:
    count = len(request.personal)
    return Histories(
        np.frombuffer(request.medians, np.float32).reshape(count, HISTORY_MINUTES),
        np.frombuffer(request.means, np.float32).reshape(count, MEANS_MINUTES),
        np.array(request.last_minutes, np.int64).reshape(count),
    )
