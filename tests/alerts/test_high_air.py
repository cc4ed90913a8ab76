import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from breathzone.alerts.high_air import high_episodes

GAP = math.nan
LENGTH = 300

stretches = st.lists(
    st.tuples(
        st.sampled_from([GAP, 0, 10, 28, 29, 35, 36, 60, 105, 106, 400]),
        st.sampled_from([1, 1, 1, 2, 2, 3, 9, 10, 30, 59, 60]),
    ),
    min_size=10,
    max_size=50,
).map(lambda runs: ([value for value, count in runs for _ in range(count)] + [GAP] * LENGTH)[:LENGTH])


def episodes_of(rows):
    """For a threshold of 35, as they stand in the last minute."""
    alike = [np.full(len(rows), value) for value in (35.0, 0, len(rows[0]) - 1, False)]
    return high_episodes(np.array(rows, np.float32), *alike)


def plain_episodes(values):
    """The rules as the manual states them, one minute at a time."""
    episodes, seen, opened, highest = [], [], None, 0

    def run(holds, until=LENGTH):
        minutes = []
        for minute in reversed([minute for minute in seen if minute <= until]):
            if not holds(values[minute]):
                break
            minutes.insert(0, minute)
        return minutes

    def lately_above(pm25):
        return [minute for minute in seen if minute > seen[-1] - 10 and values[minute] > pm25]

    def reaches(pm25, count):
        return values[seen[-1]] > pm25 and (
            len(run(lambda value: value > pm25)) >= count or len(lately_above(pm25)) >= 5
        )

    def level():
        return 3 if reaches(350, 2) else 2 if reaches(105, 2) else int(reaches(35, 3))

    for minute, value in enumerate(values):
        if seen and minute - seen[-1] > 60:
            if opened is not None:
                episodes.append((opened, seen[-1], "no_data", highest, np.nanmax(values[opened:minute])))
            seen, opened = [], None
        if math.isnan(value):
            continue
        seen.append(minute)
        if opened is None and level():
            opened, highest = run(lambda value: value > 35, lately_above(35)[0])[0], 0
        if opened is None:
            continue
        highest = max(highest, level())
        clean, below = run(lambda value: value <= 28), run(lambda value: value <= 35)
        ending = below if len(below) >= 3 and minute - below[0] >= 29 else clean if len(clean) >= 10 else None
        if ending:
            episodes.append((opened, ending[0], "cleared", highest, np.nanmax(values[opened : ending[0]])))
            opened = None
    return episodes + ([] if opened is None else [(opened, None, None, highest, np.nanmax(values[opened:]))])


@given(st.lists(stretches, min_size=1, max_size=4))
def test_a_batch_matches_the_rules_applied_minute_by_minute(rows):
    assert episodes_of(rows) == [plain_episodes(row) for row in rows]


@given(st.lists(st.sampled_from([34, 36]), min_size=1, max_size=30))
def test_any_wavering_is_at_most_one_episode_which_a_rise_escalates(wavering):
    hour = [value for other in wavering for value in (other, 36)]
    assert len(episodes_of([hour])[0]) <= 1
    [(_, closed, _, level, peak)] = episodes_of([[*hour, 150, 150]])[0]
    assert (closed, level, peak) == (None, 2, 150)


def test_one_high_minute_opens_nothing():
    assert episodes_of([[10] * 20 + [900] + [10] * 20]) == [[]]


def test_high_air_that_keeps_dipping_is_one_episode():
    assert episodes_of([[10] * 5 + [90, 20] * 30]) == [[(5, None, None, 1, 90)]]


def test_a_gap_clears_nothing_and_an_hour_of_it_ends_the_episode_at_its_last_reading():
    assert episodes_of([[80] * 5 + [GAP] * 59 + [5, 5]]) == [[(0, None, None, 1, 80)]]
    assert episodes_of([[80] * 5 + [GAP] * 60 + [90] * 3]) == [[(0, 4, "no_data", 1, 80), (65, None, None, 1, 90)]]
