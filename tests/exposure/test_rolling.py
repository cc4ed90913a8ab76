"""Time left and the 15-minute peak."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.accounts.limits import status_of
from breathzone.exposure.periods.verdicts import short_term_peak
from breathzone.overviews.time_left import minutes_until_exceeded

GAP = np.nan
LEVELS = st.integers(0, 120)


def minutes(*runs):
    return np.concatenate([np.full(length, level, np.float32) for length, level in runs])


@pytest.mark.parametrize(
    ("past", "level", "left"),
    [
        ([(480, 20)], 80, 161),
        ([(480, GAP)], 80, 241),
        ([(480, 39)], 40, None),
        # The same mean lasts longer when the dirty half is the one that rolls out.
        ([(240, 70), (240, 0)], 70, 275),
        ([(240, 0), (240, 70)], 70, 35),
        # Once coverage reaches 75 %, the mean counts and not its lower bound.
        ([(180, GAP), (300, 45)], 45, 60),
    ],
)
def test_minutes_until_the_8_hour_limit(past, level, left):
    assert minutes_until_exceeded(minutes(*past), minutes((480, level)), 40) == left


@given(st.lists(LEVELS | st.just(GAP), min_size=15, max_size=40), LEVELS, st.integers(1, 100))
def test_time_left_ends_when_the_status_would_turn(past, level, limit):
    statuses, window = [], past
    for _ in past:
        window = [*window[1:], level]
        valued = [value for value in window if value is not GAP]
        statuses.append(status_of(limit, sum(valued) / len(valued), len(valued) / len(window)))
    expected = statuses.index("exceeded") + 1 if "exceeded" in statuses else None
    assert minutes_until_exceeded(np.array(past, np.float32), minutes((len(past), level)), limit) == expected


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
