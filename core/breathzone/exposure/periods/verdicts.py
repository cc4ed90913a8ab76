"""Judge one period from its minutes. No I/O."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE, Status, StoredLimit, window_minutes
from breathzone.exposure.figures import rolling_levels
from breathzone.exposure.periods.schemas import Exceedance, InvalidReason
from breathzone.kit.arrays import Floats
from breathzone.kit.times import HOUR_MINUTES

SHORT_TERM_MINUTES = 15
SHIFT_MINUTES = 8 * HOUR_MINUTES
MAX_SHIFT_MINUTES = 16 * HOUR_MINUTES

# Gives `Rules` from `users` joined to `tenants`. A wearer's own limits must not move their employer's record.
RULES_SQL = """
coalesce(users.limits, tenants.limits) AS limits, coalesce(users.alert_pm25, tenants.alert_pm25) AS alert_pm25,
valid_coverage
"""


class Rules(NamedTuple):
    """What the tenant judges a person's periods by."""

    limits: Sequence[StoredLimit]
    alert_pm25: float
    valid_coverage: float

    def limit_over(self, minutes: int) -> float | None:
        return min((limit["pm25"] for limit in self.limits if window_minutes(limit) == minutes), default=None)

    def is_valid(self, measured_minutes: int, minutes: int) -> bool:
        return measured_minutes > 0 and measured_minutes / minutes >= self.valid_coverage


def twa_8h(mean: float | None, minutes: int) -> float | None:
    """For a valid period. It takes the gaps to be like the measured time, and the rest of the day to be clean."""
    return None if mean is None or minutes > MAX_SHIFT_MINUTES else round(mean * minutes / SHIFT_MINUTES, 3)


def measured_twa_8h(means: Floats) -> float:
    """The least that the 8 h average can be: every gap counts as clean air."""
    return round(float(np.nansum(means, dtype=np.float64)) / SHIFT_MINUTES, 3)


def exceedances(means: Floats, rules: Rules, average_8h: float | None, *, is_shift: bool) -> list[Exceedance]:
    """A shift answers to the 8 h limit as a whole. Any other limit is tried on each window that fits inside."""
    found = []
    for limit in rules.limits:
        length = window_minutes(limit)
        if is_shift and length == SHIFT_MINUTES:
            level = max(average_8h or 0, measured_twa_8h(means))
        else:
            level = float(rolling_levels(means, length)[0].max()) if length <= len(means) else 0
        if level > limit["pm25"]:
            found.append(Exceedance(limit["hours"], limit["pm25"], level))
    return found


def verdict(exceeded: Sequence[Exceedance], *, is_valid: bool) -> Status:
    return "exceeded" if exceeded else "within" if is_valid else "insufficient_data"


def invalid_reason(rules: Rules, minutes: int, elapsed: int, measured: int, excluded: int) -> InvalidReason | None:
    if rules.is_valid(measured, minutes):
        return None
    if elapsed < minutes:
        return "in_progress" if elapsed >= 0 else "not_started"
    if rules.is_valid(measured + excluded, minutes):
        return "excluded"
    return "low_coverage" if measured else "no_data"


def short_term_peak(means: Floats) -> tuple[int, float] | None:
    """Return where the highest 15 minutes begin, and their mean.

    With under 75 % coverage they count by their lower bound, so that a gap beside a spike neither hides nor inflates
    it. If none has that coverage the peak is unknown, since a lower bound alone would read gaps as clean air.
    """
    levels, coverages = rolling_levels(means, SHORT_TERM_MINUTES)
    if not (coverages >= MIN_COVERAGE).any():
        return None
    highest = np.flatnonzero(levels == levels.max())
    start = int(highest[coverages[highest].argmax()])
    return start, float(levels[start])
