from dataclasses import dataclass

import numpy as np
import pytest
import torch

from breathzone_bento import checkpoints
from breathzone_bento.attention_lstm import AttentionLSTM, AttentionLSTMConfig, PositionalAttention
from breathzone_bento.fitting import Plan, fit, mean_loss, seeded
from breathzone_bento.minute.frozen_lstm import FrozenLSTM


def squared_error(model, batch):
    return (model(batch[0]) - batch[1]).square().mean()


def test_attention_follows_the_papers_equations():
    with seeded(0):
        attention = PositionalAttention(width=4, steps=3, recency_bias=1).requires_grad_(False)
        attention.position.normal_()
        states = torch.randn(1, 3, 4)
    hidden = states[0].numpy()
    scores = np.tanh(hidden @ attention.score.weight[0].numpy() + attention.position.numpy()) + np.array([0, 0.5, 1])
    expected = np.exp(scores) / np.exp(scores).sum()

    context, weights = attention(states)
    np.testing.assert_allclose(weights[0], expected, rtol=1e-5)
    np.testing.assert_allclose(context[0], expected @ hidden, rtol=1e-5)


@pytest.mark.parametrize("units", [(4,), (32, 16), (32, 16, 8)])
@pytest.mark.parametrize("size", [0.01, 1, 100])
def test_the_lstm_that_serves_gives_what_torchs_does(units, size):
    with seeded(0):
        config = AttentionLSTMConfig(inputs=2, outputs=5, units=units, dropouts=(0.1,) * len(units))
        network, sequences = AttentionLSTM(config).eval().requires_grad_(False), size * torch.randn(37, 10, 2)
    torch.testing.assert_close(FrozenLSTM(network)(sequences), network(sequences))


def test_a_wrong_shape_is_named():
    with pytest.raises(ValueError, match=r"\(10, 1\), not \(9, 1\)"):
        AttentionLSTM(AttentionLSTMConfig())(torch.zeros(2, 9, 1))


def test_fitting_stops_early_and_keeps_the_weights_that_validated_best():
    model = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.zeros_(model.weight)
    ones = torch.ones(8, 1)
    validation = (ones, ones)
    curves = fit(model, squared_error, (ones, 5 * ones), validation, Plan(learning_rate=0.25, patience=3))

    assert (curves.best_epoch, len(curves.validation)) == (4, 7)
    assert mean_loss(model, squared_error, validation) == min(curves.validation)


def test_a_checkpoint_describes_itself_and_refuses_another_kind():
    @dataclass
    class Other:
        stations: int

    config = AttentionLSTMConfig(units=(4, 2), dropouts=(0.0, 0.5))
    data = checkpoints.to_bytes({"weight": torch.arange(3.0)}, config)
    state, description = checkpoints.from_bytes(data, AttentionLSTMConfig)

    assert (state["weight"].tolist(), description) == ([0, 1, 2], config)
    with pytest.raises(checkpoints.BadCheckpoint, match="stations"):
        checkpoints.from_bytes(data, Other)
