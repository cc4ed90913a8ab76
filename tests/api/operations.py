"""Every route, and a call of it that gets past validation."""

import re
from dataclasses import dataclass

from breathzone_api.app import build_api
from tests.support.client import HOUR, T0, iso, steady
from tests.support.things import CLOSED_PORT, PUSH_KEYS

RANGE = {"start": iso(T0), "end": iso(T0 + HOUR)}
LIMIT = {"hours": 1, "pm25": 50}
QUERIES = {"get_period": RANGE, "delete_readings": RANGE, "remove_own_limit": LIMIT}
BODIES = {
    "add_own_limit": LIMIT,
    "choose_personal_model": {"id": None},
    "create_activity": RANGE | {"label": "Cooking"},
    "create_push_subscription": {"endpoint": CLOSED_PORT, "keys": PUSH_KEYS},
    "create_calibration": {"calibration": "epa"},
    "fit_calibration": {"reference": steady(T0, 100, 5)},
    "hand_over_device": {"user_id": None, "start": iso(T0)},
    "move_handover": {"from": iso(T0), "to": iso(T0 + HOUR)},
    "weigh_period": {"pm25": 20},
}


@dataclass
class Operation:
    method: str
    path: str
    described: dict

    @property
    def name(self):
        return self.described["operationId"]

    @property
    def kinds(self):
        return {scheme.removesuffix("_basic") for entry in self.described["security"] for scheme in entry}

    @property
    def ids(self):
        return re.findall(r"\{(\w+_id)\}", self.path)

    @property
    def query(self):
        return {each["name"]: each["schema"] for each in self.described.get("parameters", ()) if each["in"] == "query"}

    def call(self, client, things, **query):
        bodies = BODIES | {"assign_device": {"user_id": things["user_id"], "start": iso(T0)}}
        body = None if self.method == "GET" else bodies.get(self.name, {})
        path = re.sub(r"\{(\w+)\}", lambda name: things[name[1]], self.path)
        return client.call(self.method, path, body, **QUERIES.get(self.name, {}) | query)


OPERATIONS = [
    Operation(method.upper(), path, described)
    for path, operations in build_api().openapi()["paths"].items()
    for method, described in operations.items()
]
GUARDED = [operation for operation in OPERATIONS if operation.kinds]
FOR_STAFF = [operation for operation in GUARDED if "tenant" in operation.kinds]


def code_of(response):
    return response.status_code, response.json()["code"] if response.is_error else None
