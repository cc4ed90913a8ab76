"""Forecasts beside what happened, and their scores beside those of "same as now"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from breathzone.kit.arrays import Floats, Ints
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.splits import Span


@dataclass(frozen=True)
class HorizonForecasts:
    """One model's forecasts of one recording at one horizon, in µg/m³ and in order of time."""

    series: str
    horizon_minutes: int
    minutes: Ints  # [n], the Unix minute that each forecast is for
    truths: Floats  # [n]
    persistence: Floats  # [n]
    ranges: Floats  # [n, 3]: the low end of the 80 % range, the forecast, the high end
    attention: Floats  # [n, steps], oldest step first


class Model(Protocol):
    """A trained model that can be run over a stretch of a recording. Its paper holds out the last `test_share`."""

    name: str
    test_share: float
    step_minutes: int

    def forecast(self, recording: Recording, span: Span) -> list[HorizonForecasts]: ...


@dataclass(frozen=True)
class Errors:
    """`r2` is None where the truth never varies."""

    mae: float
    rmse: float
    mse: float
    r2: float | None


@dataclass(frozen=True)
class Score:
    """`ratio` is the model's MAE over persistence's, or None where persistence is perfect."""

    series: str
    horizon_minutes: int
    count: int
    model: Errors
    persistence: Errors
    ratio: float | None
    range_held: float


def errors_of(forecasts: Floats, truths: Floats) -> Errors:
    misses = forecasts.astype(np.float64) - truths
    mse = float(np.square(misses).mean())
    r2 = 1 - mse / float(truths.var(dtype=np.float64)) if np.ptp(truths) else None
    return Errors(float(np.abs(misses).mean()), mse**0.5, mse, r2)


def score(name: str, parts: Sequence[HorizonForecasts]) -> Score:
    """Score forecasts at one horizon as one pool."""
    truths = np.concatenate([part.truths for part in parts])
    low, middle, high = np.concatenate([part.ranges for part in parts]).T
    model = errors_of(middle, truths)
    persistence = errors_of(np.concatenate([part.persistence for part in parts]), truths)
    ratio = model.mae / persistence.mae if persistence.mae else None
    held = float(((low <= truths) & (truths <= high)).mean())
    return Score(name, parts[0].horizon_minutes, len(truths), model, persistence, ratio, held)


def scores_of(parts: Sequence[HorizonForecasts]) -> list[Score]:
    """Score each recording at each horizon and, where there are several, all of them together."""
    scores = []
    for horizon in sorted({part.horizon_minutes for part in parts}):
        alike = [part for part in parts if part.horizon_minutes == horizon]
        scores += [score(part.series, [part]) for part in alike]
        if len(alike) > 1:
            scores.append(score("all together", alike))
    return scores


def backtest(
    model: Model, recordings: Sequence[Recording], span: Span, progress: Callable[[str], None] = lambda name: None
) -> list[HorizonForecasts]:
    """Forecast the span of each recording. One with nothing to score there is left out."""
    parts = []
    for recording in recordings:
        parts += [part for part in model.forecast(recording, span) if len(part.truths)]
        progress(recording.name)
    if not parts:
        step = "minutes in a row" if model.step_minutes == 1 else "hours"
        raise ValueError(
            f"There is nothing to score from {span.start:.0%} to {span.end:.0%} of the data: "
            f"{model.name} needs ten {step} with readings, and a later reading to check the forecast against."
        )
    return parts
