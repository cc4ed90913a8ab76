"""Issue, rotate and revoke keys."""

from collections.abc import Sequence
from uuid import UUID

from sqlmodel import func, select

from breathzone.accounts.keys.schemas import KeyIssued
from breathzone.accounts.keys.secrets import digest_of, hint_of, new_key, new_secret
from breathzone.kit.errors import Conflict
from breathzone.store.audit.service import event, record
from breathzone.store.database import Transaction
from breathzone.store.rows import insert, owned
from breathzone.store.tables.accounts import AuditEvent, Key, Tenant


def issue(
    transaction: Transaction,
    kind: str,
    *,
    label: str | None = None,
    user_id: UUID | None = None,
    device_id: UUID | None = None,
) -> KeyIssued:
    key, secret = new_key(transaction.tenant_id, kind, label=label, user_id=user_id, device_id=device_id)
    transaction.session.add(key)
    record(transaction, "key.issued", user_id=user_id, device_id=device_id, key_id=key.id, kind=kind)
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
    if key.kind == "tenant":
        await transaction.session.get(Tenant, transaction.tenant_id, with_for_update={"key_share": True})
        others = select(func.count()).where(Key.tenant_id == key.tenant_id, Key.kind == "tenant", Key.id != key.id)
        if not await transaction.session.scalar(others):
            raise Conflict("This is the tenant's only key. Rotate it, or issue another first.", code="last_key")
    await transaction.session.delete(key)
    record(transaction, "key.revoked", user_id=key.user_id, device_id=key.device_id, key_id=key.id, kind=key.kind)


async def rotate(transaction: Transaction, key: Key) -> KeyIssued:
    successor = issue(transaction, key.kind, label=key.label, user_id=key.user_id, device_id=key.device_id)
    await revoke(transaction, key)
    return successor
