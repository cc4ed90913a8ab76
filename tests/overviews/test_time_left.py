import math

import numpy as np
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


@given(histories, st.sampled_from([0, 30, 60, 300]), st.sampled_from([None, 0, 50, 400]))
def test_time_left_is_never_longer_than_with_the_present_level_held(history, last, forecast):
    values, limits = [*history[1:], last], [{"hours": hours, "pm25": 40, "source": ""} for hours in (0.25, 1, 4)]
    means = np.array([values], np.float32)
    exposure = Exposure(None, Current(None, last, False, None), windows_of(means, [limits])[0], [], [])
    present = float(np.nanmean(values[-10:]))
    for left in times_left(means, [exposure], [forecast])[0]:
        plain = [plain_minutes(values, round(left.hours * 60), 40, level) for level in (present, forecast or 0)]
        assert left.minutes == min((minutes for minutes in plain if minutes is not None), default=None)
