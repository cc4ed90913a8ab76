"""What can be trained: each paper's network and training plan, its splits, and its search space."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, ClassVar, Self

import msgspec

from breathzone.kit.arrays import Floats
from breathzone.kit.times import HOUR_MINUTES
from breathzone_bento.attention_lstm import AttentionLSTMConfig
from breathzone_bento.falnet import training as falnet
from breathzone_bento.falnet.network import FALNetConfig
from breathzone_bento.fitting import Curves, Plan
from breathzone_bento.research import paper
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.served import FALNET_TEST_SHARE, HourlyModel
from breathzone_bento.research.splits import FOLD_VALIDATION_SHARE, Span

Choices = Mapping[str, Any]
Space = Mapping[str, list[Any] | tuple[float, float]]
"""For each setting, a list of values to choose from, or the ends of a range to draw from on a log scale."""

_WIDTHS = (128, 64, 32, 16, 8)
_RATES = [0.0, 0.1, 0.2, 0.3]
_MIN_BATCHES_AN_EPOCH = 100


def dropouts_of(pattern: str, rate: float, layers: int) -> tuple[float, ...]:
    """Spread a dropout rate over the layers. It falls by 0.1 with each layer away from the pattern's peak."""
    if pattern == "none":
        return (0.0,) * layers
    distances = {
        "uniform": [0] * layers,
        "pyramid": [int(abs(layer - (layers - 1) / 2)) for layer in range(layers)],
        "terminal": list(range(layers - 1, -1, -1)),
    }[pattern]
    return tuple(max(0.0, round(rate - distance / 10, 2)) for distance in distances)


class PaperRecipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="attention-lstm", tag_field="model"):
    network: AttentionLSTMConfig
    plan: Plan

    test_share: ClassVar[float] = paper.TEST_SHARE
    validation_share: ClassVar[float] = FOLD_VALIDATION_SHARE
    step_minutes: ClassVar[int] = 1
    loss_name: ClassVar[str] = "Squared error of standardised levels"
    space: ClassVar[Space] = {
        "units": ["-".join(map(str, widths)) for layers in (3, 4, 5) for widths in combinations(_WIDTHS, layers)],
        "dropout_pattern": ["none", "uniform", "pyramid", "terminal"],
        "dropout": _RATES,
        "learning_rate": (1e-4, 1e-2),
        "l2": (1e-5, 1e-2),
    }

    def __post_init__(self) -> None:
        if (self.network.inputs, self.network.outputs, self.network.steps) != (1, 1, paper.WINDOW_MINUTES):
            raise ValueError(f"the paper's network has 1 input, 1 output and {paper.WINDOW_MINUTES} steps")

    def with_choices(self, choices: Choices) -> Self:
        units = tuple(map(int, choices["units"].split("-")))
        dropouts = dropouts_of(choices["dropout_pattern"], choices["dropout"], len(units))
        network = replace(self.network, units=units, dropouts=dropouts)
        return type(self)(network, replace(self.plan, learning_rate=choices["learning_rate"], l2=choices["l2"]))

    def train(
        self, recordings: Sequence[Recording], validation: Span, progress: Callable[[Curves], None]
    ) -> tuple[paper.PaperModel, Curves]:
        return paper.train(recordings, validation, self.network, self.plan, progress)


class FALNetRecipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="falnet", tag_field="model"):
    network: FALNetConfig
    plan: Plan

    test_share: ClassVar[float] = FALNET_TEST_SHARE
    validation_share: ClassVar[float] = 0.1
    step_minutes: ClassVar[int] = HOUR_MINUTES
    loss_name: ClassVar[str] = "Absolute error (µg/m³)"
    space: ClassVar[Space] = {
        "units": [32, 64, 128],
        "heads": [2, 4, 8],
        "dropout": _RATES,
        "learning_rate": (1e-4, 1e-2),
        "l2": (1e-6, 1e-2),
    }

    def __post_init__(self) -> None:
        if self.network.heads < 1 or self.network.units % self.network.heads:
            raise ValueError("units must be a multiple of heads")

    def with_choices(self, choices: Choices) -> Self:
        network = replace(self.network, units=choices["units"], heads=choices["heads"], dropout=choices["dropout"])
        return type(self)(network, replace(self.plan, learning_rate=choices["learning_rate"], l2=choices["l2"]))

    def train(
        self, recordings: Sequence[Recording], validation: Span, progress: Callable[[Curves], None]
    ) -> tuple[HourlyModel, Curves]:
        series, cuts, plan = self._before(recordings, validation)
        forecaster, curves = falnet.train(series, cuts, self.network, plan, progress)
        return HourlyModel(forecaster), curves

    def refit(self, model: HourlyModel, recordings: Sequence[Recording], validation: Span) -> HourlyModel:
        series, _, plan = self._before(recordings, validation)
        return HourlyModel(falnet.refit(model.forecaster, series, plan))

    def _before(self, recordings: Sequence[Recording], validation: Span) -> tuple[list[Floats], list[int], Plan]:
        """Return the hours up to the span's end, where in each the span starts, and the plan for that much data."""
        series, cuts = [], []
        for recording in recordings:
            hours = recording.hours()
            cut, stop = validation.rows(len(hours))
            series.append(hours[:stop])
            cuts.append(cut)
        # One station's months would make too few steps at the batch size that suits twelve stations' years.
        batch_size = min(self.plan.batch_size, max(32, sum(cuts) // _MIN_BATCHES_AN_EPOCH))
        return series, cuts, replace(self.plan, batch_size=batch_size)


Recipe = PaperRecipe | FALNetRecipe

# From the text of the wearable paper's section 4.2: its Table 1 swaps the learning rate and the L2 strength.
RECIPES: dict[str, Recipe] = {
    "c1": PaperRecipe(AttentionLSTMConfig(dropouts=(0.1, 0.2, 0.1)), Plan(learning_rate=8e-4, l2=3e-4)),
    "c2": PaperRecipe(AttentionLSTMConfig(dropouts=(0.2, 0.2, 0.2)), Plan(learning_rate=4e-4, l2=3e-4)),
    "c3": PaperRecipe(AttentionLSTMConfig(dropouts=(0.0, 0.2, 0.0)), Plan(learning_rate=4e-4, l2=9e-4)),
    "falnet": FALNetRecipe(FALNetConfig(), falnet.PLAN),
}


def parse_recipe(data: bytes) -> Recipe:
    try:
        recipe: Recipe = msgspec.json.decode(data, type=Recipe)
    except msgspec.DecodeError as error:
        raise ValueError(f"This is not a recipe, such as the recipe.json that train and tune write: {error}") from error
    if min(recipe.plan.epochs, recipe.plan.batch_size) < 1:
        raise ValueError("A recipe's epochs and batch_size must be at least 1.")
    return recipe


def with_plan(recipe: Recipe, **changes: Any) -> Recipe:
    return msgspec.structs.replace(recipe, plan=replace(recipe.plan, **changes))
