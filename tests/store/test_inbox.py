from tests.support.client import T0, eventually, steady
from tests.support.stored import fold_postponed, leave_unfolded


def test_a_postponed_value_stands_against_later_ones_and_holds_up_no_other_time(stack, wearer):
    leave_unfolded(wearer, steady(T0, 1, 10))
    for readings in (steady(T0, 2, 20), steady(T0 + 60, 1, 30), steady(T0 + 120, 1, 40)):
        wearer.device.post("/readings", readings)

    def the_last_is_folded():
        assert wearer.minutes(T0, T0 + 180) == {T0 + 120: 40}

    eventually(the_last_is_folded)
    fold_postponed(wearer)
    assert wearer.minutes(T0, T0 + 180) == {T0: 10, T0 + 60: 20, T0 + 120: 40}
