"""Who holds a key. A wearable calls once a minute, so keys stay cached until PostgreSQL reports a change."""

import time
from collections import OrderedDict
from uuid import UUID

import msgspec

from breathzone.accounts.keys.secrets import Kind, digest_of
from breathzone.kit.batching import Batcher
from breathzone.kit.errors import RateLimited, Unauthorized
from breathzone.store.database import Database
from breathzone.store.notifications import Notifications

MAX_CACHED_KEYS = 1_500_000
BURST_S = 30
NO_ID = UUID(int=0)

_LOOK_UP = (
    "SELECT digest, kind, id, tenant_id, coalesce(user_id, device_id, tenant_id) FROM keys WHERE digest = ANY($1)"
)


class Caller(msgspec.Struct, gc=False):
    """`subject_id` is the user of a user key and the device of a device key. The admin has `NO_ID` throughout."""

    kind: Kind
    key_id: UUID
    tenant_id: UUID
    subject_id: UUID
    paid_until_s: float = 0


class Keyring:
    def __init__(self, database: Database, notifications: Notifications, admin_key: str, requests_per_s: int) -> None:
        self._database = database
        self._notifications = notifications
        self._admin = {digest_of(admin_key): Caller("admin", NO_ID, NO_ID, NO_ID)}
        self._callers: OrderedDict[bytes, Caller] = OrderedDict()
        self._requests_per_s = requests_per_s
        self._lookups = Batcher(self._look_up, max_batch=1000, max_waiting=20_000, spacing_s=0.02)
        notifications.subscribe("breathzone_keys", self._forget)

    async def admit(self, secret: str) -> Caller:
        """Identify the holder and count the request against their rate."""
        digest = digest_of(secret)
        caller = self._callers.get(digest) or self._admin.get(digest) or await self._lookups.submit(None, digest)
        if caller is None:
            raise Unauthorized("This key is not known. It may have been revoked.")
        now_s = time.monotonic()
        if caller.paid_until_s > now_s + BURST_S:
            raise RateLimited(f"One key may make {self._requests_per_s:,} requests a second.")
        caller.paid_until_s = max(caller.paid_until_s, now_s) + 1 / self._requests_per_s
        return caller

    async def _look_up(self, _group: None, digests: list[bytes]) -> list[Caller | None]:
        unchanged = self._notifications.watch()
        async with self._database.across_tenants() as connection:
            rows = await connection.fetch(_LOOK_UP, digests)
        found = {digest: Caller(*holder) for digest, *holder in rows}
        if unchanged():
            self._callers.update(found)
            while len(self._callers) > MAX_CACHED_KEYS:
                self._callers.popitem(last=False)
        return [found.get(digest) for digest in digests]

    def _forget(self, digest_hex: str | None) -> None:
        if digest_hex is None:
            self._callers.clear()
        else:
            self._callers.pop(bytes.fromhex(digest_hex), None)
