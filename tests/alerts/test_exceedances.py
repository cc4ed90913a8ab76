import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from breathzone.alerts.exceedances import limit_episodes

LIMIT, BEFORE, LENGTH = 25, 200, 600

stretches = st.lists(
    st.tuples(st.sampled_from([math.nan, math.nan, 0, 23, 24, 26, 60, 900]), st.sampled_from([1, 5, 20, 60, 61, 130])),
    min_size=3,
    max_size=15,
).map(
    lambda runs: ([math.nan] * BEFORE + [v for v, count in runs for _ in range(count)] + [math.nan] * LENGTH)[:LENGTH]
)


def plain_episodes(values, length):
    """The rules as the manual states them, one minute at a time."""
    episodes, opened, last = [], None, 0
    for minute in range(BEFORE, LENGTH):
        window = [value for value in values[minute + 1 - length : minute + 1] if not math.isnan(value)]
        level = round(sum(window) / (len(window) if len(window) >= 0.75 * length else length), 3)
        ending = None
        if not math.isnan(values[minute]):
            last = minute
            if opened is None and level > LIMIT:
                opened = minute
            ending = (minute, "cleared") if level <= 0.95 * LIMIT else None
        elif minute - last > 60 and level <= LIMIT:
            ending = (last if minute - last == 61 else minute, "no_data")
        if ending and opened is not None:
            episodes.append((opened, *ending, 1, np.nanmax(values[opened + 1 - length : minute])))
            opened = None
    return episodes + ([] if opened is None else [(opened, None, None, 1, np.nanmax(values[opened + 1 - length :]))])


@given(st.lists(stretches, min_size=1, max_size=3), st.sampled_from([15, 60, 120]))
def test_a_batch_matches_the_rules_applied_minute_by_minute(rows, length):
    alike = [np.full(len(rows), value) for value in (float(LIMIT), BEFORE, LENGTH - 1, False)]
    assert limit_episodes(np.array(rows, np.float32), *alike, length) == [plain_episodes(row, length) for row in rows]
