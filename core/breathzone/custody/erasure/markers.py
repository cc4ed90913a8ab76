"""The nameless markers that keep late uploads out of an erased person's time, which ends at their erasure.

What they are known to have worn is closed for good. The rest of an assignment that was still running is provisional:
it ends where the device's next assignment starts, as the assignment itself would have.
"""

from typing import NamedTuple
from uuid import UUID

from breathzone.kit.times import ceil_ms, now
from breathzone.record.minutes.loading import last_observed
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.record.readings.repository import waiting_readings
from breathzone.store.database import Transaction
from breathzone.store.rows import Columns
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import Assignment
from breathzone.store.tables.measurements import ErasedSpan

_WORN = """
SELECT device_id, start_minute, end_minute, (
    SELECT last_reading_at FROM device_states WHERE tenant_id = $1 AND device_id = wearings.device_id
)
FROM wearings WHERE tenant_id = $1 AND user_id = $2
"""
_HAND_OVER = f"""
UPDATE erased_spans SET end_ms = greatest(start_ms, first_minute($3) * {MINUTE_MS}::bigint)
WHERE tenant_id = $1 AND device_id = $2 AND provisional
    AND (first_minute($3) * {MINUTE_MS}::bigint < end_ms) IS NOT FALSE
    AND (first_minute($4) * {MINUTE_MS}::bigint > start_ms) IS NOT FALSE
"""


class Worn(NamedTuple):
    """An assignment up to its wearer's erasure. No reading of theirs is known from `known_end_ms` on."""

    device_id: UUID
    start_ms: int
    known_end_ms: int
    end_ms: int
    has_ended: bool


async def time_of_user(transaction: Transaction, user_id: UUID) -> list[Worn]:
    """Return the assignments that have begun, of a user whose row is locked."""
    now_ms, worn = ceil_ms(now()), []
    for device_id, start, end, newest in await transaction.connection.fetch(_WORN, transaction.tenant_id, user_id):
        start_ms, end_ms = start * MINUTE_MS, end * MINUTE_MS
        # A clock may be a few minutes fast, so their last reading can be later than now.
        known_end_ms = await _end_of_readings(transaction, device_id, end, ceil_ms(newest) + 1 if newest else 0)
        if start_ms < (until_ms := min(end_ms, max(now_ms, known_end_ms))):
            worn.append(Worn(device_id, start_ms, max(start_ms, known_end_ms), until_ms, end_ms <= now_ms))
    return worn


def close(transaction: Transaction, worn: Worn) -> list[ErasedSpan]:
    known_end_ms = worn.end_ms if worn.has_ended else worn.known_end_ms
    owner: Columns = {"tenant_id": transaction.tenant_id, "device_id": worn.device_id}
    spans = [
        ErasedSpan(**owner, start_ms=start_ms, end_ms=end_ms, provisional=provisional)
        for start_ms, end_ms, provisional in ((worn.start_ms, known_end_ms, False), (known_end_ms, worn.end_ms, True))
        if start_ms < end_ms
    ]
    transaction.session.add_all(spans)
    return spans


async def hand_over(transaction: Transaction, assignment: Assignment) -> None:
    """Free a device for a new or corrected assignment."""
    await transaction.connection.execute(
        _HAND_OVER, transaction.tenant_id, assignment.device_id, assignment.start, assignment.end
    )


async def _end_of_readings(transaction: Transaction, device_id: UUID, before_minute: int, stored_end_ms: int) -> int:
    connection, tenant_id = transaction.connection, transaction.tenant_id
    waiting_ms = (await waiting_readings(connection, tenant_id, device_id)).times_ms()
    stored = await last_observed(connection, Subjects.of("device", tenant_id, [device_id]), before_minute)
    minute_end_ms = (stored.get(0, -1) + 1) * MINUTE_MS
    end_ms = min(minute_end_ms, stored_end_ms) if stored_end_ms else minute_end_ms
    return int((waiting_ms[waiting_ms < before_minute * MINUTE_MS] + 1).max(initial=end_ms))
