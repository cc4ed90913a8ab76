"""Keys: a prefix that shows the kind, then 256 random bits. Only a hash is stored."""

import hashlib
import secrets
from typing import Literal

Kind = Literal["admin", "tenant", "user", "device", "ingest"]
IssuedKind = Literal["tenant", "user", "device", "ingest"]


def new_secret(kind: str) -> str:
    return f"bz_{kind}_{secrets.token_urlsafe(32)}"


def hint_of(secret: str) -> str:
    return secret[-4:]


def digest_of(secret: str) -> bytes:
    """A fast hash is enough: there is no dictionary of random keys to try."""
    return hashlib.sha256(secret.encode()).digest()
