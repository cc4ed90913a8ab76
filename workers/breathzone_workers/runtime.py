"""What both Celery apps share: one event loop and one set of connections in each worker process."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cache
from threading import Lock, Thread

import structlog
import uvloop
from celery import Celery
from celery.signals import worker_process_init

from breathzone.forecasts.backends import ModelBackends
from breathzone.kit.pulse import pulse
from breathzone.kit.settings import settings
from breathzone.kit.transient import is_transient
from breathzone.kit.wakeups import DUTIES_QUEUE, SWEEP_S, Queue, beat_heart

# A task hands back its process after this long, so that a worker can stop and other queues get their turn.
TURN_S = 5
# Far beyond any query. asyncpg has no keep-alive, so only this ends the wait for a host that has vanished.
QUERY_TIMEOUT_S = 300
TICK_S = 1
# Longer than any gap between two sweeps.
QUIET_S = 3

Work = Callable[[ModelBackends], Awaitable[object]]

log = structlog.get_logger()


@dataclass
class _Task:
    queue: str
    period_s: float
    work: Work
    ran_s: float = field(default_factory=time.monotonic)


@dataclass
class _Process:
    """A message and the process's own timer take turns at its event loop."""

    tasks: list[_Task] = field(default_factory=list)
    turn: Lock = field(default_factory=Lock)
    messaged_s: float = field(default_factory=time.monotonic)
    is_watched: bool = False


_process = _Process()


def serve_queue(app: Celery, queue: Queue, step: Callable[[ModelBackends], Awaitable[bool]]) -> None:
    """Give a queue its task, which repeats `step` for as long as that says that more is waiting."""

    async def take_turn(backends: ModelBackends) -> None:
        await beat_heart(backends.redis, queue)
        ends_s = time.monotonic() + TURN_S
        while await step(backends):
            if time.monotonic() > ends_s:
                backends.wakeups.wake(queue)
                return

    _add_task(app, queue.task, _Task(queue.value, SWEEP_S[queue], take_turn))


def serve_duty(app: Celery, name: str, duty: Work, period_s: float) -> None:
    _add_task(app, name, _Task(DUTIES_QUEUE, period_s, duty))
    schedule(app, name, DUTIES_QUEUE, period_s)


def schedule(app: Celery, task: str, queue: str, period_s: float) -> None:
    app.conf.beat_schedule[task] = {"task": task, "schedule": period_s, "options": {"queue": queue}}


def carry_on_alone(app: Celery) -> None:
    """Have each process keep the schedule itself while no message comes, and show `serve` that it does not hang."""

    def start(**_: object) -> None:
        _process.is_watched = True
        queues = set(app.amqp.queues.consume_from)
        own = [task for task in _process.tasks if task.queue in queues]
        Thread(target=_keep_schedule, args=(own,), name="timer", daemon=True).start()

    worker_process_init.connect(start, weak=False)


def _add_task(app: Celery, name: str, task: _Task) -> None:
    _process.tasks.append(task)

    @app.task(name=name, shared=False)
    def on_message() -> None:
        with _process.turn:
            _run(task)
            _process.messaged_s = time.monotonic()


def _keep_schedule(tasks: list[_Task]) -> None:
    while True:
        time.sleep(TICK_S)
        for task in tasks:
            with _process.turn:
                pulse(settings().hung_after_s)
                now_s = time.monotonic()
                if now_s - _process.messaged_s > QUIET_S and now_s - task.ran_s >= task.period_s:
                    _run(task)


@cache
def _connected() -> tuple[asyncio.Runner, ModelBackends]:
    """Made on first use, which is after the fork."""
    runner = asyncio.Runner(loop_factory=uvloop.new_event_loop)
    return runner, runner.run(ModelBackends.open(QUERY_TIMEOUT_S, is_worker=True))


def _run(task: _Task) -> None:
    runner, backends = _connected()
    task.ran_s = time.monotonic()
    runner.run(_attempt(task.work, backends))


async def _attempt(work: Work, backends: ModelBackends) -> None:
    pulsing = asyncio.create_task(_keep_pulsing())
    try:
        await work(backends)
    except Exception as error:
        if not is_transient(error):
            log.error("a task failed", exc_info=error)
        else:
            log.warning("a part is busy or away; the next sweep tries again", reason=type(error).__name__)
    finally:
        await backends.wakeups.flush()
        pulsing.cancel()


async def _keep_pulsing() -> None:
    """From the event loop, so that a process that is stuck in its work falls silent."""
    while _process.is_watched:
        pulse(settings().hung_after_s)
        await asyncio.sleep(TICK_S)
