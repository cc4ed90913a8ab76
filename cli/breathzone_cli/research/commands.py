"""`breathzone analyze`, `train`, `tune` and `evaluate`. Heavy modules load inside them, to keep `--help` quick."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from breathzone_cli.research.run import (
    NamedFigure,
    Run,
    pretty_json,
    progress,
    research_command,
    scores_table,
    table_of,
)

if TYPE_CHECKING:
    from breathzone_bento.fitting import Curves
    from breathzone_bento.research.recipes import Recipe
    from breathzone_bento.research.recordings import Recording
    from breathzone_bento.research.results import HorizonForecasts, Model

_STEP_NAMES = {1: "minute", 60: "hour"}
_COUNT = click.IntRange(min=1)
_FOLDS = 5
_BEST_SHOWN = 3

_recipe_option = click.option(
    "--model", default="c1", help="c1, c2 or c3 (the wearable paper's), falnet, or a recipe.json from tune or train."
)
_epochs_option = click.option("--epochs", type=_COUNT, help="At most this many, instead of the recipe's.")


@research_command
@click.option("--lags", type=click.IntRange(1, 100), default=30, help="How many steps back to look.")
@click.option("--hourly", is_flag=True, help="Study hourly means. Files of hourly readings always are.")
def analyze(run: Run, lags: int, hourly: bool) -> None:
    """Describe the PM2.5 in FILES: summary, stationarity, autocorrelation and mutual information."""
    import numpy as np

    from breathzone.forecasts.windows import Timeline
    from breathzone_bento.research.plots import study_figure
    from breathzone_bento.research.study import study

    recordings = run.sources.read(60 if hourly else 1)
    reports, tables, figures = [], [], []
    with progress("Series", len(recordings)) as update:
        for number, recording in enumerate(recordings, 1):
            step = "hour" if hourly or recording.series.holds.min() >= 60 else "minute"
            values = (recording.hours()[:, 0] if step == "hour" else Timeline.of(recording.series).medians).astype(
                np.float64
            )
            found = study(values, lags, run.seed)
            reports.append({"series": recording.name, "step": step, **asdict(found)})
            facts = asdict(found.summary) | {f"ADF {name}": value for name, value in asdict(found.adf).items()}
            rows = [(name.replace("_", " "), value) for name, value in facts.items()]
            by_lag = zip(range(1, lags + 1), found.acf, found.pacf, found.mutual_information, strict=True)
            tables.append(table_of(recording.name, (f"PM2.5 (µg/m³) by the {step}", ""), rows))
            tables.append(table_of("", (f"Lag ({step}s)", "ACF", "PACF", "Mutual information"), by_lag))
            figures.append((f"study-{number}", study_figure(recording.name, values, found, step)))
            update(recording.name, 1)
    run.finish({"studies": reports}, tables, figures)


@research_command
@_recipe_option
@_epochs_option
@click.option("--walk-forward", is_flag=True, help=f"Also validate on {_FOLDS} walk-forward folds.")
@click.option("--no-attention", is_flag=True, help="FALNet only: leave out the attention.")
@click.option("--no-decomposition", is_flag=True, help="FALNet only: leave out STL and the FFT.")
@click.option("--remove-outliers", is_flag=True, help="FALNet only: drop inputs outside the IQR fences, as published.")
def train(
    run: Run,
    model: str,
    epochs: int | None,
    walk_forward: bool,
    no_attention: bool,
    no_decomposition: bool,
    remove_outliers: bool,
) -> None:
    """Train a model on FILES, and test it on their last 15 % (FALNet: 20 %)."""
    from breathzone_bento.research.experiments import fold_scores, train_and_test
    from breathzone_bento.research.plots import learning_figure
    from breathzone_bento.research.recipes import FALNetRecipe
    from breathzone_bento.research.results import scores_of

    recipe = _load_recipe(model, epochs, run.seed)
    if isinstance(recipe, FALNetRecipe):
        network = replace(
            recipe.network,
            attention=recipe.network.attention and not no_attention,
            decomposition=recipe.network.decomposition and not no_decomposition,
            remove_outliers=recipe.network.remove_outliers or remove_outliers,
        )
        recipe = FALNetRecipe(network, recipe.plan)
    elif no_attention or no_decomposition or remove_outliers:
        raise click.UsageError("--no-attention, --no-decomposition and --remove-outliers need --model falnet.")
    recordings = run.sources.read(recipe.step_minutes)
    validation = []
    if walk_forward:
        with progress("Fold", _FOLDS) as update:
            for fold in fold_scores(recipe, recordings, _FOLDS, lambda curves: update(_status(curves), 0)):
                validation.append(fold)
                update(f"MAE {fold.model.mae:.3f}, persistence {fold.persistence.mae:.3f}", 1)
    with progress("Epoch", recipe.plan.epochs) as update:
        trained = train_and_test(recipe, recordings, lambda curves: update(_status(curves), 1))
    run.write("model.safetensors", trained.model.to_bytes())
    run.write("recipe.json", pretty_json(recipe))
    validation.append(trained.validation)
    test = scores_of(trained.test)
    run.finish(
        {
            "recipe": recipe,
            "curves": trained.curves,
            "validation": validation,
            "test": test,
            "unscored": _unscored(recordings, trained.test),
        },
        [scores_table("Validation", validation), scores_table(f"Test: the last {recipe.test_share:.0%}", test)],
        [("learning", learning_figure(trained.curves, recipe.loss_name)), *_figures(trained.model, trained.test)],
    )


@research_command
@_recipe_option
@_epochs_option
@click.option("--coarse-trials", type=_COUNT, default=40, help="Trials in the wide space.")
@click.option("--fine-trials", type=click.IntRange(min=0), default=40, help="Trials around the five best.")
@click.option("--runs", type=_COUNT, default=3, help="Trainings of each trial, from different seeds.")
@click.option("--folds", type=click.IntRange(1, 10), default=_FOLDS, help="Walk-forward folds.")
def tune(run: Run, model: str, epochs: int | None, **budget: int) -> None:
    """Search for a model's best settings on FILES, coarse to fine. The test share is never used."""
    from breathzone_bento.research.plots import search_figure
    from breathzone_bento.research.search import Budget, ranked, search

    recipe = _load_recipe(model, epochs, run.seed)
    recordings = run.sources.read(recipe.step_minutes)
    with progress("Trial", budget["coarse_trials"] + budget["fine_trials"]) as update:
        trials = search(
            recipe,
            recordings,
            Budget(**budget),
            on_epoch=lambda curves: update(_status(curves), 0),
            on_trial=lambda trial: update("pruned" if trial.pruned else f"MAE {trial.mae:.3f}", 1),
        )
    best = ranked(trials)[:_BEST_SHOWN]
    run.write("recipe.json", pretty_json(recipe.with_choices(best[0].choices)))
    headers = ("Stage", *(name.replace("_", " ").capitalize() for name in recipe.space), "MAE", "Persistence")
    rows = [(each.stage, *map(_setting, each.choices.values()), each.mae, each.persistence_mae) for each in best]
    run.finish(
        {"budget": budget, "best": best, "trials": trials},
        [table_of("The best settings on validation", headers, rows)],
        [("search", search_figure(trials))],
    )


