import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.record.calibrations.equations import epa, kappa_koehler


@pytest.mark.parametrize(
    ("raw", "rh", "corrected"),
    [
        (0, 30, 3.164),
        (2, 90, 0),
        (5, 35, 5.353),
        (10, 50, 6.68),
        (29.9, 50, 17.1076),
        (30, 50, 17.16),
        (40, 50, 27.64),
        (50, 50, 40.74),
        (100, 70, 78.316),
        (210, 50, 166.5),
        (235, 50, 200.04245),
        (260, 50, 242.1244),
        (260, 90, 242.1244),
        (500, 50, 568.966),
        (1000, 50, 1576.966),
        (8883, 50, 8883 * 1.576966),
    ],
)
def test_epa(raw, rh, corrected):
    assert epa(np.array([raw]), np.array([rh])) == pytest.approx([corrected])


@given(st.floats(0, 100))
def test_epa_rises_without_a_jump(rh):
    steps = np.diff(epa(np.arange(0, 300, 0.01), np.float64(rh)))
    assert 0 <= steps.min() <= steps.max() < 0.03


@pytest.mark.parametrize(
    ("kappa", "rh", "dry"),
    [
        (0.4, 0, 20),
        (0.4, 30, 18.1176),
        (0.4, 50, 16.0976),
        (0.4, 80, 10.1538),
        (0.4, 95, 3.5676),
        (0.4, 100, 3.5676),
        (0.2, 50, 17.8378),
        (0.2, 80, 13.4694),
    ],
)
def test_kappa_koehler(kappa, rh, dry):
    assert kappa_koehler(np.array([20]), np.array([rh]), kappa) == pytest.approx([dry], abs=1e-4)
