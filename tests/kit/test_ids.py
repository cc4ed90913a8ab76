import time

from breathzone.kit.ids import new_id


def test_ids_sort_in_the_order_made_and_begin_with_their_time():
    before_ms = time.time_ns() // 10**6
    ids = [new_id() for _ in range(20_000)]
    assert ids == sorted(set(ids))
    assert before_ms <= ids[0].int >> 80 <= ids[-1].int >> 80 <= time.time_ns() // 10**6
