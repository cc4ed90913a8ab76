"""Devices that upload without pause and never retry, and the check of what became of their readings."""

import itertools
import random
import threading
import time
from collections import Counter, defaultdict
from statistics import fmean

import httpx

from tests.support.client import HOUR, T0, Wearer, eventually
from tests.support.stored import raw_readings

PAUSE_S = 0.05


class Sender:
    """A live device reports the present. Any other works through a backlog."""

    def __init__(self, tenant, seed, is_live):
        self.wearer, self.chance = Wearer(tenant), random.Random(seed)
        self.times_ms = self._clock() if is_live else itertools.count(T0 * 1000, 7000)
        self.sent, self.acknowledged, self.outcomes = {}, {}, Counter()

    def _clock(self):
        last_ms = 0
        while True:
            last_ms = max(last_ms + 1, int(time.time() * 1000))
            yield last_ms

    def upload(self):
        """Send three new readings, and an acknowledged one again with another value, which must change nothing."""
        new = {next(self.times_ms): self.chance.randrange(1, 400) / 4 for _ in range(3)}
        repeated = dict.fromkeys(itertools.islice(reversed(self.acknowledged), 1), 9999)
        self.sent |= new
        readings = [{"time": time_ms / 1000, "pm25": pm25} for time_ms, pm25 in (new | repeated).items()]
        try:
            status = self.wearer.device.call("POST", "/readings", readings).status_code
        except httpx.TransportError:
            status = "no answer"
        self.outcomes[status] += 1
        if status == 202:
            self.acknowledged |= new

    def check(self):
        assert self.outcomes.keys() <= {202, 503, "no answer"}, self.outcomes
        stored = raw_readings(self.wearer.tenant, self.wearer.device_id)
        assert not self.acknowledged.items() - stored.items(), "Acknowledged readings were lost or changed."
        assert not stored.items() - self.sent.items(), "Readings were stored that nobody sent."
        by_minute = defaultdict(list)
        for time_ms, pm25 in stored.items():
            by_minute[time_ms // 60_000 * 60].append(pm25)
        means, end = {}, max(by_minute) + 60
        for start in range(min(by_minute), end, 12 * HOUR):
            means |= self.wearer.minutes(start, min(start + 12 * HOUR, end))
        wrong = [minute for minute, values in by_minute.items() if abs(means.get(minute, -1) - fmean(values)) > 0.01]
        assert not wrong, "Minutes do not count each stored reading once."


class Traffic:
    """Uploads run inside the `with` block. Leaving it waits for the service to recover, and checks every reading."""

    def __init__(self, stack, devices=4):
        self.stack, self.tenant = stack, stack.admin.new_tenant()
        self.senders = [Sender(self.tenant, seed, is_live=seed % 2) for seed in range(devices)]
        self._done = threading.Event()
        self._threads = [threading.Thread(target=self._send, args=(sender,)) for sender in self.senders]

    def _send(self, sender):
        while not self._done.wait(PAUSE_S):
            sender.upload()

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def wait_for_uploads(self, count=3):
        """Wait until each device has had this many more acknowledged."""
        before = [sender.outcomes[202] for sender in self.senders]

        def flowing():
            assert all(sender.outcomes[202] >= was + count for sender, was in zip(self.senders, before, strict=True))

        eventually(flowing, 120)

    def __exit__(self, failure, *_):
        self._done.set()
        for thread in self._threads:
            thread.join()
        if not failure:
            self.stack.wait_until_ready()
            self.stack.settle(self.tenant.id, 120)
            for sender in self.senders:
                sender.check()
