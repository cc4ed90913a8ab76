import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from breathzone.record.minutes.filling import fills

LENGTH = 50
rows = st.dictionaries(st.integers(0, LENGTH - 1), st.sampled_from([0, 0, 1, 2, 5, 60]), max_size=12)


def source_of(minute, holds):
    before = max((seen for seen in holds if seen <= minute), default=None)
    after = min((seen for seen in holds if seen >= minute), default=None)
    if before in (None, minute):
        return None
    carried = minute - before < holds[before] if holds[before] else after is not None and after - before <= 10
    return before if carried else None


@given(st.lists(rows, max_size=4))
def test_gaps_are_filled_by_the_rules_and_never_from_another_row(holds_by_row):
    holds = np.array([[row.get(minute, -1) for minute in range(LENGTH)] for row in holds_by_row], int).reshape(
        -1, LENGTH
    )
    expected = [
        (row, minute, source)
        for row, own in enumerate(holds_by_row)
        for minute in range(LENGTH)
        if (source := source_of(minute, own)) is not None
    ]
    assert list(zip(*fills(holds >= 0, holds), strict=True)) == expected
