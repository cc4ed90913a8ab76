"""Run a trained attention-LSTM for serving. With layers this narrow, torch's own kernel takes half as long again."""

import torch
from torch import Tensor, nn

from breathzone_bento.attention_lstm import AttentionLSTM


class FrozenLSTM:
    """Gives what the network does, with the weights that it had when this was made."""

    def __init__(self, network: AttentionLSTM) -> None:
        self._network = network
        self._layers = [_gate_weights(layer) for layer in network.encoder.layers if isinstance(layer, nn.LSTM)]

    def __call__(self, sequences: Tensor) -> Tensor:  # [n, steps, inputs] -> [n, outputs]
        # With the batch as the last axis, each gate is one block of memory.
        states = sequences.permute(1, 2, 0)
        for weights in self._layers:
            states = _run_layer(weights, states)
        context, _ = self._network.attention(states.permute(2, 0, 1))
        outputs: Tensor = self._network.output(context)
        return outputs


def _gate_weights(layer: nn.LSTM) -> Tensor:
    """Return one matrix for the last state, the inputs and a constant, so that one sigmoid gives all four gates.

    The cell gate's rows are doubled, since tanh(x) is 2 sigmoid(2x) - 1, which is three times as fast.
    """
    from_inputs, from_state, input_bias, state_bias = layer.parameters()
    weights = torch.column_stack([from_state, from_inputs, input_bias + state_bias])
    weights.chunk(4)[2].mul_(2)
    return weights


def _run_layer(weights: Tensor, inputs: Tensor) -> Tensor:  # [steps, inputs, n] -> [steps, units, n]
    steps, _, count = inputs.shape
    units = len(weights) // 4
    joined = torch.empty(steps + 1, weights.shape[1], count)
    joined[0, :units], joined[:-1, units:-1], joined[:, -1] = 0, inputs, 1
    states, twice_cell = joined[1:, :units], torch.zeros(units, count)
    for before, state in zip(joined, states, strict=False):
        input_gate, forget_gate, cell_gate, output_gate = (weights @ before).sigmoid_().chunk(4)
        twice_cell.mul_(forget_gate).sub_(input_gate, alpha=2).addcmul_(input_gate, cell_gate, value=4)
        torch.sigmoid(twice_cell, out=state).mul_(output_gate).mul_(2).sub_(output_gate)
    return states
