"""Withdraw limit checks that rest on minutes which have changed. The wearer's next live upload makes a new one."""

from collections.abc import Sequence

from breathzone.kit.times import now_minute
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

# The newest minutes may still change, so no check rests on them.
UNSETTLED_MINUTES = 5

_WITHDRAW = """
UPDATE limit_checks SET headroom = -1 WHERE ctid = ANY (ARRAY (
    SELECT checked.ctid FROM unnest($1::uuid[], $2::uuid[], $3::int[]) AS changed (tenant_id, id, first), LATERAL (
        SELECT ctid FROM limit_checks
        WHERE tenant_id = changed.tenant_id AND user_id = changed.id AND settled_minute > first AND headroom >= 0
        OFFSET 0
    ) AS checked
))
"""


async def withdraw_checks(connection: Connection, users: Subjects, first_minutes: Sequence[int]) -> None:
    """The users must be locked. Live uploads, which are most, cost no query."""
    recent = now_minute() - UNSETTLED_MINUTES
    if slots := [slot for slot, first in enumerate(first_minutes) if first < recent]:
        changed = users.take(slots)
        await connection.execute(_WITHDRAW, changed.tenant_ids, changed.ids, [first_minutes[slot] for slot in slots])
