"""Wearables that each post 12 readings a minute, at a fixed arrival rate, beside open apps, reads and tuning."""

import asyncio
import gc
import json
import random
import time
from collections import Counter, defaultdict
from functools import lru_cache, partial

import msgspec
import numpy as np
import uvloop
from redis.asyncio import Redis

from benchmarks import open_loop, population, streams, usage
from breathzone.forecasts.outlooks import Outlooks
from breathzone.record.calibrations.equations import epa
from breathzone.store.cache import cache_key, is_answer
from tests.support.client import iso

READS_PER_S = 250
PROBES_PER_S = 5
OPEN_APPS = 10_000
WEEK_S = 7 * 86400
RH = 45
TICK_S = 0.004
# In the first minute no key and no forecast is cached. It comes before the time that is held, and is reported apart.
COLD_S = 60


@lru_cache(maxsize=4096)
def _raw(pattern, minute):
    """The raw value that the EPA equation turns into this minute's level."""
    raws = np.arange(0, 200.0)
    return round(float(np.interp(population.level(pattern, minute), epa(raws, np.full(200, RH)), raws)), 1)


@lru_cache(maxsize=4 * population.PATTERNS)
def _body(pattern, slot):
    """The 12 readings before the five-second slot in which the upload is made."""
    times = range(5 * slot - 60, 5 * slot, 5)
    readings = [{"time": iso(t), "pm25": _raw(pattern, t // 60), "rh": RH, "temperature": 21.5} for t in times]
    return msgspec.json.encode({"readings": readings})


class Fleet:
    def __init__(self, stack, members, reads_per_s, apps):
        self.apps = [streams.App(member, self._shown) for member in members[:apps]]
        self.stack, self.members, self.reads_per_s = stack, members, reads_per_s
        self.pool = open_loop.Pool(int(stack.url.rpartition(":")[2]))
        self.seconds, self.statuses, self.pending = defaultdict(list), defaultdict(Counter), 0
        self.by_minute, self.cold_failures = defaultdict(list), 0
        self.probes, self.checks, self.backlogs_s, self.memory = {}, set(), [], 0

    async def run(self, duration_s):
        rate, chance = len(self.members) / 60, random.Random(0)
        for start in range(0, len(self.apps), 200):
            await asyncio.gather(*[app.open(self.pool.port) for app in self.apps[start : start + 200]])
            while not self.apps[start].is_open:
                await asyncio.sleep(0.05)
        started, uploads, reads, tunings = time.time(), 0, 0, 0
        # Spread over the minute, so that those with an app open do not all upload together.
        turns = chance.sample(range(len(self.members)), len(self.members))
        self.warm_from = started + COLD_S
        watchers = [asyncio.create_task(watch) for watch in (self._watch_probes(), self._watch_backlog())]
        while (elapsed := time.time() - started) < duration_s:
            while uploads < elapsed * rate:
                # From its second upload on, when a wearer's readings make up a whole minute.
                is_probe = uploads >= len(self.members) and chance.random() < PROBES_PER_S / rate
                self._upload(turns[uploads % len(self.members)], started + uploads / rate, is_probe)
                uploads += 1
            while reads < elapsed * self.reads_per_s:
                member, noun = chance.choice(self.members), ("exposure", "forecast")[reads % 2]
                request = open_loop.get(f"/users/{member.user_id}/{noun}", member.tenant_key)
                self._send("read", request, started + reads / self.reads_per_s)
                reads += 1
            while self.apps and tunings < elapsed * len(self.members) / WEEK_S:
                member = chance.choice(self.members)
                body = msgspec.json.encode({"user_id": member.user_id})
                self._send("tuning", open_loop.post("/admin/retrain", member.tenant_key, body), time.time())
                tunings += 1
            await asyncio.sleep(TICK_S)
        while self._is_waiting() and time.time() < started + duration_s + 60:
            await asyncio.sleep(0.1)
        self.seconds["fresh"] += [time.time() - due for _, due in self.probes.values()]
        for app in self.apps:
            self.statuses["app"][200 if app.is_open and not app.awaited else 0] += 1
            app.transport.close()
        for watcher in watchers:
            watcher.cancel()

    def _is_waiting(self):
        return self.pending or self.probes or self.checks or any(app.awaited for app in self.apps)

    def _shown(self, due, now):
        self.seconds["screen" if due >= self.warm_from else "cold_screen"].append(now - due)

    def _upload(self, index, due, is_probe):
        member = self.members[index]
        body = _body(index % population.PATTERNS, int(due) // 5)
        self._send("upload", open_loop.post("/readings", member.device_key, body), due)
        if index < len(self.apps):
            self.apps[index].expect(int(due) // 5 * 5 - 5, due)
        if is_probe:
            self.probes[cache_key("forecast", member.tenant_id, member.user_id)] = index, due

    def _send(self, kind, request, due):
        self.pending += 1
        self.pool.send(request, partial(self._answered, kind, due))

    def _answered(self, kind, due, status, _body):
        """Timed from when the request was due, so that a slow generator hides nothing."""
        self.pending -= 1
        self.statuses[kind][status] += 1
        self.seconds[kind if due >= self.warm_from else f"cold_{kind}"].append(time.time() - due)
        if kind == "upload":
            self.by_minute[(due - self.warm_from) // 60].append(time.time() - due)
        self.cold_failures += status // 100 != 2 and due < self.warm_from

    async def _watch_probes(self):
        """Fresh means that a worker has cached the forecast, and that the API then shows the completed minute."""
        async with Redis.from_url(self.stack.manifest["redis_url"]) as redis:
            while True:
                await asyncio.sleep(0.1)
                keys = list(self.probes)
                for key, entry in zip(keys, await redis.mget(keys) if keys else [], strict=True):
                    index, due = self.probes[key]
                    moments = msgspec.msgpack.decode(entry, type=Outlooks).moments if is_answer(entry or b"") else []
                    if len(moments) > 1 and moments[0].at_minute >= due // 60:
                        del self.probes[key]
                        check = asyncio.create_task(self._check(index, due))
                        self.checks.add(check)
                        check.add_done_callback(self.checks.discard)

    async def _check(self, index, due):
        member, minute = self.members[index], int(due) // 60 - 1
        paths = [f"/users/{member.user_id}/{noun}?at={iso(due)}" for noun in ("exposure", "forecast")]
        answers = await asyncio.gather(*[self.pool.ask(open_loop.get(path, member.tenant_key)) for path in paths])
        exposure, forecast = (json.loads(body) if status == 200 else {} for status, body in answers)
        mean = epa(np.array(_raw(index % population.PATTERNS, minute)), np.array(RH))
        current = exposure.get("current") or {}
        is_right = (
            (current.get("time"), current.get("pm25")) == (iso(60 * minute), round(float(np.float32(mean)), 3))
            and forecast.get("based_on") == iso(60 * minute)
            and forecast["model"]["name"] == "attention-lstm"
        )
        self.statuses["fresh"][200 if is_right else 0] += 1
        self.seconds["fresh"].append(time.time() - due)

    async def _watch_backlog(self):
        tenant_ids = list({member.tenant_id for member in self.members})
        oldest = "SELECT coalesce(date_part('epoch', now() - min(received_at)), 0) FROM inbox WHERE tenant_id = ANY($1)"
        while True:
            await asyncio.sleep(20)
            self.backlogs_s.append((await asyncio.to_thread(self.stack.sql, oldest, tenant_ids))[0][0])
            self.memory = max(self.memory, await asyncio.to_thread(usage.memory_bytes, self.stack))


def hold(stack, members, held_s, reads_per_s=READS_PER_S, apps=0):
    duration_s = COLD_S + held_s
    fleet, tenant_ids = Fleet(stack, members, reads_per_s, apps), {member.tenant_id for member in members}
    stored_before, cpu_before, own_before = (
        usage.stored_readings(stack, tenant_ids),
        usage.cpu_seconds(stack),
        time.process_time(),
    )
    wal_before = usage.wal_bytes(stack)
    gc.collect()
    gc.freeze()
    uvloop.run(fleet.run(duration_s))
    cpu = {name: seconds - cpu_before[name] for name, seconds in usage.cpu_seconds(stack).items()}
    cpu["generator"] = time.process_time() - own_before
    for tenant_id in tenant_ids:
        stack.settle(tenant_id)
    acknowledged = 12 * fleet.statuses["upload"][202]
    assert usage.stored_readings(stack, tenant_ids) - stored_before >= acknowledged, (
        "Acknowledged readings are missing."
    )
    percentiles = {
        f"{kind}_p{share}_s": float(np.percentile(seconds, share))
        for kind, seconds in fleet.seconds.items()
        for share in (50, 99)
        if seconds
    }
    return percentiles | {
        "wearables": len(members),
        "minutes": held_s / 60,
        "upload_p99_by_minute_s": [
            np.percentile(own, 99) for minute, own in sorted(fleet.by_minute.items()) if minute >= 0
        ],
        "cold_failed": fleet.cold_failures,
        "failed": fleet.pending
        - fleet.cold_failures
        + sum(n for own in fleet.statuses.values() for status, n in own.items() if status // 100 != 2),
        "apps": apps,
        "tuned": stack.sql("SELECT count(*) FROM jobs WHERE kind = 'tune_user' AND status = 'succeeded'")[0][0],
        "probes": len(fleet.seconds["fresh"]),
        "oldest_waiting_s": max(fleet.backlogs_s, default=0),
        "wal_mb_per_s": (usage.wal_bytes(stack) - wal_before) / duration_s / 1e6,
        "redis_mb": stack.redis.info("memory")["used_memory_peak"] / 1e6,
        "memory_gb": fleet.memory / 1e9,
        **{f"cores_{name}": seconds / duration_s for name, seconds in cpu.items()},
    }


def measure(stack, wearables, duration_s):
    members = population.enrol(stack, wearables, 50, history_hours=24, personal=True, phones=OPEN_APPS, shifts=True)
    return hold(stack, members, duration_s, apps=OPEN_APPS)
