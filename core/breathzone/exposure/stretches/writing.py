"""What every change to periods, activities and exclusions needs."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from breathzone.accounts.keys.callers import Caller
from breathzone.kit.errors import Forbidden, NotFound, in_row
from breathzone.kit.times import time_of
from breathzone.store.audit.service import event
from breathzone.store.database import Transaction
from breathzone.store.rows import Columns, insert
from breathzone.store.tables.accounts import AuditEvent
from breathzone.store.tables.stretches import Stretch

# The lock keeps them from being erased meanwhile, and holds up no upload.
_USERS = "SELECT id FROM users WHERE tenant_id = $1 AND id = ANY($2) FOR KEY SHARE"


async def require_users(transaction: Transaction, user_ids: Sequence[UUID], *, names_row: bool = True) -> None:
    found = {row[0] for row in await transaction.connection.fetch(_USERS, transaction.tenant_id, set(user_ids))}
    for index, user_id in enumerate(user_ids):
        if user_id not in found:
            raise in_row(NotFound("user"), "user_id", index, len(user_ids)) if names_row else NotFound("user")


def require_may_delete(caller: Caller, recorded_by: UUID | None) -> None:
    if caller.role == "field_worker" and recorded_by != caller.key_id:
        raise Forbidden("A field worker may undo only what their own key recorded.", code="wrong_role")


def described(stretch: Stretch, *fields: str) -> dict[str, Any]:
    """Return the details of an audit event about one stretch."""
    times = {"start": time_of(stretch.start_minute), "end": time_of(stretch.end_minute)}
    return {"id": stretch.id, **times, **stretch.model_dump(include=set(fields))}


async def record_added(transaction: Transaction, action: str, rows: Iterable[Columns]) -> None:
    """Audit new rows with one event for each person."""
    by_user: dict[UUID, list[Columns]] = {}
    for row in rows:
        by_user.setdefault(row["user_id"], []).append(row)
    events = [
        event(
            transaction,
            action,
            user_id=user_id,
            ids=[row["id"] for row in own],
            start=time_of(min(row["start_minute"] for row in own)),
            end=time_of(max(row["end_minute"] for row in own)),
        )
        for user_id, own in by_user.items()
    ]
    await insert(transaction, AuditEvent, events)
