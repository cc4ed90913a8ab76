"""The period that each person is in now, and how it stands so far."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from breathzone.accounts.limits import Status
from breathzone.exposure.periods import verdicts
from breathzone.exposure.periods.verdicts import MAX_SHIFT_MINUTES, RULES_SQL, SHIFT_MINUTES, Rules
from breathzone.kit.arrays import Floats
from breathzone.kit.times import DAY_MINUTES, time_of
from breathzone.record.minutes.loading import load_as_of
from breathzone.record.minutes.series import mean_and_coverage
from breathzone.store.batch_reads import BatchReader
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.stretches import IS_LONGER_THAN_A_DAY

_BLOCK_USERS = 200


def covering(tenant_id: str, user_id: str, minute: str) -> str:
    """Take SQL expressions, and return a query for the period that covers that minute and started last."""
    own = f"""
    SELECT * FROM periods
    WHERE tenant_id = {tenant_id} AND user_id = {user_id} AND start_minute <= {minute} AND end_minute > {minute}
    """
    recent, long = f"{own} AND start_minute > {minute} - {DAY_MINUTES}", f"{own} AND {IS_LONGER_THAN_A_DAY}"
    return f"{recent} UNION ALL {long} ORDER BY start_minute DESC, end_minute LIMIT 1"


_CURRENT = f"""
SELECT place - 1, period.id, label, start_minute, end_minute, rules.* FROM {BATCH}, LATERAL (
    {covering("batch.tenant_id", "batch.id", "$3")}
) AS period, LATERAL (
    SELECT {RULES_SQL} FROM users, tenants
    WHERE users.tenant_id = period.tenant_id AND users.id = user_id AND tenants.id = period.tenant_id OFFSET 0
) AS rules
"""


class CurrentPeriod(NamedTuple):
    id: UUID
    label: str | None
    start_minute: int
    end_minute: int
    rules: Rules


@dataclass(slots=True)
class PeriodStanding:
    """A period that is under way. Its figures are of the time from `since`: its start, or 24 hours ago if later.

    `twa_8h_so_far` is the measured dose over 8 hours, which can only grow. `projected_twa_8h` is where the shift ends
    if the rest is like the mean so far. Both are null for a period of more than 16 hours.
    """

    id: UUID
    label: str | None
    start: datetime
    end: datetime
    since: datetime
    minutes_left: int
    mean: float | None
    coverage: float
    twa_8h_so_far: float | None
    projected_twa_8h: float | None
    limit_8h: float | None
    status: Status


async def current_periods(reader: BatchReader, users: Subjects, at_minute: int) -> dict[int, CurrentPeriod]:
    """Return, by slot, the period of each user who is in one. Of several, it is the one that started last."""
    rows = await reader.fetch(_CURRENT, users.tenant_ids, users.ids, at_minute)
    return {
        slot: CurrentPeriod(period_id, label, start, end, Rules(*rules))
        for slot, period_id, label, start, end, *rules in rows
    }


async def standings(reader: BatchReader, users: Subjects, at_minute: int) -> dict[int, PeriodStanding]:
    periods = await current_periods(reader, users, at_minute)
    by_start = sorted(periods, key=lambda slot: periods[slot].start_minute)
    found: dict[int, PeriodStanding] = {}
    for first in range(0, len(by_start), _BLOCK_USERS):
        slots = by_start[first : first + _BLOCK_USERS]
        since = _since(periods[slots[0]], at_minute)
        means = (await load_as_of(reader, users.take(slots), since, at_minute)).values("mean", since, at_minute)
        found |= {slot: standing_of(periods[slot], own, at_minute) for slot, own in zip(slots, means, strict=True)}
    return found


def standing_of(period: CurrentPeriod, means: Floats, at_minute: int) -> PeriodStanding:
    """Take minute means that end at `at_minute`, and go back 24 hours or to the period's start."""
    since, rules = _since(period, at_minute), period.rules
    means = means[len(means) - (at_minute - since) :]
    average, coverage = map(float, mean_and_coverage(means)) if len(means) else (0, 0)
    mean = round(average, 3) if coverage else None
    minutes = period.end_minute - period.start_minute
    is_shift, is_covered = minutes <= MAX_SHIFT_MINUTES, rules.is_valid(round(coverage * len(means)), len(means))
    return PeriodStanding(
        period.id,
        period.label,
        time_of(period.start_minute),
        time_of(period.end_minute),
        time_of(since),
        period.end_minute - at_minute,
        mean,
        round(coverage, 4),
        verdicts.measured_twa_8h(means) if is_shift and coverage else None,
        verdicts.twa_8h(mean, minutes) if is_covered else None,
        rules.limit_over(SHIFT_MINUTES),
        verdicts.verdict(verdicts.exceedances(means, rules, None, is_shift=is_shift), is_valid=is_covered),
    )


def _since(period: CurrentPeriod, at_minute: int) -> int:
    return max(period.start_minute, at_minute - DAY_MINUTES)
