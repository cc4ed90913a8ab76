"""The chance of high air at any level, read off the quantiles of the forecast peak."""

import numpy as np
from numpy.typing import ArrayLike

from breathzone.forecasts.shape import PEAK_QUANTILES
from breathzone.kit.arrays import Doubles, Floats

# A warning is given from this chance on. On homes held out of training, F1 was best here, over levels from 12 to 55.
WARNING_CHANCE = 0.4

_LOG_ODDS = np.log(1 / np.array(PEAK_QUANTILES) - 1)


def chances_above(peaks: Floats, levels: ArrayLike) -> Doubles:
    """Take quantiles [n, PEAK_QUANTILES] and one level or n. A row of NaN gives NaN.

    The log odds are joined by straight lines over the logarithm of the level, and the outer lines are carried on.
    """
    known, level = np.log1p(peaks, dtype=np.float64), np.log1p(np.broadcast_to(levels, len(peaks)), dtype=np.float64)
    upper = (known <= level[:, None]).sum(axis=1).clip(1, len(PEAK_QUANTILES) - 1)
    below, above = (known[np.arange(len(known)), column] for column in (upper - 1, upper))
    share = (level - below) / np.maximum(above - below, 1e-9)
    log_odds = _LOG_ODDS[upper - 1] + share * (_LOG_ODDS[upper] - _LOG_ODDS[upper - 1])
    chances: Doubles = (1 / (1 + np.exp(-log_odds.clip(-20, 20)))).round(3)
    return chances
