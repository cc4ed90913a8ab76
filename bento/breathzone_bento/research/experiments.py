"""Training with a held-out test, walk-forward validation, and loading what was trained."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from breathzone_bento.checkpoints import BadCheckpoint
from breathzone_bento.falnet.forecaster import FALNET_WEIGHTS_PATH, HourlyForecaster
from breathzone_bento.fitting import Curves
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.research.paper import PaperModel
from breathzone_bento.research.recipes import FALNetRecipe, Recipe
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.results import HorizonForecasts, Model, Score, backtest, score
from breathzone_bento.research.served import HourlyModel, MinuteModel
from breathzone_bento.research.splits import Span, walk_forward
from breathzone_bento.weights import MINUTE_WEIGHTS_PATH

SHIPPED = {"served": MINUTE_WEIGHTS_PATH, "falnet": FALNET_WEIGHTS_PATH}


@dataclass(frozen=True)
class TrainingResult:
    model: PaperModel | HourlyModel
    curves: Curves
    validation: Score
    test: list[HorizonForecasts]


def train_and_test(
    recipe: Recipe, recordings: Sequence[Recording], progress: Callable[[Curves], None]
) -> TrainingResult:
    end = 1 - recipe.test_share
    validation = Span(end * (1 - recipe.validation_share), end)
    model, curves = recipe.train(recordings, validation, progress)
    validated = score("validation", backtest(model, recordings, validation))
    if isinstance(recipe, FALNetRecipe) and isinstance(model, HourlyModel):
        model = recipe.refit(model, recordings, validation)
    return TrainingResult(model, curves, validated, backtest(model, recordings, Span(end, 1)))


def fold_scores(
    recipe: Recipe, recordings: Sequence[Recording], folds: int, progress: Callable[[Curves], None]
) -> Iterator[Score]:
    """Train afresh for each walk-forward fold, and yield its validation score. The test share is never touched."""
    for number, span in enumerate(walk_forward(1 - recipe.test_share, folds), 1):
        model, _ = recipe.train(recordings, span, progress)
        yield score(f"fold {number}", backtest(model, recordings, span))


def load_model(data: bytes) -> Model:
    """Load the weights of whichever model they belong to."""
    with suppress(BadCheckpoint):
        return HourlyModel(HourlyForecaster.from_bytes(data))
    with suppress(BadCheckpoint):
        return PaperModel.from_bytes(data)
    with suppress(BadCheckpoint):
        return MinuteModel(Forecaster.from_bytes(data))
    raise BadCheckpoint("These are not the weights of a Breathzone model, such as the model.safetensors of train.")
