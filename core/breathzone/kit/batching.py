"""Turn many concurrent small requests into a few large ones."""

import asyncio
import math
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Generic, TypeVar

from breathzone.kit.errors import Unavailable
from breathzone.kit.transient import is_transient

Group = TypeVar("Group", bound=Hashable)
Item = TypeVar("Item")
Result = TypeVar("Result")


# Of `max_waiting`, so that one owner's flood leaves room for the others.
OWNERS_SHARE = 0.75


class Batcher(Generic[Group, Item, Result]):
    """Runs each group's items a batch at a time. What arrives meanwhile forms the next batch.

    `run` returns one result for each item. Items that name different owners take turns, and each owner's keep their
    order. Past `max_waiting` in total weight, new items are refused. While batches have company, they start at least
    `spacing_s` apart; a lone caller never waits.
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
        self._max_held = max_waiting * OWNERS_SHARE
        self._held: Counter[Hashable] = Counter()
        self._spacing_s = spacing_s
        self._queues: dict[Group, OrderedDict[Hashable, deque[tuple[Item, int, asyncio.Future[Result]]]]] = {}
        self._drains: set[asyncio.Task[None]] = set()

    def submit(self, group: Group, item: Item, weight: int = 1, owner: Hashable = None) -> asyncio.Future[Result]:
        if weight > self._room or (owner is not None and self._held[owner] + weight > self._max_held):
            raise Unavailable("The service is overloaded. Try again shortly.", code="overloaded")
        self._room -= weight
        self._held[owner] += weight
        loop = asyncio.get_running_loop()
        if group not in self._queues:
            self._queues[group] = OrderedDict()
            drain = loop.create_task(self._drain(group))
            self._drains.add(drain)
            drain.add_done_callback(self._drains.discard)
        future: asyncio.Future[Result] = loop.create_future()
        queues = self._queues[group]
        if owner not in queues:
            queues[owner] = deque()
        queues[owner].append((item, weight, future))
        return future

    async def _drain(self, group: Group) -> None:
        while self._queues[group]:
            started_s = time.monotonic()
            items, futures, weights = self._take(group, self._max_batch)
            try:
                for future, result in zip(futures, await self._run(group, items), strict=True):
                    if not future.done():
                        future.set_result(result)
            except Exception as error:
                # Behind a dead backend those still queued fail too, or each batch would wait out its own timeout.
                if is_transient(error):
                    _, queued, queued_weights = self._take(group, math.inf)
                    futures += queued
                    weights += queued_weights
                for future in futures:
                    if not future.done():
                        future.set_exception(error)
            self._room += weights.total()
            self._held -= weights
            pause_s = started_s + self._spacing_s - time.monotonic()
            if pause_s > 0 and len(items) > 1 and weights.total() < self._max_batch:
                await asyncio.sleep(pause_s)
        del self._queues[group]

    def _take(self, group: Group, most: float) -> tuple[list[Item], list[asyncio.Future[Result]], Counter[Hashable]]:
        """Take one item from each owner in turn. Also return the weight that was taken from each."""
        queues = self._queues[group]
        items, futures, total = [], [], 0
        weights: Counter[Hashable] = Counter()
        while queues and total < most:
            owner, queue = queues.popitem(last=False)
            item, weight, future = queue.popleft()
            if queue:
                queues[owner] = queue
            items.append(item)
            futures.append(future)
            weights[owner] += weight
            total += weight
        return items, futures, weights
