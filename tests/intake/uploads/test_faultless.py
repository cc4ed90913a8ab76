import json

from hypothesis import given
from hypothesis import strategies as st

from breathzone.intake.uploads.decoding import decode_any_names, decode_our_names
from breathzone.intake.uploads.faultless import screen_upload
from breathzone.record.readings.screening import EARLIEST_S, screen
from tests.support.client import T0, iso

seconds = st.integers(T0 - 1000, T0 + 300)
good = st.fixed_dictionaries(
    {
        "time": seconds | seconds.map(iso) | st.floats(T0 - 9, T0) | st.just("2026-03-09T23:00:00.123456789-01:00"),
        "pm25": st.floats(0, 50_000),
    },
    optional={"rh": st.floats(0, 100), "temperature": st.integers(-90, 100)},
)
faults = st.dictionaries(
    st.sampled_from(["time", "pm25", "rh", "temperature", "pm10", "battery"]),
    st.sampled_from([None, True, "7", -0.01, -90.01, 100.01, 50_000.01, EARLIEST_S - 1, T0 + 301, iso(T0)[:-1]]),
    max_size=1,
)


@given(st.lists(good, min_size=1, max_size=4), faults, st.booleans())
def test_the_short_cut_gives_what_the_full_screen_gives(readings, fault, is_bare):
    readings[-1] |= fault
    body = json.dumps(readings if is_bare else {"readings": readings}).encode()
    assert screen_upload(body, T0) in (screen(decode_any_names(body, {}, T0).readings, T0), None)
    assert (screen_upload(body, T0) is None) == (decode_our_names(body) is None)


@given(good, faults, st.integers(40, 300), st.sampled_from(["Z", "+05:30"]))
def test_a_backlog_in_whole_seconds_gives_the_same_too(last, fault, count, offset):
    backlog = [{"time": iso(T0 - 5 * n)[:-1] + offset, "pm25": n / 7, "temperature": -n / 9} for n in range(count)]
    for ending in (
        [],
        [last],
        [last | fault],
        [last | {"time": iso(T0 + 301)}],
        [last | {"time": iso(EARLIEST_S - 1)}],
    ):
        body = json.dumps(backlog + ending).encode()
        assert screen_upload(body, T0) == ((ours := decode_our_names(body)) and screen(ours, T0))
