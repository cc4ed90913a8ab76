"""Turn many concurrent small requests into a few large ones."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Generic, TypeVar

from breathzone.kit.errors import Unavailable
from breathzone.kit.transient import is_transient

Group = TypeVar("Group", bound=Hashable)
Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Group, Item, Result]):
    """Runs each group's items in arrival order, a batch at a time. What arrives meanwhile forms the next batch.

    `run` returns one result for each item. Past `max_waiting` in total weight, new items are refused. While batches
    have company, they start at least `spacing_s` apart; a lone caller never waits.
    """

    def __init__(
        self,
        run: Callable[[Group, list[Item]], Awaitable[Sequence[Result]]],
        *,
        max_batch: int,
        max_waiting: int,
        spacing_s: float = 0,
    ) -> None:
        self._run = run
        self._max_batch = max_batch
        self._room = max_waiting
        self._spacing_s = spacing_s
        self._queues: dict[Group, deque[tuple[Item, int, asyncio.Future[Result]]]] = {}
        self._drains: set[asyncio.Task[None]] = set()

    def submit(self, group: Group, item: Item, weight: int = 1) -> asyncio.Future[Result]:
        if weight > self._room:
            raise Unavailable("The service is overloaded. Try again shortly.", code="overloaded")
        self._room -= weight
        loop = asyncio.get_running_loop()
        if group not in self._queues:
            self._queues[group] = deque()
            drain = loop.create_task(self._drain(group))
            self._drains.add(drain)
            drain.add_done_callback(self._drains.discard)
        future: asyncio.Future[Result] = loop.create_future()
        self._queues[group].append((item, weight, future))
        return future

    async def _drain(self, group: Group) -> None:
        queue = self._queues[group]
        while queue:
            started_s = time.monotonic()
            items, futures, total = [], [], 0
            while queue and total < self._max_batch:
                item, weight, future = queue.popleft()
                items.append(item)
                futures.append(future)
                total += weight
            try:
                for future, result in zip(futures, await self._run(group, items), strict=True):
                    if not future.done():
                        future.set_result(result)
            except Exception as error:
                # Behind a dead backend those still queued fail too, or each batch would wait out its own timeout.
                if is_transient(error):
                    futures += [future for _, _, future in queue]
                    total += sum(weight for _, weight, _ in queue)
                    queue.clear()
                for future in futures:
                    if not future.done():
                        future.set_exception(error)
            self._room += total
            pause_s = started_s + self._spacing_s - time.monotonic()
            if pause_s > 0 and len(items) > 1 and total < self._max_batch:
                await asyncio.sleep(pause_s)
        del self._queues[group]
