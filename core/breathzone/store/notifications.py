"""Keep in-process caches true by listening to PostgreSQL, and notice when it hangs."""

import asyncio
from collections.abc import Callable

import structlog

from breathzone.store.database import Database

HEARTBEAT_S = 1.5
HEARTBEAT_TIMEOUT_S = 3

log = structlog.get_logger()


class Notifications:
    """Calls each subscriber with a notification's payload, or with None when some may have been missed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._subscribers: dict[str, Callable[[str | None], None]] = {}
        self._listening = False
        self._changes = 0

    def subscribe(self, channel: str, forget: Callable[[str | None], None]) -> None:
        self._subscribers[channel] = forget

    def watch(self) -> Callable[[], bool]:
        """Call before a query. The result tells afterwards whether its rows may be cached."""
        before = self._changes
        return lambda: self._listening and self._changes == before

    async def listen(self) -> None:
        while True:
            try:
                await self._listen_until_broken()
            except Exception as error:
                if self._listening:
                    log.warning("lost the database's notifications", reason=type(error).__name__)
            self._listening = False
            for channel in self._subscribers:
                self._tell(channel, None)
            await asyncio.sleep(0.5)

    async def _listen_until_broken(self) -> None:
        is_hung = False
        try:
            connection = await self._database.connect()
        except TimeoutError:
            # One missed heartbeat may be load. With no answer to a new connection either, it is not.
            is_hung = True
            raise
        finally:
            self._database.set_hung(is_hung)
        try:
            await connection.execute("SET application_name = 'breathzone listener'")
            for channel in self._subscribers:
                await connection.add_listener(channel, lambda _, __, name, payload: self._tell(name, str(payload)))
            self._listening = True
            self._changes += 1
            while True:
                await asyncio.sleep(HEARTBEAT_S)
                await connection.execute("SELECT 1", timeout=HEARTBEAT_TIMEOUT_S)
        finally:
            connection.terminate()

    def _tell(self, channel: str, payload: str | None) -> None:
        self._changes += 1
        self._subscribers[channel](payload)
