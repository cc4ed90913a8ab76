"""Training FALNet on hourly series, some of whose windows are made to look like a wearer's."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from torch import Tensor

from breathzone.forecasts.hourly_shape import HISTORY_HOURS, POLLUTANTS, histories_of, scorable_hours
from breathzone.kit.arrays import Floats, Ints
from breathzone_bento.falnet.decomposition import DAY_HOURS, decomposition_matrix
from breathzone_bento.falnet.forecaster import Description, HourlyForecaster
from breathzone_bento.falnet.inputs import INPUTS, WINDOW_HOURS, Preparation, build_inputs, fit_preparation
from breathzone_bento.falnet.network import FALNet, FALNetConfig
from breathzone_bento.fitting import Curves, Plan, Tensors, fit, seeded

PLAN = Plan(10, 256, 2e-3, patience=200, min_improvement=0, anneal=True, max_gradient_norm=5)

_WEARER_SHARE = 0.12
_LOST_POLLUTANT_SHARE = 0.02
_GASES = slice(POLLUTANTS.index("so2"), None)
_CHUNK = 1024
# Twice as fast where the processor has it, and many times slower where it is emulated.
_TRAIN_IN_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def train(
    series: Sequence[Floats],
    cuts: Sequence[int],
    config: FALNetConfig,
    plan: Plan,
    progress: Callable[[Curves], None] = lambda curves: None,
) -> tuple[HourlyForecaster, Curves]:
    """Train on hourly means [hours, pollutants]. Each series validates from its cut on. The loss is MAE in µg/m³."""
    hours, training_ends, validation_ends = _join(series, cuts)
    if not len(training_ends) or not len(validation_ends):
        raise ValueError(
            "Training and validation each need an hour with ten hours of readings before it and one after it. "
            f"They have {len(training_ends)} and {len(validation_ends)} such hours."
        )
    training_hours = np.concatenate([each[:cut] for each, cut in zip(series, cuts, strict=True)])
    preparation = fit_preparation(training_hours, config.remove_outliers)
    matrix = decomposition_matrix() * np.float32(config.decomposition)
    examples = partial(_examples, hours, preparation, matrix)
    random = np.random.default_rng(plan.seed)
    with seeded(plan.seed):
        network = FALNet(config)
    validation = examples(validation_ends)
    curves = fit(network, _loss, lambda epoch: examples(training_ends, random), validation, plan, progress)
    description = Description(config, preparation, _range_units(network, validation))
    return HourlyForecaster(network, matrix, description), curves


def refit(trained: HourlyForecaster, series: Sequence[Floats], plan: Plan) -> HourlyForecaster:
    """Train a copy for one gentle epoch on every hour, so that the newest hours, which validated, are learnt too."""
    hours, ends, _ = _join(series, [len(each) for each in series])
    examples = _examples(hours, trained.description.preparation, trained.matrix, ends, np.random.default_rng(plan.seed))
    network = copy.deepcopy(trained.network)
    gentle = replace(plan, epochs=1, learning_rate=plan.learning_rate / 4, anneal=True)
    fit(network, _loss, examples, [tensor[::10] for tensor in examples], gentle)
    return HourlyForecaster(network, trained.matrix, trained.description)


def _examples(
    hours: Floats, preparation: Preparation, matrix: Floats, ends: Ints, random: np.random.Generator | None = None
) -> Tensors:
    histories = histories_of(hours)
    inputs = np.empty((len(ends), WINDOW_HOURS, INPUTS), np.float16)
    changes, units = np.empty((2, len(ends)), np.float32)
    for start in range(0, len(ends), _CHUNK):
        rows = slice(start, start + _CHUNK)
        chunk = histories[ends[rows]]
        gains = _imitate_wearers(chunk, random) if random else np.float32(1)
        built, last, unit = build_inputs(chunk, preparation, matrix)
        torch.from_numpy(inputs[rows]).copy_(torch.from_numpy(built))  # NumPy's own cast is ten times slower.
        changes[rows], units[rows] = hours[ends[rows] + 1, 0] - last / gains, unit / gains
    return [torch.from_numpy(array) for array in (inputs, changes, units)]


def _join(series: Sequence[Floats], cuts: Sequence[int]) -> tuple[Floats, Ints, Ints]:
    """Lay the series end to end, a history apart, and return them with the hours that train and those that validate."""
    spacer = np.full((HISTORY_HOURS, len(POLLUTANTS)), np.nan, np.float32)
    usable = [scorable_hours(each) for each in series]
    most = max(len(ends) for ends in usable)
    training, validation, offset = [], [], 0
    for each, ends, cut in zip(series, usable, cuts, strict=True):
        # A few days from a home would otherwise vanish among years from stations.
        repeats = min(round((most / max(len(ends), 1)) ** 0.25), 4)
        training.append(np.tile(ends[ends + 1 < cut] + offset, repeats))
        validation.append(ends[ends + 1 >= cut] + offset)
        offset += len(each) + len(spacer)
    hours = np.concatenate([part for each in series for part in (each, spacer)])
    return hours, np.concatenate(training), np.concatenate(validation)


def _imitate_wearers(histories: Floats, random: np.random.Generator) -> Floats:
    """Change histories in place to look like those of wearers and of partly equipped stations. Return PM2.5's gains."""
    count = len(histories)
    lost = random.random((count, len(POLLUTANTS))) < _LOST_POLLUTANT_SHARE
    lost[random.random(count) < _WEARER_SHARE] = True
    lost[:, 0] = False
    histories.transpose(0, 2, 1)[lost] = np.nan
    alone = np.isnan(histories[:, -1, 1:]).all(axis=1)
    gains = np.where(alone & (random.random(count) < 0.6), np.exp(random.uniform(-3.5, 2, count)), 1).astype(np.float32)
    histories[..., 0] *= gains[:, None]
    # Other cities and instruments have other levels of the gases.
    histories[..., _GASES] *= random.lognormal(0, 0.25, (count, 1, len(POLLUTANTS[_GASES]))).astype(np.float32)

    gappy = np.flatnonzero(random.random(count) < np.where(alone, 0.5, 0.02))
    age = np.arange(HISTORY_HOURS)[::-1]
    shift_hours = random.integers(6, 2 * DAY_HOURS, (len(gappy), 1))
    off_shift = (age + random.integers(DAY_HOURS, size=(len(gappy), 1))) % DAY_HOURS >= shift_hours
    before_first_use = age >= random.integers(WINDOW_HOURS, 2 * HISTORY_HOURS, (len(gappy), 1))
    dropped = random.random(off_shift.shape) < 0.05
    rows, hours = np.nonzero((off_shift | before_first_use | dropped) & (age > 0))
    histories[gappy[rows], hours] = np.nan
    return gains


def _errors_ugm3(network: FALNet, batch: Tensors) -> Tensor:
    inputs, changes, units = batch
    with torch.autocast("cpu", torch.bfloat16, enabled=_TRAIN_IN_BFLOAT16 and network.training):
        predicted: Tensor = network(inputs.float())[0]
    return changes - predicted.float() * units


def _loss(network: FALNet, batch: Tensors) -> Tensor:
    return _errors_ugm3(network, batch).abs().mean()


def _range_units(network: FALNet, validation: Tensors) -> tuple[float, float]:
    with torch.no_grad():
        batches = zip(*(torch.split(tensor, _CHUNK) for tensor in validation), strict=True)
        errors = torch.cat([_errors_ugm3(network, batch) / batch[2] for batch in batches])
    low, high = np.quantile(errors.numpy(), [0.1, 0.9]).tolist()
    return min(low, 0), max(high, 0)
