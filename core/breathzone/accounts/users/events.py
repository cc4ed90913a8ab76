"""Tell every API process whose readings have changed, and turn that into a stream of fresh answers.

A worker publishes once a batch. A process subscribes only while it has a stream open, so with nobody listening Redis
drops the message. Nothing depends on a message arriving: every stream also refreshes by the clock.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from uuid import UUID

from redis import RedisError
from redis.asyncio import Redis

from breathzone.kit.errors import RateLimited

CHANNEL = "breathzone:touched"
MAX_STREAMS_PER_KEY = 20
REFRESH_S = 60
HEARTBEAT_S = 15
# How often a stream checks its key, and the least time between two of its answers.
TICK_S = 1

_ID_BYTES = 16


async def publish_touched(redis: Redis, user_ids: Sequence[UUID]) -> None:
    """Call once the change is committed."""
    if user_ids:
        with suppress(RedisError):
            await redis.publish(CHANNEL, b"".join([user_id.bytes for user_id in user_ids]))


class Watchers:
    """One process's open streams."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._by_user: dict[bytes, set[asyncio.Event]] = {}
        self._per_key: Counter[UUID] = Counter()
        self._subscriber: asyncio.Task[None] | None = None

    @contextmanager
    def watch(self, key_id: UUID, user_id: UUID) -> Iterator[asyncio.Event]:
        """Give an event that is set whenever this user may have changed."""
        if self._per_key[key_id] >= MAX_STREAMS_PER_KEY:
            raise RateLimited(f"One key may have {MAX_STREAMS_PER_KEY} streams open.", code="too_many_streams")
        changed = asyncio.Event()
        self._per_key[key_id] += 1
        self._by_user.setdefault(user_id.bytes, set()).add(changed)
        self._subscriber = self._subscriber or asyncio.create_task(self._subscribe())
        try:
            yield changed
        finally:
            self._per_key[key_id] -= 1
            if not self._per_key[key_id]:
                del self._per_key[key_id]
            self._by_user[user_id.bytes].remove(changed)
            if not self._by_user[user_id.bytes]:
                del self._by_user[user_id.bytes]
            if not self._by_user:
                self._subscriber.cancel()
                self._subscriber = None

    async def _subscribe(self) -> None:
        while True:
            with suppress(RedisError):
                async with self._redis.pubsub() as subscription:
                    await subscription.subscribe(CHANNEL)
                    while True:
                        message = await subscription.get_message(timeout=HEARTBEAT_S)
                        if message is None:
                            await subscription.ping()  # Only a write shows that a connection has died.
                        elif message["type"] == "subscribe":
                            self._wake(self._by_user)  # What was published before this is lost.
                        elif message["type"] == "message":
                            ids = message["data"]
                            self._wake(ids[at : at + _ID_BYTES] for at in range(0, len(ids), _ID_BYTES))
            await asyncio.sleep(TICK_S)

    def _wake(self, user_ids: Iterable[bytes]) -> None:
        for user_id in user_ids:
            for changed in self._by_user.get(user_id, ()):
                changed.set()


async def fresh_answers(
    first: bytes, changed: asyncio.Event, read: Callable[[], Awaitable[bytes]], check_key: Callable[[], Awaitable[None]]
) -> AsyncIterator[bytes | None]:
    """Yield each answer that differs from the last, and None as a heartbeat, until `read` or `check_key` raises."""
    last = first
    read_s = spoke_s = time.monotonic()
    yield first
    while True:
        await asyncio.sleep(TICK_S)
        await check_key()
        now_s, answer = time.monotonic(), last
        if changed.is_set() or now_s - read_s >= REFRESH_S:
            changed.clear()
            read_s, answer = now_s, await read()
        if answer != last or now_s - spoke_s >= HEARTBEAT_S:
            yield answer if answer != last else None
            last, spoke_s = answer, now_s
