from statistics import fmean

from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone_cli.demo.wearers import DAY_S, WEARERS, readings


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    wearer=st.sampled_from(list(WEARERS.values())),
    start=st.integers(1_700_000_000, 2_000_000_000),
    first_s=st.integers(0, 90),
    second_s=st.integers(0, 90),
)
def test_uploads_join_up_wherever_they_are_cut(wearer, start, first_s, second_s):
    cut, end = start + first_s, start + first_s + second_s
    whole = readings(wearer, start, end)
    assert readings(wearer, start, cut) + readings(wearer, cut, end) == whole
    assert [reading["time"] for reading in whole] == [time for time in range(start, end) if time % 5 == 0]
    assert all(reading["pm25"] >= 0 and 0 < reading["rh"] < 100 for reading in whole)


def test_the_demo_shows_both_sides_of_the_daily_limit():
    def daily_mean(name):
        return fmean(reading["pm25"] for reading in readings(WEARERS[name], 1_800_000_000, 1_800_000_000 + DAY_S))

    assert daily_mean("office") < 25 < daily_mean("site")
