"""Celery messages only wake workers. The work itself is in PostgreSQL, so a lost message costs a moment."""

import asyncio
import socket
from contextlib import suppress
from enum import StrEnum
from typing import Any
from urllib.parse import quote

import structlog
from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError
from redis.asyncio import Redis
from redis.connection import SSLConnection, parse_url

SPACING_S = 0.25
# A queue keeps only its newest messages. Celery's `expires` frees no memory, and needs clocks that agree.
MAX_QUEUED = 10
DUTIES_QUEUE = "duties"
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


# The seconds between sweeps, which find the work whose wake-up was lost.
SWEEP_S = {Queue.FOLD: 1, Queue.DELIVERY: 2, Queue.JOBS: 2, Queue.TRAINING: 2}


class _ShortQueues(Celery):
    def send_task(self, *arguments: Any, **options: Any) -> Any:
        with self.producer_or_acquire(options.get("producer")) as sender:
            sent = super().send_task(*arguments, **options | {"producer": sender})
            with suppress(RedisError):
                sender.channel.client.ltrim(options["queue"], 0, MAX_QUEUED - 1)
        return sent


def celery_app(redis_url: str) -> Celery:
    """Every message names its queue."""
    app = _ShortQueues("breathzone", set_as_current=False)
    app.conf.update(
        **_broker_settings(redis_url),
        beat_schedule={},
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


def _broker_settings(redis_url: str) -> dict[str, Any]:
    """Read the URL as redis-py does for the cache. Left to itself, kombu ignores `db` and trusts any certificate."""
    given: dict[str, Any] = parse_url(redis_url)  # type: ignore[no-untyped-call]
    account = "{}:{}@".format(*(quote(given.get(name, ""), safe="") for name in ("username", "password")))
    if "path" in given:
        return {"broker_url": f"redis+socket://{account}{quote(given['path'])}?virtual_host={given.get('db', 0)}"}
    host = given.get("host", "localhost")
    address = f"{f'[{host}]' if ':' in host else host}:{given.get('port', 6379)}"
    tls = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
    tls |= {name: value for name, value in given.items() if name.startswith("ssl_")}
    return {
        "broker_url": f"redis://{account}{address}/{given.get('db', 0)}",
        "broker_use_ssl": given.get("connection_class") is SSLConnection and tls,
    }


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
            self._app.send_task(queue.task, queue=queue.value)
        except OperationalError:
            log.debug("could not wake a worker", queue=queue)

    async def _send_wanted(self) -> None:
        while self._wanted:
            await self.flush()
            await asyncio.sleep(SPACING_S)
