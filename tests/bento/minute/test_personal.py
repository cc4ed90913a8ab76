import json

import numpy as np
import pytest

from breathzone_bento.minute.corrections import TARGETS
from breathzone_bento.minute.personal import NotEnoughData, tune
from breathzone_bento.minute.promotion import is_better, is_clearly_better, worth_keeping
from tests.bento.minute.made import (
    START_MINUTE,
    forecast,
    noisy_room,
    random_part,
    score,
    series_of,
    shipped,
    windows_since,
    workshop,
)

MINUTES = 1500


@pytest.fixture(scope="module")
def tuned():
    return tune(shipped(), series_of(workshop(MINUTES)), None, None)


def test_a_habit_is_learnt_and_carries_over_to_new_days(tuned):
    assert tuned.promoted
    assert json.loads(json.dumps(tuned.scores))["candidate_mae"] < tuned.scores["in_service_mae"]
    later = series_of(workshop(600, seed=1), range(3 * 1440, 3 * 1440 + 600))
    personal, shared = (score(later, part)[0].mae for part in (tuned.part, None))
    assert personal < 0.9 * shared


def test_the_held_out_minutes_teach_nothing_and_only_drop_what_does_not_help(tuned):
    other_noise, habit_ended = workshop(MINUTES), workshop(MINUTES)
    held_out = slice(tuned.trained_through - START_MINUTE + 1, None)
    other_noise[held_out], habit_ended[held_out] = workshop(MINUTES, seed=5)[held_out], noisy_room(MINUTES)[held_out]
    again, misled = (tune(shipped(), series_of(values), None, None) for values in (other_noise, habit_ended))
    assert again.part == tuned.part
    assert misled.part != tuned.part
    assert misled.scores["candidate_mae"] <= misled.scores["in_service_mae"]


def test_a_candidate_no_better_than_the_incumbent_loses(tuned):
    again = tune(shipped(), series_of(workshop(MINUTES)), tuned.part, tuned.trained_through)
    assert again.scores["in_service_mae"] == tuned.scores["candidate_mae"]
    assert not again.promoted


def test_the_test_starts_after_the_incumbents_training_data():
    series, incumbent = series_of(noisy_room(2000)), random_part(shipped(), 0)
    assert tune(shipped(), series, incumbent, START_MINUTE + 1700).scores["count"] == 2000 - 1701 - 5
    with pytest.raises(NotEnoughData, match="new to the model in service"):
        tune(shipped(), series, incumbent, START_MINUTE + 1900)


def test_flat_zeros_are_tuned_without_error_and_stay_zeros():
    tuning = tune(shipped(), series_of(np.zeros(700)), None, None)
    assert np.isfinite(list(tuning.scores.values())).all()
    assert not forecast(np.zeros(120), tuning.part)[:, 1].any()


@pytest.mark.parametrize("minutes", [range(0), range(1), range(400), range(0, 90_000, 30)])
def test_too_little_data_is_named(minutes):
    with pytest.raises(NotEnoughData, match="about 10 hours"):
        tune(shipped(), series_of(np.ones(len(minutes)), minutes), None, None)


def test_luck_is_rarely_promoted_and_a_steady_gain_is():
    luck = np.random.default_rng(0).normal(0, 0.002, (400, 48, 1)).repeat(TARGETS, axis=2)
    assert np.mean([is_clearly_better(gains) for gains in luck]) < 0.08
    assert all(is_clearly_better(gains + 0.002) for gains in luck)
    assert not is_clearly_better(np.tile([-0.001, *[0.01] * 5], (48, 1)))


def test_one_wearer_needs_only_a_gain_over_four_hours():
    uneven = np.array([0.05, -0.04, 0.03, -0.02])[:, None].repeat(TARGETS, axis=1)
    assert (is_better(uneven), is_clearly_better(uneven)) == (True, False)
    assert not any(is_better(gains) for gains in (uneven[:3], -uneven, uneven / 100))


def test_bad_luck_at_a_late_horizon_does_not_cost_a_wearer_the_nearest_gain():
    slight_loss, heavy_loss = (np.tile([0.004, 0.001, 0, loss, 0.001, -0.001], (4, 1)) for loss in (-0.001, -0.05))
    assert worth_keeping(slight_loss).tolist() == [True, True, True, True, True, False]
    assert worth_keeping(heavy_loss).tolist() == [True, True, False, False, True, False]
    assert not worth_keeping(-np.abs(heavy_loss)).any()


def test_better_medians_are_not_promoted_at_the_cost_of_the_warning(tuned):
    assert is_better(np.tile([0.02] * 5 + [0], (4, 1)))
    assert not is_better(np.tile([0.02] * 5 + [-0.01], (4, 1)))
    assert tuned.scores["candidate_warning_loss"] < tuned.scores["in_service_warning_loss"]


def test_tuning_does_not_trade_the_dose_for_the_median():
    def dusty(minutes, seed):
        random = np.random.default_rng(seed)
        return noisy_room(minutes, seed) + np.convolve(random.random(minutes) < 1 / 150, [60] * 8, "same")

    part = tune(shipped(), series_of(dusty(7 * 1440, seed=0)), None, None).part
    later = windows_since(series_of(dusty(4 * 1440, seed=1)), 0)
    known = np.isfinite(later.hour_means)
    doses = shipped().predict(later.histories, [part] * len(later)).hour_means[known, 1]
    assert doses.sum() == pytest.approx(later.hour_means[known].sum(), rel=0.04)
