"""Whether every part of the service answers."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass

from breathzone.forecasts.backends import ModelBackends
from breathzone.forecasts.registry import shared_in_service
from breathzone.kit.batching import Batcher
from breathzone.kit.settings import settings
from breathzone.kit.wakeups import Queue
from breathzone.store.hangs import is_a_worker_stuck

CHECK_TIMEOUT_S = 3


@dataclass(frozen=True)
class Readiness:
    parts: dict[str, bool]


def readiness_checker(backends: ModelBackends) -> Batcher[None, None, Readiness]:
    """Anyone may ask, so concurrent callers share one check."""

    async def database() -> bool:
        async with backends.database.across_tenants() as connection:
            await shared_in_service(connection)
        return True

    async def workers() -> bool:
        heartbeats = [queue.heartbeat_key for queue in (Queue.FOLD, Queue.JOBS, Queue.TRAINING)]
        async with backends.database.across_tenants() as connection:
            is_stuck = await is_a_worker_stuck(connection, settings().hung_after_s)
        return not is_stuck and all(await backends.redis.mget(heartbeats))

    async def check(_group: None, callers: list[None]) -> list[Readiness]:
        checks = {
            "database": database(),
            "redis": backends.redis.ping(),
            "workers": workers(),
            "models": backends.models.is_ready(),
        }
        answers = await asyncio.gather(*map(_succeeds, checks.values()))
        return [Readiness(dict(zip(checks, answers, strict=True)))] * len(callers)

    return Batcher(check, max_batch=10_000, max_waiting=10_000, spacing_s=0.1)


async def _succeeds(check: Awaitable[bool]) -> bool:
    try:
        return await asyncio.wait_for(check, CHECK_TIMEOUT_S)
    except Exception:
        return False
