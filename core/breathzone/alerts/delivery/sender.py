"""Empty the outbox. One sender runs at a time, in a thread, so that waiting on an endpoint holds up no worker."""

import asyncio
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Thread
from uuid import UUID

import structlog

from breathzone.alerts.delivery.attempts import Attempt, Result, settle, take_due
from breathzone.alerts.delivery.courier import Courier, open_session
from breathzone.alerts.delivery.push import Pusher
from breathzone.kit.settings import settings
from breathzone.kit.transient import is_transient
from breathzone.store.backends import Backends
from breathzone.store.database import Connection, Database

# Below the usual limit of 1,024 open files.
MAX_IN_FLIGHT = 800
LOOKUP_THREADS = 64
POLL_S = 0.2
LINGER_S = 5
# Messages that are held back for company are due within this time.
LOOK_AHEAD_S = 4

_LOCK = "hashtext('breathzone.sender')"
_IS_WANTED = f"""
SELECT pg_try_advisory_xact_lock({_LOCK}) FROM deliveries
WHERE status = 'pending' AND due_at <= now() + interval '{LOOK_AHEAD_S} seconds' LIMIT 1
"""

log = structlog.get_logger()


async def start_sender(backends: Backends) -> bool:
    """Start a sender if something is due and none is running. It leaves nothing for the caller to repeat."""
    async with backends.database.across_tenants() as connection:
        is_wanted = await connection.fetchval(_IS_WANTED)
    if is_wanted:
        Thread(target=asyncio.run, args=(_run(backends.database),), name="sender", daemon=True).start()
    return False


async def _run(database: Database) -> None:
    # Name look-ups block a thread each, and one tenant's slow name server must not use them all.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(LOOKUP_THREADS))
    try:
        connection = await database.connect()
        try:
            # A sender that hangs must not keep the lock.
            await connection.execute(f"SET idle_session_timeout = '{settings().hung_after_s / 2} s'")
            if await connection.fetchval(f"SELECT pg_try_advisory_lock({_LOCK})"):
                async with open_session(allow_private=settings().allow_private_webhooks) as session:
                    await _send_until_idle(connection, Courier(session, await Pusher.load(connection)))
        finally:
            connection.terminate()
    except Exception as error:
        (log.warning if is_transient(error) else log.error)("the sender stopped; a sweep restarts it", exc_info=error)


async def _send_until_idle(connection: Connection, courier: Courier) -> None:
    in_flight: dict[asyncio.Task[Result], Attempt] = {}
    busy_at_s = time.monotonic()
    while time.monotonic() - busy_at_s < LINGER_S:
        busy_by_lane = Counter(attempt.lane_id for attempt in in_flight.values())
        previous = {_thread_of(attempt): task for task, attempt in in_flight.items()}
        for attempt in await take_due(connection, busy_by_lane, MAX_IN_FLIGHT - len(in_flight)):
            task = asyncio.create_task(_carry_after(previous.get(_thread_of(attempt)), courier, attempt))
            in_flight[task], previous[_thread_of(attempt)] = attempt, task
        if not in_flight:
            await asyncio.sleep(POLL_S)
            continue
        done, _ = await asyncio.wait(in_flight, timeout=POLL_S, return_when=asyncio.FIRST_COMPLETED)
        if done:
            await settle(connection, [task.result() for task in done])
        in_flight = {task: attempt for task, attempt in in_flight.items() if task not in done}
        busy_at_s = time.monotonic()


def _thread_of(attempt: Attempt) -> tuple[UUID, UUID]:
    """One episode's messages to one destination, which are sent one after another."""
    return attempt.subscription_id or attempt.lane_id, attempt.alert_id or attempt.id


async def _carry_after(previous: asyncio.Task[Result] | None, courier: Courier, attempt: Attempt) -> Result:
    if previous:
        await previous
    return await courier.carry(attempt)
