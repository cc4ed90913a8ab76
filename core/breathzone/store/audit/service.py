"""The tenant's record of who changed or took what."""

from uuid import UUID

from pydantic_core import to_jsonable_python

from breathzone.store.database import Transaction
from breathzone.store.rows import Columns, owned
from breathzone.store.tables.accounts import AuditEvent


def record(
    transaction: Transaction,
    action: str,
    *,
    user_id: UUID | None = None,
    device_id: UUID | None = None,
    **details: object,
) -> None:
    """Name a person only by `user_id`, so that erasure finds every event about them."""
    transaction.session.add(AuditEvent(**event(transaction, action, user_id=user_id, device_id=device_id, **details)))


def event(
    transaction: Transaction,
    action: str,
    *,
    user_id: UUID | None = None,
    device_id: UUID | None = None,
    **details: object,
) -> Columns:
    """Return what `record` would store, for a caller that inserts many at once."""
    about = {"user_id": user_id, "device_id": device_id, "details": to_jsonable_python(details)}
    return owned(transaction, key_id=transaction.key_id, action=action, **about)
