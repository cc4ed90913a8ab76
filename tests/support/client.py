"""Use the API as a client would."""

import time
from datetime import UTC, datetime

import httpx

HOUR = 3600
DAY = 24 * HOUR
# A fixed midnight in the past, for tests that do not need live data.
T0 = int(datetime(2026, 3, 10, tzinfo=UTC).timestamp())


def iso(seconds):
    return f"{datetime.fromtimestamp(seconds, UTC):%FT%TZ}"


def unix(text):
    return int(datetime.fromisoformat(text).timestamp())


def this_minute():
    return int(time.time()) // 60 * 60


def steady(start, minutes, pm25, step_s=60, **more):
    return [{"time": t, "pm25": pm25, **more} for t in range(start, start + minutes * 60, step_s)]


def eventually(check, seconds=30):
    """Repeat `check` until its assertions hold, and return its result."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.03)


class Client:
    """`call` returns any response. The verbs expect success, and return the JSON."""

    def __init__(self, stack, key):
        self.stack, self.key = stack, key

    def using(self, key):
        return Client(self.stack, key)

    def call(self, method, path, body=None, headers=None, **query):
        sent = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        payload = {"content": body} if isinstance(body, bytes) else {"json": body}
        return self.stack.http.request(method, path, headers=sent | (headers or {}), params=query or None, **payload)

    def ok(self, method, path, body=None, **query):
        response: httpx.Response = self.call(method, path, body, **query)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text[:300]}"
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.ok("GET", path, **query)

    def post(self, path, body=None, **query):
        return self.ok("POST", path, body, **query)

    def patch(self, path, body):
        return self.ok("PATCH", path, body)

    def put(self, path, body):
        return self.ok("PUT", path, body)

    def delete(self, path, **query):
        return self.ok("DELETE", path, **query)

    def new_tenant(self, name="Study"):
        made = self.post("/admin/tenants", {"name": name})
        tenant = self.using(made["key"])
        tenant.id = made["id"]
        return tenant

    def staff(self, role="manager", **rights):
        return self.using(self.post("/keys", {"role": role, **rights})["key"])

    def wait_for(self, job, seconds=120):
        """Return the job once it has ended, either way."""

        def ended():
            state = self.get(f"/jobs/{job['id']}")
            assert state["status"] in ("succeeded", "failed"), state
            return state

        return eventually(ended, seconds)

    def finish(self, job, seconds=120):
        state = self.wait_for(job, seconds)
        assert state["status"] == "succeeded", state
        return state["result"]


class Wearer:
    """A user and the device that they wear. `device` is a client with the device's key."""

    def __init__(self, tenant, user=None, **device):
        self.tenant = tenant
        self.id = tenant.post("/users", {"name": "Wearer"} | (user or {}))["id"]
        made = tenant.post("/devices", {"name": "Badge", "user_id": self.id} | device)
        self.device_id, self.device = made["id"], tenant.using(made["key"])

    def phone(self):
        return self.tenant.using(self.tenant.post(f"/users/{self.id}/keys")["key"])

    def send(self, readings):
        """Upload, and wait until the readings are folded."""
        for start in range(0, len(readings), 50_000):
            receipt = self.device.post("/readings", {"readings": readings[start : start + 50_000]})
            assert not receipt["rejected"], receipt["rejected"][:3]
        self.tenant.stack.settle(self.tenant.id)

    def get(self, path, **query):
        return self.tenant.get(f"/users/{self.id}/{path}", **query)

    def window(self, at, hours=8):
        return next(window for window in self.get("exposure", at=iso(at))["windows"] if window["hours"] == hours)

    def minutes(self, start, end, field="pm25"):
        """Return {Unix time: value} for the minutes that have a value."""
        return {unix(item["time"]): item[field] for item in self.get("series", start=iso(start), end=iso(end))["items"]}
