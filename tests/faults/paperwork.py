"""A coordinator who imports, excludes and erases without pause, and the check of what became of each."""

import threading
import time
from collections import Counter
from itertools import count

import httpx

from tests.support.client import HOUR, T0, eventually, iso
from tests.support.stored import raw_readings, traces

MINUTES = 60
EXCLUDED_MINUTES = 10
FILE = "\n".join(["time,pm25", *(f"{iso(T0 + 60 * minute)},{minute + 1}" for minute in range(MINUTES))]).encode()
PAUSE_S = 0.5


class Paperwork:
    """Each round enrols someone, imports an hour and excludes part of it. Every other one is then erased."""

    def __init__(self, stack):
        self.stack, self.tenant = stack, stack.admin.new_tenant()
        self.kept, self.erased, self.outcomes = [], [], Counter()
        self._done, self._thread, self._failure = threading.Event(), threading.Thread(target=self._work), None

    def _insist(self, method, path, body=None, done=(), **query):
        """Repeat until there is an answer. `done` are the statuses by which a repeat learns that the first worked."""
        while True:
            try:
                response = self.tenant.call(method, path, body, **query)
            except httpx.TransportError:
                self.outcomes["no answer"] += 1
            else:
                self.outcomes[response.status_code] += 1
                if response.status_code != 503:
                    assert response.is_success or response.status_code in done, response.text
                    return response.json()
            time.sleep(PAUSE_S)

    def _create(self, noun, name, **more):
        self._insist("POST", f"/{noun}", {"name": name, "external_id": name, **more}, done=[409])
        (made,) = self._insist("GET", f"/{noun}", search=name)["items"]
        return made["id"]

    def _work(self):
        try:
            for number in count():
                if self._done.wait(PAUSE_S):
                    return
                user_id = self._create("users", f"person {number}.")
                device_id = self._create("devices", f"badge {number}.", user_id=user_id)
                self._insist("POST", f"/devices/{device_id}/imports", FILE)
                wet = {"start": iso(T0), "end": iso(T0 + 60 * EXCLUDED_MINUTES), "reason": "Wet"}
                self._insist("POST", "/exclusions", wet | {"user_id": user_id})
                if number % 2:
                    self._insist("DELETE", f"/users/{user_id}", done=[404])
                (self.erased if number % 2 else self.kept).append((user_id, device_id))
        except Exception as failure:
            self._failure = failure

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, failure, *_):
        self._done.set()
        if not failure:
            self.stack.wait_until_ready()
            self._thread.join()
            if self._failure:
                raise self._failure
            self.stack.settle(self.tenant.id, 120)
            eventually(self._check_erased, 180)
            self._check_kept()

    def _check_erased(self):
        assert not self.stack.sql("SELECT FROM jobs WHERE tenant_id = $1 AND status <> 'succeeded'", self.tenant.id)
        assert not traces(self.stack, *[user_id for user_id, _ in self.erased])
        left = "SELECT FROM blocks WHERE device_id = ANY($1) AND rows IS NOT NULL"
        assert not self.stack.sql(left, [device_id for _, device_id in self.erased])

    def _check_kept(self):
        for user_id, _ in self.kept:
            minutes = self.tenant.get(f"/users/{user_id}/series", start=iso(T0), end=iso(T0 + HOUR))["items"]
            assert [each["pm25"] for each in minutes] == list(range(EXCLUDED_MINUTES + 1, MINUTES + 1))
        assert len(raw_readings(self.tenant, self.kept[-1][1])) == MINUTES
