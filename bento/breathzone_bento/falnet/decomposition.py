"""STL and the FFT low-pass of its residual (the paper's equations 1 to 4), as one matrix.

Without its robustness loop STL is linear, and so is the low-pass. Decomposing each unit impulse once therefore gives a
matrix that decomposes any history. It is kept with the weights, so serving needs no statsmodels.
"""

from functools import cache

import numpy as np
from statsmodels.tsa.seasonal import STL

from breathzone.forecasts.hourly_shape import HISTORY_HOURS
from breathzone.kit.arrays import Doubles, Floats
from breathzone_bento.falnet.inputs import WINDOW_HOURS

DAY_HOURS = 24
SEASONAL_SMOOTHER_DAYS = 7
CUTOFF_PER_HOUR = 0.25


def decompose(history: Doubles) -> tuple[Doubles, Doubles, Doubles]:
    """Return the trend, the daily cycle and the low-passed residual of one gapless history."""
    # A locally constant daily cycle: a slope fitted to four days would swallow most of the residual.
    parts = STL(history, period=DAY_HOURS, seasonal=SEASONAL_SMOOTHER_DAYS, seasonal_deg=0, robust=False).fit()
    spectrum = np.fft.rfft(parts.resid)
    spectrum[np.fft.rfftfreq(len(history)) > CUTOFF_PER_HOUR] = 0
    return parts.trend, parts.seasonal, np.fft.irfft(spectrum, len(history))


@cache
def decomposition_matrix() -> Floats:
    """Return [HISTORY_HOURS, WINDOW_HOURS, 4]: trend, cycle, residual, and the cycle's next step as of a day before."""
    trend, cycle, residual = np.stack([decompose(impulse) for impulse in np.eye(HISTORY_HOURS)], axis=1)
    window = np.arange(HISTORY_HOURS - WINDOW_HOURS, HISTORY_HOURS)
    next_step = cycle[:, window - DAY_HOURS + 1] - cycle[:, window - DAY_HOURS]
    return np.stack([trend[:, window], cycle[:, window], residual[:, window], next_step], axis=-1, dtype=np.float32)
