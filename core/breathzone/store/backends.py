"""A process's connections to the rest of the service."""

from dataclasses import dataclass
from typing import Self

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from breathzone.kit.settings import settings
from breathzone.kit.wakeups import Wakeups
from breathzone.store.cache import Cache
from breathzone.store.database import Database
from breathzone.store.hangs import worker_limits

REDIS_TIMEOUT_S = 1


@dataclass(frozen=True)
class Backends:
    database: Database
    redis: Redis
    cache: Cache
    wakeups: Wakeups

    @classmethod
    async def open(cls, query_timeout_s: float | None, *, is_worker: bool = False) -> Self:
        """Nothing connects until it is used, so a process starts whatever else is down."""
        config = settings()
        wakeups = Wakeups(config.redis_url)
        limits = worker_limits(config.hung_after_s) if is_worker else {}
        database = Database(config.database_url, config.database_pool_size, query_timeout_s, wakeups.wake, limits)
        await database.open()
        # One retry replaces a connection that a restart of Redis left dead. The usual pool fails when it is full.
        pool = BlockingConnectionPool.from_url(
            config.redis_url,
            timeout=REDIS_TIMEOUT_S,
            socket_timeout=REDIS_TIMEOUT_S,
            socket_connect_timeout=REDIS_TIMEOUT_S,
            retry=Retry(NoBackoff(), 1),
        )
        redis = Redis.from_pool(pool)
        return cls(database, redis, Cache(redis), wakeups)

    async def close(self) -> None:
        await self.redis.aclose()
        await self.database.close()
