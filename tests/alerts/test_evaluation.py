from dataclasses import fields, replace

import numpy as np

from breathzone.alerts.evaluation import slots_to_review
from breathzone.alerts.states import AlertStates
from breathzone.record.minutes.layout import MINUTE
from breathzone.record.minutes.timelines import Timelines


def test_a_fleet_that_is_due_at_once_takes_turns_from_the_highest_dose_down():
    count, minute = 2000, 99
    records = np.zeros((count, 100), MINUTE)
    records["mean"], records["marks"] = np.arange(count)[:, None], 1
    timelines = Timelines(count, 0, np.arange(count), [None] * count, np.full(count, 100), records)
    states = replace(
        AlertStates(*[np.zeros(count, np.int64) for _ in fields(AlertStates)]), thresholds=np.full(count, 5e3)
    )
    first_changed = np.full(count, minute)
    first_changed[3] = 0
    assert slots_to_review(states, first_changed, timelines, minute).tolist() == [3, *range(1999, 1899, -1)]
