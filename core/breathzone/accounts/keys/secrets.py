"""Keys: a prefix that shows the kind, then 256 random bits. Only a hash is stored."""

import hashlib
import secrets
from typing import Literal
from uuid import UUID

from breathzone.store.tables.accounts import Key

Kind = Literal["admin", "tenant", "user", "device", "ingest"]
IssuedKind = Literal["tenant", "user", "device", "ingest"]


def new_secret(kind: str) -> str:
    return f"bz_{kind}_{secrets.token_urlsafe(32)}"


def hint_of(secret: str) -> str:
    return secret[-4:]


def digest_of(secret: str) -> bytes:
    """A fast hash is enough: there is no dictionary of random keys to try."""
    return hashlib.sha256(secret.encode()).digest()


def new_key(
    tenant_id: UUID, kind: str, *, label: str | None = None, user_id: UUID | None = None, device_id: UUID | None = None
) -> tuple[Key, str]:
    """Return the row to store, and the secret to show once."""
    secret = new_secret(kind)
    key = Key(
        tenant_id=tenant_id,
        kind=kind,
        digest=digest_of(secret),
        hint=hint_of(secret),
        label=label,
        user_id=user_id,
        device_id=device_id,
    )
    return key, secret
