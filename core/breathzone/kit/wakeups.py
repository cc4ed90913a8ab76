"""Celery messages only wake workers. The work itself is in PostgreSQL, so a lost message costs a moment."""

import asyncio
import socket
from contextlib import suppress
from enum import StrEnum

import structlog
from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError
from redis.asyncio import Redis

SPACING_S = 0.25
EXPIRY_S = 10
HEARTBEAT_TTL_S = 20
# kombu turns off redis-py's keep-alive, and a worker would then wait for ever on a broker whose host has vanished.
_KEEP_ALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}

log = structlog.get_logger()


class Queue(StrEnum):
    """Each queue has one task, which takes no arguments and does what is waiting."""

    FOLD = "fold"
    DELIVERY = "delivery"
    JOBS = "jobs"
    TRAINING = "training"

    @property
    def task(self) -> str:
        return f"{self}.run"

    @property
    def heartbeat_key(self) -> str:
        return f"breathzone:heartbeat:{self}"


def celery_app(redis_url: str) -> Celery:
    app = Celery("breathzone", broker=redis_url.replace("unix://", "redis+socket://", 1), set_as_current=False)
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={
            "socket_timeout": 5,
            "socket_connect_timeout": 2,
            "socket_keepalive": True,
            "socket_keepalive_options": {
                getattr(socket, name): value for name, value in _KEEP_ALIVE.items() if hasattr(socket, name)
            },
        },
    )
    return app


async def beat_heart(redis: Redis, queue: Queue) -> None:
    with suppress(RedisError):
        await redis.set(queue.heartbeat_key, 1, ex=HEARTBEAT_TTL_S)


class Wakeups:
    """Sends at most one message a queue in each `SPACING_S`, so that work gathers into batches."""

    def __init__(self, redis_url: str) -> None:
        self._app = celery_app(redis_url)
        self._app.conf.broker_transport_options["max_retries"] = 0
        self._wanted: set[Queue] = set()
        self._sender: asyncio.Task[None] | None = None

    def wake(self, queue: Queue) -> None:
        self._wanted.add(queue)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_wanted())

    async def flush(self) -> None:
        """Send what is wanted now."""
        queues, self._wanted = self._wanted, set()
        for queue in queues:
            await asyncio.to_thread(self._send, queue)

    def _send(self, queue: Queue) -> None:
        try:
            self._app.send_task(queue.task, queue=queue.value, expires=EXPIRY_S)
        except OperationalError:
            log.debug("could not wake a worker", queue=queue)

    async def _send_wanted(self) -> None:
        while self._wanted:
            await self.flush()
            await asyncio.sleep(SPACING_S)
