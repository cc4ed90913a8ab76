"""The wearable paper's coarse-to-fine search with tree-structured Parzen estimators (its section 3.5)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

import optuna

from breathzone_bento.fitting import Curves
from breathzone_bento.research.experiments import fold_scores
from breathzone_bento.research.recipes import Choices, Recipe, Space, with_plan
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.results import Score

Stage = Literal["coarse", "fine"]

LEADERS = 5
_VALUES_KEPT_OF_A_RANGE = 3


@dataclass(frozen=True)
class Budget:
    """Each trial trains `runs` times on each of `folds` walk-forward folds."""

    coarse_trials: int
    fine_trials: int
    runs: int
    folds: int


@dataclass(frozen=True)
class Trial:
    """Validation errors in µg/m³. Those of a pruned trial cover only the folds that it reached."""

    stage: Stage
    choices: Choices
    mae: float
    persistence_mae: float
    pruned: bool


def ranked(trials: Sequence[Trial]) -> list[Trial]:
    """Return the trials that ran to the end, best first, with each set of choices once."""
    distinct = {tuple(trial.choices.values()): trial for trial in trials if not trial.pruned}
    return sorted(distinct.values(), key=lambda trial: trial.mae)


def narrowed(space: Space, trials: Sequence[Trial]) -> Space:
    """Keep only the values that the leading trials used. A range becomes their three best values, to one figure."""
    leaders = ranked(trials)[:LEADERS]
    narrow = {}
    for name, domain in space.items():
        used = [trial.choices[name] for trial in leaders]
        if isinstance(domain, tuple):
            used = list(dict.fromkeys(float(f"{value:.0e}") for value in used))[:_VALUES_KEPT_OF_A_RANGE]
        narrow[name] = sorted(set(used))
    return narrow


def search(
    recipe: Recipe,
    recordings: Sequence[Recording],
    budget: Budget,
    on_epoch: Callable[[Curves], None],
    on_trial: Callable[[Trial], None],
) -> list[Trial]:
    """Run both stages from the recipe's seed. Every trial sees the same folds and the same seeds."""
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    trials: list[Trial] = []

    def judge(stage: Stage, trial: optuna.Trial) -> Trial:
        candidate, seeds = recipe.with_choices(trial.params), range(recipe.plan.seed, recipe.plan.seed + budget.runs)
        runs = [fold_scores(with_plan(candidate, seed=seed), recordings, budget.folds, on_epoch) for seed in seeds]
        scores: list[Score] = []
        for fold, of_fold in enumerate(zip(*runs, strict=True), 1):
            scores += of_fold
            trial.report(mae := fmean(each.model.mae for each in scores), fold)
            if pruned := fold < budget.folds and bool(trial.should_prune()):
                break
        return Trial(stage, trial.params, mae, fmean(each.persistence.mae for each in scores), pruned)

    def explore(stage: Stage, space: Space, count: int) -> None:
        study = optuna.create_study(
            sampler=optuna.samplers.TPESampler(seed=recipe.plan.seed), pruner=optuna.pruners.MedianPruner(LEADERS)
        )
        distributions = {name: _distribution(domain) for name, domain in space.items()}
        for _ in range(count):
            trial = study.ask(distributions)
            # A narrow space is often sampled twice, and the same seeds would only give the same result.
            repeat = next((each for each in trials if each.choices == trial.params), None)
            trials.append(result := repeat or judge(stage, trial))
            if result.pruned:
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
            else:
                study.tell(trial, result.mae)
            on_trial(result)

    explore("coarse", recipe.space, budget.coarse_trials)
    explore("fine", narrowed(recipe.space, trials), budget.fine_trials)
    return trials


def _distribution(domain: list[str | float] | tuple[float, float]) -> optuna.distributions.BaseDistribution:
    if isinstance(domain, tuple):
        return optuna.distributions.FloatDistribution(*domain, log=True)
    return optuna.distributions.CategoricalDistribution(domain)
