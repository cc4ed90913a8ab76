"""The API's CPU time for one request, by route. It varies less on a busy machine than a rate does.

Run it with `python -m benchmarks.request_cost`.
"""

import asyncio

import httpx

from benchmarks import open_loop, usage
from tests.support.client import Wearer, steady, this_minute
from tests.support.stack import running_stack

CONNECTIONS = 32
REQUESTS_EACH = 40
PATHS = ["/webhooks", "/users/{}", *(f"/users/{{}}/{noun}" for noun in ("push-subscriptions", "alerts", "exposure"))]


def measure(stack):
    """Return microseconds by path."""
    wearer = Wearer(stack.admin.new_tenant())
    wearer.send(steady(this_minute() - 3600, 60, 10))

    async def cost_of(path):
        pool, request = open_loop.Pool(httpx.URL(stack.url).port), open_loop.get(path, wearer.tenant.key)

        async def ask(count):
            for _ in range(count):
                assert (await pool.ask(request))[0] == 200

        await asyncio.gather(*[ask(3) for _ in range(CONNECTIONS)])
        before_s = usage.cpu_seconds(stack)["api"]
        await asyncio.gather(*[ask(REQUESTS_EACH) for _ in range(CONNECTIONS)])
        return (usage.cpu_seconds(stack)["api"] - before_s) / (CONNECTIONS * REQUESTS_EACH) * 1e6

    return {path: asyncio.run(cost_of(path.format(wearer.id))) for path in PATHS}


if __name__ == "__main__":
    with running_stack() as started:
        for name, cost_us in measure(started).items():
            print(f"{name.format('{id}'):<32} {cost_us:5.0f} µs")
