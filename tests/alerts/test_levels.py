import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from breathzone.alerts.levels import forecast_closes, forecast_opens, high_spells
from breathzone.kit.times import END_MINUTE

GAP = math.nan
LENGTH = 140

stretches = st.lists(
    st.tuples(
        st.sampled_from([GAP, 0, 10, 28, 29, 35, 36, 60, 105, 106, 400]), st.sampled_from([1, 1, 1, 2, 2, 3, 9, 10, 30])
    ),
    min_size=10,
    max_size=50,
).map(lambda runs: ([value for value, count in runs for _ in range(count)] + [GAP] * LENGTH)[:LENGTH])


def episodes_of(rows, is_open=False, since=0):
    """Return each row's (opened, closed, level, peak) tuples, for a threshold of 35."""
    found = [[] for _ in rows]
    alike = [np.full(len(rows), value) for value in (35.0, is_open, since)]
    for spells in high_spells(np.array(rows, np.float32), *alike):
        for row, *episode in zip(*(column.tolist() for column in spells), strict=True):
            found[row].append(tuple(episode))
    return found


def plain_episodes(values):
    """The rules as the manual states them, one minute at a time."""
    episodes, seen, opened = [], [], None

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

    for minute in [minute for minute, value in enumerate(values) if not math.isnan(value)]:
        seen.append(minute)
        if opened is None and level():
            opened, highest = run(lambda value: value > 35, lately_above(35)[0])[0], 0
        if opened is None:
            continue
        highest = max(highest, level())
        clean, below = run(lambda value: value <= 28), run(lambda value: value <= 35)
        ending = below if len(below) >= 3 and minute - below[0] >= 29 else clean if len(clean) >= 10 else None
        if ending:
            episodes.append((opened, ending[0], highest, np.nanmax(values[opened : ending[0]])))
            opened = None
    return episodes + ([] if opened is None else [(opened, END_MINUTE, highest, np.nanmax(values[opened:]))])


@given(st.lists(stretches, min_size=1, max_size=4))
def test_a_batch_matches_the_rules_applied_minute_by_minute(rows):
    assert episodes_of(rows) == [plain_episodes(row) for row in rows]


@given(stretches, st.sets(st.integers(1, LENGTH), max_size=8))
def test_how_the_minutes_are_split_into_uploads_changes_nothing(values, cuts):
    stored = []
    for cut in [*sorted(cuts), LENGTH, LENGTH]:
        is_open = bool(stored) and stored[-1][1] == END_MINUTE
        since = stored.pop()[0] if is_open else stored[-1][1] if stored else 0
        stored += episodes_of([values[:cut]], is_open, since)[0]
    assert stored == episodes_of([values])[0]


@given(st.lists(st.sampled_from([34, 36]), min_size=1, max_size=30))
def test_any_wavering_is_at_most_one_episode_which_a_rise_escalates(wavering):
    hour = [value for other in wavering for value in (other, 36)]
    assert len(episodes_of([hour])[0]) <= 1
    [(_, closed, level, peak)] = episodes_of([[*hour, 150, 150]])[0]
    assert (closed, level, peak) == (END_MINUTE, 2, 150)


def test_one_high_minute_opens_nothing():
    assert episodes_of([[10] * 20 + [900] + [10] * 20]) == [[]]


def test_high_air_that_keeps_dipping_is_one_episode():
    assert episodes_of([[10] * 5 + [90, 20] * 30]) == [[(5, END_MINUTE, 1, 90)]]


def test_silence_clears_nothing():
    assert episodes_of([[80] * 5 + [GAP] * 120 + [5, 5]]) == [[(0, END_MINUTE, 1, 80)]]


def test_a_forecast_warns_only_ahead_of_the_air_and_after_a_quiet_time():
    forecasts, latest = np.array([60, 37, 60, 60, GAP]), np.array([20, 34, 50, 20, 20])
    quiet_minutes = np.array([99, 99, 99, 29, 99])
    assert forecast_opens(forecasts, latest, np.full(5, 35), quiet_minutes).tolist() == [True] + [False] * 4


def test_a_warning_stands_for_the_time_that_it_spoke_of():
    forecasts, open_minutes = np.array([20, 20, 36, GAP]), np.array([30, 29, 99, 99])
    assert forecast_closes(forecasts, np.full(4, 20), np.full(4, 35), open_minutes).tolist() == [True] + [False] * 3