@research_command
@click.option("--model", default="served", help="served (the minute model), falnet, or a model.safetensors from train.")
@click.option(
    "--last",
    type=click.FloatRange(0, 1, min_open=True),
    help="The share of each series to score: by default 0.15, or 0.2 for FALNet. Use 1 for data new to the model.",
)
@click.option(
    "--level", type=click.FloatRange(0, min_open=True), default=35, help="The alert level for warnings, µg/m³."
)
def evaluate(run: Run, model: str, last: float | None, level: float) -> None:
    """Score a trained model on the end of FILES, beside persistence, and the minute model's warnings of high air."""
    from breathzone.forecasts.warning_scores import WarningScore
    from breathzone_bento.research.experiments import SHIPPED, load_model
    from breathzone_bento.research.results import backtest, scores_of
    from breathzone_bento.research.served import MinuteModel
    from breathzone_bento.research.splits import Span

    loaded = load_model((SHIPPED.get(model.lower()) or _file_of(model, SHIPPED)).read_bytes())
    share = last or loaded.test_share
    recordings = run.sources.read(loaded.step_minutes)
    with progress("Series", len(recordings)) as update:
        parts = backtest(loaded, recordings, Span(1 - share, 1), lambda name: update(name, 1))
    scores = scores_of(parts)
    report = {"model": model, "last": share, "test": scores, "unscored": _unscored(recordings, parts)}
    tables = [scores_table(f"Test of {loaded.name}: the last {share:.0%}", scores)]
    if isinstance(loaded, MinuteModel):
        scored = [(each.name, loaded.score_warnings(each, Span(1 - share, 1), level)) for each in recordings]
        warnings = [(name, score) for name, score in scored if score]
        if len(warnings) > 1:
            warnings.append(("all together", WarningScore.total([score for _, score in warnings])))
        report["warnings"] = [{"series": name, **asdict(score), "f1": score.f1} for name, score in warnings]
        rows = [(name, score.came_true, score.false_alarms, score.missed, score.f1) for name, score in warnings]
        tables.append(
            table_of(f"Warnings of air above {level:g} µg/m³", ("", "Came true", "False", "Missed", "F1"), rows)
        )
    run.finish(report, tables, _figures(loaded, parts))


def _file_of(model: str, names: Iterable[str]) -> Path:
    if not Path(model).is_file():
        raise click.BadParameter(f"{model} is not a file, nor one of {', '.join(names)}.", param_hint="--model")
    return Path(model)


def _load_recipe(model: str, epochs: int | None, seed: int) -> "Recipe":
    from breathzone_bento.research.recipes import RECIPES, parse_recipe, with_plan

    recipe = RECIPES.get(model.lower()) or parse_recipe(_file_of(model, RECIPES).read_bytes())
    return with_plan(recipe, epochs=epochs or recipe.plan.epochs, seed=seed)


def _unscored(recordings: "Sequence[Recording]", parts: "Sequence[HorizonForecasts]") -> list[str]:
    scored = {part.series for part in parts}
    names = [recording.name for recording in recordings if recording.name not in scored]
    for name in names:
        click.echo(f"{name} is left out of the test: that part of it has too few readings in a row.", err=True)
    return names


def _status(curves: "Curves") -> str:
    return f"training loss {curves.training[-1]:.4f}, validation loss {curves.validation[-1]:.4f}"


def _setting(value: object) -> str:
    return f"{value:.2g}" if isinstance(value, float) else str(value)


def _figures(model: "Model", parts: "Sequence[HorizonForecasts]") -> Iterator[NamedFigure]:
    """Yield each recording's forecasts at the nearest horizon, numbered as the table lists them, and the attention."""
    import numpy as np

    from breathzone_bento.research.plots import attention_figure, forecast_figure

    horizon = min(part.horizon_minutes for part in parts)
    nearest = [part for part in parts if part.horizon_minutes == horizon]
    for number, part in enumerate(nearest, 1):
        yield f"forecast-{number}", forecast_figure(part, model.step_minutes)
    weights = np.concatenate([part.attention for part in nearest])
    yield "attention", attention_figure(weights, _STEP_NAMES[model.step_minutes])
