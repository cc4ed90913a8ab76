"""Databases hold the first release's weights and parts tuned on them, so later code must give the same answers.

When new weights ship, keep these ones as a file beside this test.
"""

import numpy as np
import pytest

from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.weights import shipped_weights


def test_the_first_releases_weights_and_parts_still_mean_the_same():
    minutes = np.arange(120)
    history = (20 + 5 * np.sin(minutes / 9) + np.sin(minutes * 2.3)).astype(np.float32)
    part = b"de090fbbb863" + (np.arange(548) % 7 * 100 - 300).astype("<i2").tobytes()
    model = Forecaster.from_bytes(shipped_weights())
    assert model.is_valid_personal(part)
    medians = model.predict(history[None], np.array([29_000_000]), [part])[0, :, 1]
    assert medians == pytest.approx([23.223, 23.18, 23.057, 22.16], abs=0.01)
