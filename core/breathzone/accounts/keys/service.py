"""Issue, rotate and revoke keys."""

from collections.abc import Sequence
from uuid import UUID

from breathzone.accounts.keys.rights import rights_of
from breathzone.accounts.keys.schemas import KeyIssued, Rights
from breathzone.accounts.keys.secrets import digest_of, hint_of, new_secret
from breathzone.kit.errors import Conflict
from breathzone.store.audit.service import event, record
from breathzone.store.database import Transaction
from breathzone.store.rows import Columns, insert, owned
from breathzone.store.tables.accounts import AuditEvent, Key, Tenant

_HAS_ANOTHER_MANAGER = """
SELECT true FROM keys WHERE tenant_id = $1 AND id <> $2 AND user_id IS NULL AND device_id IS NULL
    AND role = 'manager' AND group_ids IS NULL AND expires_at IS NULL
LIMIT 1
"""


def issue(
    transaction: Transaction,
    kind: str,
    *,
    label: str | None = None,
    user_id: UUID | None = None,
    device_id: UUID | None = None,
    rights: Rights | None = None,
    by_field_worker: bool | None = None,
) -> KeyIssued:
    """A tenant key with no `rights` is a manager of the whole tenant."""
    secret, staff = new_secret(kind), (rights or Rights()).model_dump() if kind == "tenant" else {}
    columns: Columns = {"kind": kind, "user_id": user_id, "device_id": device_id} | staff
    key = Key(tenant_id=transaction.tenant_id, digest=digest_of(secret), hint=hint_of(secret), label=label, **columns)
    key.by_field_worker = by_field_worker
    transaction.session.add(key)
    record(transaction, "key.issued", key_id=key.id, **columns)
    return KeyIssued.of(key, key=secret)


async def issue_to_devices(transaction: Transaction, device_ids: Sequence[UUID]) -> list[str]:
    """Give each device a key, and return the secrets."""
    secrets = [new_secret("device") for _ in device_ids]
    keys = [
        owned(
            transaction,
            kind="device",
            device_id=device_id,
            digest=rf"\x{digest_of(secret).hex()}",
            hint=hint_of(secret),
        )
        for device_id, secret in zip(device_ids, secrets, strict=True)
    ]
    await insert(transaction, Key, keys)
    events = [
        event(transaction, "key.issued", device_id=key["device_id"], key_id=key["id"], kind="device") for key in keys
    ]
    await insert(transaction, AuditEvent, events)
    return secrets


async def revoke(transaction: Transaction, key: Key) -> None:
    if key.kind == "tenant" and rights_of(key) == Rights():
        await transaction.session.get(Tenant, transaction.tenant_id, with_for_update={"key_share": True})
        await transaction.session.flush()
        if not await transaction.connection.fetchval(_HAS_ANOTHER_MANAGER, key.tenant_id, key.id):
            raise Conflict(
                "This is the only key that manages the whole tenant for good. Rotate it, or issue another first.",
                code="last_key",
            )
    await transaction.session.delete(key)
    record(transaction, "key.revoked", user_id=key.user_id, device_id=key.device_id, key_id=key.id, kind=key.kind)


async def rotate(transaction: Transaction, key: Key) -> KeyIssued:
    rights = rights_of(key) if key.kind == "tenant" else None
    holder: Columns = key.model_dump(include={"user_id", "device_id", "label", "by_field_worker"})
    successor = issue(transaction, key.kind, rights=rights, **holder)
    await revoke(transaction, key)
    return successor
