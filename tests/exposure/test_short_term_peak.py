"""The 15-minute peak."""

import numpy as np
import pytest

from breathzone.exposure.periods.verdicts import short_term_peak

GAP = np.nan


def minutes(*runs):
    return np.concatenate([np.full(length, level, np.float32) for length, level in runs])


@pytest.mark.parametrize(
    ("runs", "peak"),
    [
        ([(7, 10), (15, 100), (30, 10)], (7, 100)),
        ([(5, 100), (30, 10)], (0, 40)),
        ([(5, GAP), (15, 50), (5, GAP)], (5, 50)),
        ([(12, 50), (20, GAP)], (0, 50)),
        ([(11, 50), (20, GAP)], None),
        ([(14, 50)], None),
        ([(15, 10), (20, GAP), (3, 500), (20, GAP)], (23, 100)),
    ],
)
def test_the_highest_15_minutes(runs, peak):
    assert short_term_peak(minutes(*runs)) == peak
