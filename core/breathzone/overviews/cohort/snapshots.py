"""An order of wearers that holds still while a client pages through it.

The ids lie in Redis encrypted, under a key that only the client's cursor holds. So Redis has nothing that names a
person or a tenant, and erasure has nothing to find there.
"""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from redis import RedisError
from redis.asyncio import Redis

from breathzone.kit.errors import Conflict, Unavailable

ID_BYTES = 16
IDLE_TTL_S = 300
CURSOR_PATTERN = r"^[0-9]{1,9}-[0-9]{1,9}-[0-9a-f]{32}$"
# A tenant's snapshots take turns in a ring of about this size, so that polling cannot fill Redis.
_RING_BYTES = 32 * 2**20
_MIN_SLOTS, _MAX_SLOTS = 8, 1000


@dataclass(frozen=True, slots=True)
class Cursor:
    slot: int
    offset: int
    secret: bytes

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        slot, offset, secret = text.split("-")
        return cls(int(slot), int(offset), bytes.fromhex(secret))

    def after(self, count: int, total: int) -> str | None:
        offset = self.offset + count
        return f"{self.slot}-{offset}-{self.secret.hex()}" if offset < total else None


async def keep(redis: Redis, tenant_id: UUID, packed_ids: bytes) -> Cursor:
    """Return the cursor of the first id. Without Redis it is one that has expired, so the first page still shows."""
    secret, slot = secrets.token_bytes(16), 0
    # The tenant's id comes first, to prove later that the slot still holds what this cursor was given for.
    sealed = _cipher(secret).encryptor().update(tenant_id.bytes + packed_ids)
    turns = _key(tenant_id, "turns")
    with suppress(RedisError):
        commands = redis.pipeline()
        commands.incr(turns)
        commands.expire(turns, IDLE_TTL_S)
        turn, _ = await commands.execute()
        slot = turn % min(max(_RING_BYTES // len(sealed), _MIN_SLOTS), _MAX_SLOTS)
        await redis.set(_key(tenant_id, slot), sealed, ex=IDLE_TTL_S)
    return Cursor(slot, 0, secret)


async def read(redis: Redis, tenant_id: UUID, cursor: Cursor, count: int) -> tuple[bytes, int]:
    """Return the packed ids at the cursor, and how many the snapshot has in all."""
    key, start = _key(tenant_id, cursor.slot), (1 + cursor.offset) * ID_BYTES
    commands = redis.pipeline()
    commands.getrange(key, 0, ID_BYTES - 1)
    commands.getrange(key, start, start + count * ID_BYTES - 1)
    commands.strlen(key)
    commands.expire(key, IDLE_TTL_S)
    commands.expire(_key(tenant_id, "turns"), IDLE_TTL_S)
    try:
        proof, sealed, size, *_ = await commands.execute()
    except RedisError:
        raise Unavailable("Redis is not answering, so only the cohort's first page can be read.") from None
    opened = _cipher(cursor.secret).decryptor().update(proof + sealed)
    if opened[:ID_BYTES] != tenant_id.bytes:
        raise Conflict("This cursor has expired. Start again from the first page.", code="cursor_expired")
    return opened[ID_BYTES:], size // ID_BYTES - 1


def _cipher(secret: bytes) -> Cipher[modes.ECB]:
    # Each id is exactly one block and none repeats, so this mode shows no pattern, and any page decrypts alone.
    return Cipher(algorithms.AES(secret), modes.ECB())


def _key(tenant_id: UUID, part: int | str) -> str:
    return f"breathzone:cohort:{hashlib.sha256(tenant_id.bytes).hexdigest()[:32]}:{part}"
