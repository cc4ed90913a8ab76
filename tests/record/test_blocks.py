import struct
from math import nan

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from breathzone.record.readings.blocks import Blocks, from_uploads, keep_uploaded, merge, pack, unpack
from breathzone.record.readings.extras import has_extra_sql
from breathzone.record.readings.screening import Reading, screen
from tests.support.client import T0

values = st.floats(0, 100, width=32)
readings = st.builds(
    Reading,
    time=st.integers(0, 2_000_000).map(lambda ms: T0 + ms / 1000),
    pm25=values,
    rh=st.none() | values,
    pm10=st.none() | values,
    motion=st.none() | st.booleans(),
)
uploads = st.tuples(st.integers(0, 2), st.sampled_from([0, 1, 3600]), st.lists(readings, min_size=1, max_size=8))


@given(st.lists(uploads, min_size=1, max_size=6))
def test_packing_keeps_the_first_value_of_every_reading(sent):
    expected = {}
    for slot, interval_s, upload in sent:
        for each in upload:
            optional = [nan if value is None else value for value in (each.rh, each.pm10, each.motion)]
            expected.setdefault((slot, round(each.time * 1000)), [each.pm25, *optional, interval_s])
    slots, intervals_s, screened = zip(*[(slot, s, screen(upload, T0 + 1e6)) for slot, s, upload in sent], strict=True)
    arrived = from_uploads(slots, [s.rows for s in screened], [s.extras for s in screened], intervals_s)

    stored = unpack(pack(merge(unpack(Blocks.of([])), arrived)[0]))

    assert stored.times_ms().tolist() == [time_ms for _, time_ms in sorted(expected)]
    found = np.column_stack([stored.values[:, :2], stored.extra("pm10"), stored.extra("motion"), stored.intervals_s])
    np.testing.assert_array_equal(found, [expected[key] for key in sorted(expected)])


def test_the_stored_format_stays_as_released():
    row = struct.pack("<Ifff", 61_500 << 12 | 145, 12.5, 40, -3)
    stored = unpack(Blocks.of([(T0 // 60, row, None)]))
    assert (stored.times_ms().tolist(), stored.intervals_s.tolist()) == ([T0 * 1000 + 61_500], [145])
    assert stored.values.tolist() == [[12.5, 40, -3]]
    assert pack(stored).rows == [row]


HEADERLESS = struct.pack("<7f", 1, 4, 10, nan, 22, 300, 33)


def test_extras_from_before_they_had_a_header_open_beside_newer_ones():
    old = struct.pack("<qfff", T0 * 1000, 12.5, 40, -3)
    new = screen([Reading(T0 + 1, 7, co2=800, battery=55, motion=True)], T0)
    stored = unpack(pack(from_uploads([0, 0], [old, new.rows], [HEADERLESS, new.extras], [0, 0])))
    expected = [[1, 4, 10, nan, 22, 300, 33, nan, nan, nan], [*[nan] * 7, 800, 55, 1]]
    np.testing.assert_array_equal(stored.extras, expected)


def test_extras_take_room_only_for_what_is_reported():
    screened = screen([Reading(T0, 7, battery=55), Reading(T0 + 1, 7, motion=False)], T0)
    assert screened.extras == (0b11 << 8).to_bytes(6, "little") + struct.pack("<4f", 55, nan, nan, 0)
    rows, extras = keep_uploaded(screened.rows, screened.extras, np.array([False, True]))
    assert (rows, extras) == (screened.rows[20:], (1 << 9).to_bytes(6, "little") + struct.pack("<f", 0))


def test_sql_tells_which_blocks_have_a_quantity(stack):
    packed = [None, HEADERLESS, screen([Reading(T0, 7, motion=False)], T0).extras]
    conditions = ", ".join(f"{has_extra_sql(name)} IS TRUE" for name in ("pm10", "battery", "motion"))
    found = stack.sql(f"SELECT {conditions} FROM unnest($1::bytea[]) AS extras", packed)
    assert list(map(tuple, found)) == [(False, False, False), (True, False, False), (False, False, True)]
