"""The nameless markers that keep late uploads out of an erased person's time.

What they are known to have worn is closed for good. The rest of an assignment that was still running is provisional:
it ends where the device's next assignment starts, as the assignment itself would have.
"""

from collections.abc import Sequence
from uuid import UUID

from breathzone.kit.times import now_minute
from breathzone.record.minutes.loading import last_observed
from breathzone.record.readings.repository import waiting_readings
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import Assignment
from breathzone.store.tables.measurements import ErasedSpan

_WORN = "SELECT device_id, start_minute, end_minute FROM wearings WHERE tenant_id = $1 AND user_id = $2"
_HAND_OVER = """
UPDATE erased_spans SET end_minute = greatest(start_minute, first_minute($3))
WHERE tenant_id = $1 AND device_id = $2 AND provisional
    AND (first_minute($3) < end_minute) IS NOT FALSE AND (first_minute($4) > start_minute) IS NOT FALSE
"""


async def mark_time_of(transaction: Transaction, user_id: UUID) -> Sequence[ErasedSpan]:
    """Mark the assignments of a user whose row is locked, as they stand."""
    spans = []
    for device_id, start, end in await transaction.connection.fetch(_WORN, transaction.tenant_id, user_id):
        known_end = end if end <= now_minute() else max(start, await _end_of_readings(transaction, device_id, end))
        spans += [
            ErasedSpan(
                tenant_id=transaction.tenant_id,
                device_id=device_id,
                start_minute=first,
                end_minute=stop,
                provisional=provisional,
            )
            for first, stop, provisional in ((start, known_end, False), (known_end, end, True))
            if first < stop
        ]
    transaction.session.add_all(spans)
    return spans


async def hand_over(transaction: Transaction, assignment: Assignment) -> None:
    """Free a device for a new or corrected assignment."""
    await transaction.connection.execute(
        _HAND_OVER, transaction.tenant_id, assignment.device_id, assignment.start, assignment.end
    )


async def _end_of_readings(transaction: Transaction, device_id: UUID, before_minute: int) -> int:
    connection, tenant_id = transaction.connection, transaction.tenant_id
    waiting = (await waiting_readings(connection, tenant_id, device_id)).minute_keys()
    stored = await last_observed(connection, Subjects.of("device", tenant_id, [device_id]), before_minute)
    return int(waiting[waiting < before_minute].max(initial=stored.get(0, -1))) + 1
