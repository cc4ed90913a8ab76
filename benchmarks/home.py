"""The CPU time of the home screen's routes, and of open event streams. `scale` 1 is 500 wearers and 1,000 streams."""

import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit
from uuid import UUID

from benchmarks import population, usage, wrk
from breathzone.accounts.users.events import CHANNEL, MAX_STREAMS_PER_KEY, REFRESH_S

WEARERS = 500
STREAMS = 1000
SECONDS = 5
SERVING = ("api", "postgres", "redis")


def measure(stack, scale):
    members = population.enrol(stack, max(WEARERS, STREAMS) * scale, history_hours=48)
    return routes(stack, members[: WEARERS * scale]) | streams(stack, members)


def _cpu_s(stack):
    return sum(used for part, used in usage.cpu_seconds(stack).items() if part in SERVING)


def routes(stack, members):
    figures = {}
    for route in ("exposure", "summary", "alerts"):
        lines = [
            f"/users/{member.user_id}/{route} {key}" for member, key in zip(members, _keys(stack, members), strict=True)
        ]
        wrk.run(stack.url, "reads.lua", lines, seconds=SECONDS)
        before_s = _cpu_s(stack)
        load = wrk.run(stack.url, "reads.lua", lines, seconds=SECONDS)
        figures |= {f"{route}_us": (_cpu_s(stack) - before_s) * 1e6 / load.succeeded, f"{route}_per_s": load.per_s}
    return figures


def streams(stack, members):
    """Each wearer uploads once a minute. The figure is for one stream and one minute, with what the stack uses idle."""
    address = urlsplit(stack.url)
    with ExitStack() as opened:
        for member, key in zip(members, _keys(stack, members), strict=True):
            stream = opened.enter_context(socket.create_connection((address.hostname, address.port)))
            head = f"GET /users/{member.user_id}/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}"
            stream.sendall(f"{head}\r\n\r\n".encode())
            assert stream.recv(12) == b"HTTP/1.1 200"
        for _ in range(2):
            before_s, started_s = _cpu_s(stack), time.monotonic()
            for second in range(REFRESH_S):
                touched = members[second::REFRESH_S]
                stack.redis.publish(CHANNEL, b"".join(UUID(member.user_id).bytes for member in touched))
                time.sleep(max(started_s + second + 1 - time.monotonic(), 0))
        return {"stream_us_a_minute": (_cpu_s(stack) - before_s) * 1e6 / len(members)}


def _keys(stack, members):
    """Return a key for each member, none shared by more of them than may stream with it."""
    tenant = stack.admin.using(members[0].tenant_key)
    keys = [tenant.post("/keys", {})["key"] for _ in range(0, len(members), MAX_STREAMS_PER_KEY)]
    return [keys[index // MAX_STREAMS_PER_KEY] for index in range(len(members))]
