import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.alerts.exceedances import CLEAR_SHARE
from breathzone.alerts.headroom import UNSETTLED_MINUTES, WatchedLimit, waits_and_headrooms
from breathzone.exposure.windows import windows_of

LONGEST = 60


def minutes(length):
    runs = st.tuples(st.sampled_from([math.nan, 0, 10, 23, 24.5, 25.5, 30, 45, 200]), st.integers(1, length // 3))
    return st.lists(runs, min_size=1, max_size=8).map(
        lambda runs: np.resize(np.repeat(*zip(*runs, strict=True)), length).astype(np.float32)
    )


def wait_and_headroom(past, *limits):
    waits, headrooms = waits_and_headrooms(
        past[None], [WatchedLimit(0, *limit) for limit in limits], np.array([LONGEST])
    )
    return waits[0], headrooms[0]


@settings(max_examples=300)
@given(
    minutes(240),
    minutes(UNSETTLED_MINUTES + LONGEST),
    st.lists(
        st.tuples(st.sampled_from([15, 60, 240]), st.sampled_from([15, 25, 40]), st.booleans()), min_size=1, max_size=2
    ),
)
def test_no_episode_opens_or_clears_within_the_wait(past, coming, limits):
    wait, headroom = wait_and_headroom(past, *limits)
    stored = [{"hours": length / 60, "pm25": pm25, "source": ""} for length, pm25, _ in limits]
    for later in range(wait):
        since_check = coming[: UNSETTLED_MINUTES + later]
        if np.nansum(since_check) > headroom:
            break
        [windows] = windows_of(np.concatenate([past[:-UNSETTLED_MINUTES], since_check])[None], [stored])
        for window, (*_, is_open) in zip(windows, limits, strict=True):
            level = window.mean if window.coverage >= 0.75 else window.lower_bound
            assert not (level <= CLEAR_SHARE * window.limit if is_open else window.status == "exceeded")


@pytest.mark.parametrize(
    ("pm25", "worn_minutes", "exceeded"),
    [(10, 1440, ()), (22, 1440, ()), (30, 1440, (25,)), (90, 1440, (25, 40)), (12, 10, ()), (60, 480, (40,))],
)
def test_steady_air_needs_a_check_about_once_an_hour(pm25, worn_minutes, exceeded):
    past = np.full(1440, np.nan, np.float32)
    past[-worn_minutes:] = pm25
    wait, headroom = wait_and_headroom(past, (480, 40, 40 in exceeded), (1440, 25, 25 in exceeded))
    assert wait == LONGEST
    assert headroom >= pm25 * (UNSETTLED_MINUTES + LONGEST)
