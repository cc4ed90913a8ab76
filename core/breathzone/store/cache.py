"""A Redis cache of answers about users, in which a change to the data never leaves an old answer.

A writer locks the user's row, replaces their entries with a mark, and commits. A value is stored only over exactly
what its author saw before reading the database, and readers never store over a mark. So an answer computed from data
that has changed since finds something else in its place, and is dropped. A writer that cannot mark does not commit.
"""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args
from uuid import UUID

import structlog
from redis import RedisError
from redis.asyncio import Redis

from breathzone.kit.errors import Unavailable
from breathzone.kit.times import HOUR_MINUTES

Topic = Literal["forecast", "next_hour", "next_hour_record"]

# Each of these rests on the whole hours before a period of this many began. A backtest costs as much as a week of
# forecasts, so a wearer's record is judged once a day.
PERIOD_HOURS: dict[Topic, int] = {"next_hour": 1, "next_hour_record": 24}
# Longer than a transaction that set a mark can take to commit, and than any answer takes to compute.
MARK_TTL_S = 20
_MARK = b"!"

_SET_ALL = "for _, key in ipairs(KEYS) do redis.call('SET', key, ARGV[1], 'EX', ARGV[2]) end"
# Stands in for the mark of an entry that was forgotten. Its name is too short a hash to tell whose that was.
_FENCE = "'breathzone:fence:' .. string.sub(redis.sha1hex(key), 1, 5)"
_FORGET_ALL = f"for _, key in ipairs(KEYS) do redis.call('DEL', key) redis.call('SET', {_FENCE}, 1, 'EX', ARGV[1]) end"
_SWAP_ALL = f"""
for i, key in ipairs(KEYS) do
    if (redis.call('GET', key) or '') == ARGV[1] and (ARGV[1] ~= '' or redis.call('EXISTS', {_FENCE}) == 0) then
        redis.call('SET', key, ARGV[i + 2], 'EX', ARGV[2])
    end
end
"""

log = structlog.get_logger()


class Entries(NamedTuple):
    """What is cached about one user."""

    forecast: bytes
    next_hour: bytes
    next_hour_record: bytes


def cache_key(topic: Topic, tenant_id: UUID, user_id: UUID) -> str:
    return f"breathzone:{topic}:{tenant_id}:{user_id}"


def period_start_hour(topic: Topic, user_id: UUID, minute: int) -> int:
    """Each wearer's day turns at an hour of their own, so that a fleet's records do not all expire at once."""
    hour = minute // HOUR_MINUTES
    return hour - (hour + user_id.bytes[-1]) % PERIOD_HOURS[topic]


def is_answer(entry: bytes) -> bool:
    return bool(entry) and not entry.startswith(_MARK)


class Cache:
    """Without Redis every entry reads as marked, so nothing is stored."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._set_all = redis.register_script(_SET_ALL)
        self._forget_all = redis.register_script(_FORGET_ALL)
        self._swap_all = redis.register_script(_SWAP_ALL)

    async def get(self, keys: Sequence[str]) -> list[bytes]:
        """Return each entry, or no bytes if it is missing."""
        try:
            return [entry if isinstance(entry, bytes) else b"" for entry in await self._redis.mget(keys)]
        except RedisError:
            return [_MARK] * len(keys)

    async def entries(self, users: Sequence[tuple[UUID, UUID]]) -> list[Entries]:
        topics = get_args(Topic)
        found = await self.get([cache_key(topic, *user) for user in users for topic in topics])
        return [Entries(*found[start : start + len(topics)]) for start in range(0, len(found), len(topics))]

    async def mark(self, keys: Sequence[str]) -> bytes:
        """Return the mark, over which only its owner may store."""
        mark = _MARK + secrets.token_bytes(8)
        try:
            if keys:
                await self._set_all(keys, [mark, MARK_TTL_S])
        except RedisError as error:
            # Redis may come back with the old answers still in it.
            raise Unavailable("Redis is not answering, so nothing was changed.", code="redis_unavailable") from error
        return mark

    async def forget(self, tenant_id: UUID, user_ids: Sequence[UUID]) -> None:
        """Remove these users' entries and marks, and drop any answer still on its way. Raises without Redis."""
        keys = [cache_key(topic, tenant_id, user_id) for topic in get_args(Topic) for user_id in user_ids]
        await self._forget_all(keys, [MARK_TTL_S])

    async def swap(self, keys: Sequence[str], seen: bytes, values: Sequence[bytes], ttl_s: int) -> None:
        """Store each value whose key still holds `seen`."""
        try:
            await self._swap_all(keys, [seen, ttl_s, *values])
        except RedisError as error:
            log.debug("could not cache answers", reason=type(error).__name__)

    async def fill(self, key: str, seen: bytes, value: bytes, ttl_s: int) -> None:
        """Store what a reader computed after a miss."""
        if not seen.startswith(_MARK):
            await self.swap([key], seen, [value], ttl_s)
