"""The recent minutes of those wearers in a batch for whom something may have changed."""

from dataclasses import dataclass

from breathzone.kit.arrays import Floats, Ints, Records
from breathzone.store.subjects import Subjects

# Nothing opens or closes for a wearer whose newest reading is older than this.
LIVE_MINUTES = 30
# An episode that has been over for longer than this when its readings arrive is left to the exposure history.
RECORDED_MINUTES = 60


@dataclass(frozen=True)
class Recent:
    """Arrays have a row for each of `users`. `wearers` and `last_high` are parts of their `Standing`."""

    users: Subjects
    now_minute: int
    start_minute: int
    means: Floats  # [users, minutes], which reach a few minutes ahead
    at_minutes: Ints  # the minute after the newest with a reading
    first_changed_minutes: Ints
    wearers: Records
    last_high: Records
