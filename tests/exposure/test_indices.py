import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.exposure.dose import dose_ug
from breathzone.exposure.indices import aqi, european_band, european_indices_of, nowcast, us_aqis_of

GAP = np.nan


@pytest.mark.parametrize(
    ("pm25", "index", "category"),
    [
        (0, 0, "good"),
        (4.5, 25, "good"),
        (9.09, 50, "good"),
        (9.1, 51, "moderate"),
        (12, 56, "moderate"),
        (35.49, 100, "moderate"),
        (35.5, 101, "unhealthy_for_sensitive_groups"),
        (55.5, 151, "unhealthy"),
        (100, 182, "unhealthy"),
        (125.5, 201, "very_unhealthy"),
        (225.5, 301, "hazardous"),
        (325.4, 500, "hazardous"),
        (500, 848, "hazardous"),
    ],
)
def test_aqi(pm25, index, category):
    assert aqi(pm25) == (index, category)


def test_aqi_never_falls_as_the_level_rises():
    indices = [aqi(hundredths / 100)[0] for hundredths in range(0, 60_000, 3)]
    assert indices == sorted(indices)


@pytest.mark.parametrize(
    ("hours", "expected"),
    [
        ([40, 32, 25, 18, 12, 10, 9, 8, 8, 9, 10, 11], 32.9),
        ([20, 18, GAP, 16, 17, 19, 20, 18, 16, 15, 17, 18], 18.2),
        ([20, GAP, GAP, 16, 17, 19, 20, 18, 16, 15, 17, 18], None),
        ([0] * 12, 0),
    ],
)
def test_nowcast(hours, expected):
    assert nowcast(np.array(hours, float)) == expected


@given(st.integers(0, 10_000))
def test_a_steady_level_is_its_own_nowcast_though_stored_in_32_bits(tenths):
    assert us_aqis_of(np.full((1, 720), tenths / 10, np.float32))[0].nowcast == tenths / 10


@pytest.mark.parametrize(("minutes", "known"), [(44, False), (45, True)])
def test_an_hour_needs_45_minutes(minutes, known):
    means = np.full(720, GAP, np.float32)
    means[-120 : -60 + minutes] = 20
    assert us_aqis_of(means[None])[0].value == (71 if known else None)
    assert european_indices_of(means[None])[0].band == ("moderate" if known else None)


def test_european_bands():
    bands = ["good", "good", "fair", "moderate", "poor", "very_poor", "very_poor", "extremely_poor"]
    assert list(map(european_band, [0, 5, 5.1, 16, 51, 91, 140, 140.1])) == bands


def test_dose():
    assert dose_ug(8, 420, "sedentary") + dose_ug(30, 60, "moderate") == pytest.approx(60.912)
