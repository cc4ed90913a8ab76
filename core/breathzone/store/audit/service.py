"""The tenant's record of who changed or took what."""

from collections.abc import Sequence
from uuid import UUID

from pydantic_core import to_jsonable_python

from breathzone.store.audit.schemas import AuditEventRead
from breathzone.store.database import Transaction
from breathzone.store.rows import Columns, owned
from breathzone.store.tables.accounts import AuditEvent

_NAMES = """
SELECT (SELECT coalesce(label, 'Key ending ' || hint) FROM keys WHERE tenant_id = $1 AND id = key_id) AS key_label,
    (SELECT name FROM users WHERE tenant_id = $1 AND id = named.user_id) AS user_name,
    (SELECT name FROM devices WHERE tenant_id = $1 AND id = named.device_id) AS device_name
FROM unnest($2::uuid[], $3::uuid[], $4::uuid[]) AS named (key_id, user_id, device_id)
"""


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


async def describe(transaction: Transaction, events: Sequence[AuditEvent]) -> list[AuditEventRead]:
    ids = [[getattr(each, column) for each in events] for column in ("key_id", "user_id", "device_id")]
    names = await transaction.connection.fetch(_NAMES, transaction.tenant_id, *ids)
    return [AuditEventRead.of(each, **row) for each, row in zip(events, names, strict=True)]
