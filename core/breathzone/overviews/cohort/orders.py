"""An order of wearers that holds still while a client pages through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from breathzone.accounts.keys.callers import Caller
from breathzone.kit.errors import Conflict
from breathzone.kit.ids import new_id
from breathzone.store.database import Database

CURSOR_PATTERN = r"^[0-9a-f]{32}-[0-9]{1,9}$"
# So that a screen which keeps asking for the first page fills no disk.
KEPT_FOR_A_KEY = 20

_EXPIRY = "now() + interval '5 minutes'"
_KEEP = f"""
WITH oldest AS (
    DELETE FROM cohort_orders WHERE tenant_id = $1 AND id = ANY (ARRAY (
        SELECT id FROM cohort_orders WHERE tenant_id = $1 AND key_id = $2
        ORDER BY expires_at DESC OFFSET {KEPT_FOR_A_KEY - 1} FOR UPDATE SKIP LOCKED
    ))
)
INSERT INTO cohort_orders (tenant_id, key_id, id, user_ids, people, attention, on_shift, created_at, expires_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, now(), {_EXPIRY})
"""
_READ = f"""
UPDATE cohort_orders SET expires_at = {_EXPIRY} WHERE tenant_id = $1 AND key_id = $2 AND id = $3 AND expires_at > now()
RETURNING array_remove(user_ids[$4::int + 1 : $4 + $5], NULL), cardinality(user_ids), people, attention, on_shift
"""


@dataclass(slots=True)
class Counts:
    """Of the wearers who match `search` and `group_id`, when the first page was read."""

    people: int
    attention: int
    on_shift: int


class Part(NamedTuple):
    """One page of an order."""

    user_ids: Sequence[UUID]
    total: int
    counts: Counts
    next: str | None


async def first_part(database: Database, caller: Caller, user_ids: Sequence[UUID], counts: Counts, limit: int) -> Part:
    order_id = new_id()
    if len(user_ids) > limit:
        async with database.transaction(caller.tenant_id) as transaction:
            totals = counts.people, counts.attention, counts.on_shift
            await transaction.connection.execute(_KEEP, caller.tenant_id, caller.key_id, order_id, user_ids, *totals)
    return Part(user_ids[:limit], len(user_ids), counts, _cursor(order_id, limit, len(user_ids)))


async def later_part(database: Database, caller: Caller, cursor: str, limit: int) -> Part:
    order_id, offset = UUID(cursor[:32]), int(cursor[33:])
    async with database.transaction(caller.tenant_id) as transaction:
        row = await transaction.connection.fetchrow(_READ, caller.tenant_id, caller.key_id, order_id, offset, limit)
    if row is None:
        raise Conflict("This cursor has expired. Start again from the first page.", code="cursor_expired")
    user_ids, total, *counts = row
    return Part(user_ids, total, Counts(*counts), _cursor(order_id, offset + limit, total))


def _cursor(order_id: UUID, offset: int, total: int) -> str | None:
    return f"{order_id.hex}-{offset}" if offset < total else None
