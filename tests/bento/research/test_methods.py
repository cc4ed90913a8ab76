from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn import metrics
from statsmodels.tsa.stattools import acf, pacf

from breathzone.intake.imports.reader import ImportOptions, read_file
from breathzone_bento.research.experiments import SHIPPED, load_model, train_and_test
from breathzone_bento.research.paper import cases_in
from breathzone_bento.research.recipes import RECIPES, dropouts_of, with_plan
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.results import errors_of, scores_of
from breathzone_bento.research.search import Trial, narrowed
from breathzone_bento.research.splits import Span, walk_forward
from breathzone_bento.research.study import study
from tests.bento.research.made import START_MINUTE, recording_of, waves


def quiet(curves):
    pass


def test_walk_forward_folds_follow_one_another_and_each_is_70_to_30():
    folds = walk_forward(0.85, 5)
    assert (len(folds), folds[-1].end) == (5, 0.85)
    assert all(earlier.end == later.start for earlier, later in pairwise(folds))
    assert [fold.start / fold.end for fold in folds] == pytest.approx([0.7] * 5)


def test_pairs_are_ten_minutes_and_the_fifth_after_and_cross_no_gap_or_split():
    values = np.arange(202.0)
    values[[60, 61]] = np.nan
    earlier, later = (cases_in(recording_of(values), span) for span in (Span(0, 0.85), Span(0.85, 1)))
    for pairs in (earlier, later):
        np.testing.assert_array_equal(pairs.windows, pairs.truths[:, None] + np.arange(-14, -4))
        np.testing.assert_array_equal(pairs.minutes - START_MINUTE, pairs.truths)
    assert (earlier.truths.max(), later.windows[:, -1].min()) == (171, 172)


def test_the_papers_model_learns_what_ten_minutes_can_tell():
    recipe = with_plan(RECIPES["c1"], epochs=15, learning_rate=0.005, patience=15)
    (score,) = scores_of(train_and_test(recipe, [recording_of(waves(700))], quiet).test)
    assert score.ratio < 0.4
    assert 0.6 < score.range_held < 0.95


@pytest.mark.parametrize(("name", "count"), [("c1", 300), ("falnet", 150)])
def test_the_test_share_has_no_part_in_the_weights_but_the_seed_has(name, count):
    recipe, values = with_plan(RECIPES[name], epochs=1), waves(count)
    changed = np.where(np.arange(count) < round((1 - recipe.test_share) * count), values, 900)
    first, second, reseeded = (
        train_and_test(with_plan(recipe, seed=seed), [recording_of(each, recipe.step_minutes)], quiet).model.to_bytes()
        for each, seed in ((values, 0), (changed, 0), (values, 1))
    )
    assert first == second != reseeded


@pytest.mark.parametrize("name", ["served", "falnet", "c1"])
def test_changing_everything_after_the_forecast_moment_changes_no_forecast(name):
    values = waves(300)
    values[[150, 195, 196]] = np.nan
    if name in SHIPPED:
        model = load_model(SHIPPED[name].read_bytes())
    else:
        model = train_and_test(with_plan(RECIPES[name], epochs=1), [recording_of(values)], quiet).model
    moment = 220
    changed = np.where(np.arange(300) <= moment, values, 5000 - values)
    before, after = (model.forecast(recording_of(each, model.step_minutes), Span(0, 1)) for each in (values, changed))
    for one, other in zip(before, after, strict=True):
        made = one.minutes - one.horizon_minutes - START_MINUTE
        assert moment * model.step_minutes in made
        same = (one.ranges == other.ranges).all(axis=1)
        np.testing.assert_array_equal(same, made <= moment * model.step_minutes)


def test_a_file_becomes_minute_medians_and_hourly_means():
    rows = [
        f"2026-01-01T00:{at:02}:{second}Z,{pm25},40" for at in range(60) for second, pm25 in [(10, 1), (30, 2), (50, 9)]
    ]
    rows += ["2026-01-01T02:00:10Z,7,"]
    recording = Recording.from_file("", read_file("\n".join(["time,pm25,no2", *rows]).encode(), ImportOptions()))
    assert recording.series.medians.tolist() == [2] * 60 + [7]
    np.testing.assert_array_equal(recording.hours(), [[4, np.nan, np.nan, 40, np.nan, np.nan], *[[np.nan] * 6] * 2])


def test_errors_agree_with_scikit_learn():
    truths, forecasts = np.random.default_rng(0).random((2, 50), np.float32)
    found = errors_of(forecasts, truths)
    functions = (
        metrics.mean_absolute_error,
        metrics.root_mean_squared_error,
        metrics.mean_squared_error,
        metrics.r2_score,
    )
    expected = [function(truths, forecasts) for function in functions]
    assert [found.mae, found.rmse, found.mse, found.r2] == pytest.approx(expected, rel=1e-5)
    assert errors_of(forecasts, np.ones(50, np.float32)).r2 is None


@pytest.mark.parametrize(
    ("pattern", "rate", "expected"),
    [
        ("none", 0.3, (0, 0, 0)),
        ("uniform", 0.2, (0.2, 0.2, 0.2)),
        ("pyramid", 0.2, (0.1, 0.2, 0.1)),
        ("pyramid", 0.1, (0, 0.1, 0.1, 0)),
        ("terminal", 0.2, (0, 0.1, 0.2)),
    ],
)
def test_dropout_patterns_give_the_rates_that_the_paper_reports(pattern, rate, expected):
    assert dropouts_of(pattern, rate, len(expected)) == expected


def test_the_fine_space_holds_what_the_five_best_trials_used():
    rates = [8.2e-4, 7.9e-4, 4.4e-4, 1.1e-4, 3e-3, 9e-3]
    trials = [Trial("coarse", {"units": at, "rate": rate}, at, 1, False) for at, rate in enumerate(rates)]
    trials.append(replace(trials[0], choices={"units": 9, "rate": 0.01}, mae=-1, pruned=True))
    narrow = narrowed({"units": list(range(10)), "rate": (1e-4, 1e-2)}, trials[::-1])
    assert narrow == {"units": [0, 1, 2, 3, 4], "rate": [1e-4, 4e-4, 8e-4]}


def test_the_study_recovers_a_known_process_with_or_without_gaps():
    random = np.random.default_rng(0)
    values = 50 + np.convolve(random.normal(size=3100), 0.8 ** np.arange(101), "valid")
    whole, gappy = (study(each, 3, 0) for each in (values, np.where(random.random(3000) < 0.3, np.nan, values)))
    assert whole.acf == pytest.approx(acf(values, nlags=3)[1:], abs=0.005)
    assert whole.pacf == pytest.approx(pacf(values, 3, "ols")[1:], abs=1e-6)
    for found in (whole, gappy):
        assert found.acf == pytest.approx([0.8, 0.64, 0.512], abs=0.05)
        assert found.pacf == pytest.approx([0.8, 0, 0], abs=0.08)
        assert found.mutual_information[0] == pytest.approx(-np.log(1 - 0.8**2) / 2, abs=0.08)
        assert found.adf.p_value < 0.01
    assert study(500 + random.normal(size=500).cumsum(), 3, 0).adf.p_value > 0.05


def test_a_lag_that_no_shift_spans_has_no_value():
    found = study(np.where(np.arange(480) % 24 < 4, waves(480), np.nan), 5, 0)
    for measure in (found.acf, found.pacf, found.mutual_information):
        assert np.isnan(measure).tolist() == [False, False, False, True, True]
