import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.exposure.windows import Current, Exposure, windows_of
from breathzone.overviews.time_left import times_left

LENGTH = 240

histories = st.lists(
    st.tuples(st.sampled_from([math.nan, 0, 5, 20, 38, 45, 100, 500]), st.integers(1, 90)), min_size=1, max_size=8
).map(lambda runs: ([math.nan] * LENGTH + [value for value, count in runs for _ in range(count)])[-LENGTH:])


def plain_minutes(values, length, limit, level):
    """Add one minute at this level after another, until the window is exceeded."""
    for minutes in range(length + 1):
        window = [value for value in (values + [level] * minutes)[-length:] if not math.isnan(value)]
        if round(sum(window) / (len(window) if len(window) >= 0.75 * length else length), 3) > limit:
            return minutes
    return None


def lefts_of(values, current, forecast, limits):
    means = np.array([values], np.float32)
    exposure = Exposure(None, Current(None, current, False, None), windows_of(means, [limits])[0], [], [])
    return times_left(means, [exposure], [forecast])[0]


@given(histories, st.sampled_from([0, 30, 60, 300]), st.sampled_from([None, 0, 50, 400]), st.integers(0, 14))
def test_time_left_is_never_longer_than_with_the_present_level_held(history, last, forecast, gap):
    values, limits = [*history[1:], last], [{"hours": hours, "pm25": 40, "source": ""} for hours in (0.25, 1, 4)]
    present, late = float(np.nanmean(values[-10:])), values + [math.nan] * gap
    for left in lefts_of(late, last, forecast, limits):
        length = round(left.hours * 60)
        if plain_minutes(late, length, 40, 0) == 0:
            assert left.minutes == 0
            continue
        held = values + [present] * gap
        plain = [plain_minutes([*held, level], length, 40, level) for level in (present, max(present, forecast or 0))]
        assert left.minutes == min((minutes + 1 for minutes in plain if minutes is not None), default=None)


@pytest.mark.parametrize(("gap", "minutes"), [(0, 17), (14, 3)])
def test_minutes_that_have_not_arrived_yet_count_as_breathed(gap, minutes):
    [left] = lefts_of([5] * 480 + [300] * 40 + [math.nan] * gap, 300, None, [{"hours": 8, "pm25": 40, "source": ""}])
    assert (left.minutes, left.present_pm25) == (minutes, 300)
