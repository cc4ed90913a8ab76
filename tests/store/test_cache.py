import asyncio
import secrets

from redis.asyncio import Redis

from breathzone.store.cache import Cache, is_answer


def test_an_answer_computed_before_a_change_is_never_stored(stack):
    async def main():
        async with Redis.from_url(stack.manifest["redis_url"]) as redis:
            cache, key = Cache(redis), secrets.token_hex()
            (seen_before,) = await cache.get([key])
            first_mark = await cache.mark([key])
            (seen_during,) = await cache.get([key])
            second_mark = await cache.mark([key])

            await cache.fill(key, seen_before, b"old", 60)
            await cache.fill(key, seen_during, b"old", 60)
            await cache.fill(key, second_mark, b"read before the commit", 60)
            await cache.swap([key], first_mark, [b"from the first change"], 60)
            assert not is_answer((await cache.get([key]))[0])

            await cache.swap([key], second_mark, [b"new"], 60)
            assert await cache.get([key]) == [b"new"]

    asyncio.run(main())
