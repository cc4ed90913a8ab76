"""What both Celery apps share: one event loop and one set of connections in each worker process."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import cache

import structlog
import uvloop
from celery import Celery

from breathzone.forecasts.backends import ModelBackends
from breathzone.kit.transient import is_transient
from breathzone.kit.wakeups import Queue, beat_heart

# A task hands back its process after this long, so that a worker can stop and other queues get their turn.
TURN_S = 5
# Far beyond any query. asyncpg has no keep-alive, so only this ends the wait for a host that has vanished.
QUERY_TIMEOUT_S = 300

log = structlog.get_logger()


@cache
def _process() -> tuple[asyncio.Runner, ModelBackends]:
    """Made on first use, which is after the fork."""
    runner = asyncio.Runner(loop_factory=uvloop.new_event_loop)
    return runner, runner.run(ModelBackends.open(QUERY_TIMEOUT_S))


def run(work: Callable[[ModelBackends], Awaitable[object]]) -> None:
    runner, backends = _process()

    async def attempt() -> None:
        try:
            await work(backends)
        except Exception as error:
            if not is_transient(error):
                log.error("a task failed", exc_info=error)
            else:
                log.warning("a part is busy or away; the next sweep tries again", reason=type(error).__name__)
        await backends.wakeups.flush()

    runner.run(attempt())


def serve_queue(app: Celery, queue: Queue, step: Callable[[ModelBackends], Awaitable[bool]]) -> None:
    """Give a queue its task, which repeats `step` for as long as that says that more is waiting."""

    async def take_turn(backends: ModelBackends) -> None:
        await beat_heart(backends.redis, queue)
        ends_s = time.monotonic() + TURN_S
        while await step(backends):
            if time.monotonic() > ends_s:
                backends.wakeups.wake(queue)
                return

    @app.task(name=queue.task, shared=False)
    def task() -> None:
        run(take_turn)
