"""One of everything that a route's path can name, each made when it is first asked for."""

from functools import cached_property

from breathzone.alerts.delivery.schemas import PushKeys
from tests.support.client import HOUR, T0, iso

CLOSED_PORT = "http://127.0.0.1:9/"
PUSH_KEYS = {name: field.examples[0] for name, field in PushKeys.model_fields.items()}


class Things:
    """What belongs to one wearer, in the hour from `start`. Attributes are named as path parameters are."""

    kind = "people"

    def __init__(self, wearer, endpoint=CLOSED_PORT, start=T0):
        self.wearer, self.tenant, self.endpoint, self.start = wearer, wearer.tenant, endpoint, start
        self.tenant_id, self.user_id, self.device_id = wearer.tenant.id, wearer.id, wearer.device_id
        self.hour = {"start": iso(start), "end": iso(start + HOUR)}

    def __getitem__(self, name):
        return getattr(self, name)

    def make_all(self):
        """Return every id by its name."""
        return {name: self[name] for name in dir(self) if name.endswith("_id")}

    def _post(self, path, body=None):
        return self.tenant.post(path, body)["id"]

    @cached_property
    def assignment_id(self):
        return self.wearer.get("assignments")["items"][0]["id"]

    @cached_property
    def key_id(self):
        return self._post(f"/users/{self.user_id}/keys")

    @cached_property
    def group_id(self):
        group_id = self._post("/groups", {"name": f"Crew of {self.user_id}"})
        self.tenant.put(f"/groups/{group_id}/members/{self.user_id}", None)
        return group_id

    @cached_property
    def webhook_id(self):
        return self._post("/webhooks", {"url": self.endpoint})

    @cached_property
    def subscription_id(self):
        return self._post(f"/users/{self.user_id}/push-subscriptions", {"endpoint": self.endpoint, "keys": PUSH_KEYS})

    @cached_property
    def pairing_id(self):
        return self._post("/pairings", {"user_id": self.user_id})

    @cached_property
    def job_id(self):
        return self._post("/admin/retrain", {"user_id": self.user_id})

    @cached_property
    def period_id(self):
        return self._post("/periods", self.hour | {"user_id": self.user_id})

    @cached_property
    def activity_id(self):
        return self._post(f"/users/{self.user_id}/activities", self.hour | {"label": f"Task of {self.user_id}"})

    @cached_property
    def exclusion_id(self):
        wet = {"start": iso(self.start), "end": iso(self.start + 300), "reason": "Wet"}
        return self._post("/exclusions", wet | {"user_id": self.user_id})

    @cached_property
    def roster_id(self):
        dates = {"first_date": "2026-02-01", "last_date": "2026-02-02"}
        roster = {"name": "Days", "user_ids": [self.user_id], "cycle": [{"start": "06:00", "end": "14:00"}]}
        return self._post("/rosters", roster | dates)

    @cached_property
    def import_id(self):
        return self._post(f"/devices/{self.device_id}/imports", f"time,pm25\n{iso(self.start + 630)},8\n".encode())
