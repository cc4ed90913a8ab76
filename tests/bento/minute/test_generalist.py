from dataclasses import replace

import numpy as np
import pytest
import torch

from breathzone_bento.minute.corrections import TARGETS, Correction
from breathzone_bento.minute.forecaster import first_release
from breathzone_bento.minute.generalist import ADJUSTMENTS, fit_adjustments, nearest_medians
from breathzone_bento.minute.shared import ONWARD, TrainingMix, retrain
from tests.bento.minute.made import noisy_room, series_of, shipped, windows_since, workshop

UNADJUSTED = np.zeros((1, ADJUSTMENTS), np.float32)


def medians(model, histories, part=None):
    return model.predict(histories, [part] * len(histories)).medians[:, :, 1]


def test_the_nearest_forecast_is_the_mean_of_both_networks_and_the_others_are_the_shared_ones():
    histories = windows_since(series_of(noisy_room(300)), 0).histories
    own = shipped().predict_shared(histories).values[:, 1:12:3]
    served, first = medians(shipped(), histories), medians(first_release(), histories)
    assert np.abs(own[:, 0] - first[:, 0]).max() > 0.1
    assert served[:, 0] == pytest.approx((own[:, 0] + first[:, 0]) / 2, rel=1e-4)
    assert served[:, 1:].tolist() == own[:, 1:].tolist()


def test_retraining_keeps_the_lstm_that_the_generalist_reads():
    brief = TrainingMix(4, 4, replace(ONWARD.plan, epochs=1))
    retrained = retrain(shipped(), [series_of(workshop(1500))], lambda share: None, brief).forecaster
    assert not torch.equal(retrained.network.summary.weight, shipped().network.summary.weight)
    for name, weights in first_release().network.recent.state_dict().items():
        assert torch.equal(retrained.network.recent.state_dict()[name], weights)


def test_adjustments_learn_a_habit_and_survive_packing():
    model = shipped()
    earlier, later = (windows_since(series_of(workshop(1200, seed)), 0) for seed in (0, 1))
    inputs, later_inputs = (model.predict_shared(each.histories).generalist_inputs for each in (earlier, later))
    adjustments = fit_adjustments(model.generalist, inputs, earlier.outcomes[:, 0], len(earlier))
    before, after = (nearest_medians(model.generalist, later_inputs, each) for each in (UNADJUSTED, adjustments[None]))
    assert np.abs(after - later.outcomes[:, 0]).mean() < 0.9 * np.abs(before - later.outcomes[:, 0]).mean()

    part = model.pack_personal(Correction(np.zeros((TARGETS, model.personal_features)), np.ones(TARGETS)), adjustments)
    moved = medians(model, later.histories, part) - medians(model, later.histories)
    assert moved[:, 0] == pytest.approx((after - before) / 2, abs=0.2)
