"""Answer a batch of callers' questions with as few forward passes as their models allow."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import structlog

from breathzone.forecasts.hourly_shape import HISTORY_HOURS, POLLUTANTS
from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import HISTORY_MINUTES, MEANS_MINUTES
from breathzone.forecasts.wire import HourQuestion, MinuteQuestion, Reply, from_text, to_text
from breathzone_bento.falnet.forecaster import HourlyForecaster
from breathzone_bento.minute.forecaster import Forecaster

log = structlog.get_logger()


class Answerer:
    def __init__(self, minute_model: Callable[[str], Forecaster], hourly_model: HourlyForecaster) -> None:
        self._minute_model = minute_model
        self._hourly_model = hourly_model

    def answer(self, texts: Sequence[str]) -> list[str]:
        """A question that fails does so alone."""
        try:
            return [to_text(reply) for reply in self._together(texts)]
        except Exception as error:
            if len(texts) > 1:
                return [self.answer([text])[0] for text in texts]
            log.error("could not answer a question", exc_info=error)
            return [to_text(Reply(error=type(error).__name__))]

    def _together(self, texts: Sequence[str]) -> list[Reply]:
        replies: dict[int, Reply] = {}
        by_version: dict[str, dict[int, MinuteQuestion]] = defaultdict(dict)
        for place, text in enumerate(texts):
            question: MinuteQuestion | HourQuestion = from_text(text, MinuteQuestion | HourQuestion)  # type: ignore[arg-type]
            if isinstance(question, MinuteQuestion):
                by_version[question.shared_version][place] = question
            else:
                histories = np.frombuffer(question.histories, np.float32).reshape(-1, HISTORY_HOURS, len(POLLUTANTS))
                replies[place] = Reply(self._hourly_model.predict(histories).tobytes())
        for version, questions in by_version.items():
            replies.update(zip(questions, self._minutes(version, list(questions.values())), strict=True))
        return [replies[place] for place in range(len(texts))]

    def _minutes(self, version: str, questions: list[MinuteQuestion]) -> list[Reply]:
        parts = [part for question in questions for part in question.personal]
        predictions = self._minute_model(version).predict(Histories.joined(list(map(_histories, questions))), parts)
        bounds = pairwise(np.cumsum([0, *(len(question.personal) for question in questions)]))
        return [
            Reply(predictions.values[start:end].tobytes(), predictions.personal[start:end].tobytes())
            for start, end in bounds
        ]


def _histories(question: MinuteQuestion) -> Histories:
    count = len(question.personal)
    return Histories(
        np.frombuffer(question.medians, np.float32).reshape(count, HISTORY_MINUTES),
        np.frombuffer(question.means, np.float32).reshape(count, MEANS_MINUTES),
        np.array(question.last_minutes, np.int64).reshape(count),
    )
