import json

import pytest

from tests.support.client import T0, Wearer, eventually, iso
from tests.support.stored import fold_postponed

NAME = "Marisol Quennell"
PM25 = 4321.125
# PostgreSQL quotes the row that breaks a constraint, and SQLAlchemy a statement's parameters.
TRAPS = {
    "users": f"name <> '{NAME} refused' AND 1 / (name <> '{NAME} fails')::int = 1",
    "hours": "device_id <> '{device_id}'",
}


def logs(stack):
    return {log.name: log.read_text(errors="replace") for log in (stack.data_dir / "logs").iterdir()}


def lines_about(stack, response):
    def logged():
        lines = [
            line for line in logs(stack)["api.log"].splitlines() if f'"{response.headers["x-request-id"]}"' in line
        ]
        assert any('"event": "request"' in line for line in lines)
        return [json.loads(line) for line in lines]

    return eventually(logged)


@pytest.fixture
def trapped(stack, tenant):
    """A wearer whose folds fail in the database, as do some names."""
    wearer = Wearer(tenant, {"name": NAME}, name=f"{NAME}'s badge")
    for table, check in TRAPS.items():
        stack.sql(f"ALTER TABLE {table} ADD CONSTRAINT trap CHECK ({check.format(device_id=wearer.device_id)})")
    yield wearer
    for table in TRAPS:
        stack.sql(f"ALTER TABLE {table} DROP CONSTRAINT trap")
    fold_postponed(wearer)


def test_no_log_holds_a_key_a_reading_or_a_name(stack, tenant, trapped):
    wearer, reading = Wearer(tenant, {"name": NAME}), {"time": T0, "pm25": PM25}
    phone, pairing = wearer.phone(), tenant.post("/pairings", {"user_id": wearer.id})
    wearer.send([reading])
    unknown = tenant.using(tenant.key[:-4] + "xxxx")
    calls = [
        (200, phone, "GET", f"/users/{wearer.id}/forecast"),
        (200, phone, "GET", f"/users/{wearer.id}/export"),
        (202, trapped.device, "POST", "/readings", reading),
        (202, tenant, "POST", f"/devices/{wearer.device_id}/imports", f"time,pm25\n{iso(T0 + 60)},{PM25}\n".encode()),
        (422, tenant, "POST", f"/devices/{wearer.device_id}/imports", f"{NAME}\n{PM25}\n".encode()),
        (400, wearer.device, "POST", "/readings", f'{{"pm25": {PM25}, {NAME}'.encode()),
        (422, wearer.device, "POST", "/readings", reading | {"time": NAME}),
        (422, tenant, "POST", "/users", {"name": NAME, "timezone": NAME}),
        (401, unknown, "POST", "/readings", reading),
        (403, phone, "POST", "/readings", reading),
        (404, tenant, "GET", f"/{tenant.key}/{NAME}"),
        (409, tenant, "PATCH", f"/users/{wearer.id}", {"name": f"{NAME} refused"}),
        (500, tenant, "PATCH", f"/users/{wearer.id}", {"name": f"{NAME} fails"}),
        (500, tenant, "POST", "/users", {"name": f"{NAME} fails"}),
    ]
    for status, client, *call in calls:
        response = client.call(*call)
        assert response.status_code == status, call

    def every_fault_is_logged():
        assert trapped.device_id in logs(stack)["fold.log"]
        assert 'violates check constraint "trap"' in logs(stack)["postgres.log"]

    eventually(every_fault_is_logged)
    lines_about(stack, response)
    keys = [client.key[:-4] for client in (stack.admin, tenant, phone, wearer.device, trapped.device)]
    secrets = [
        *keys,
        pairing["url"].partition("#pair=")[2],
        stack.environment["BREATHZONE_MODELS_TOKEN"],
        "Quennell",
        "4321.12",
    ]
    # The last is how PostgreSQL writes bytes, which is what readings are stored as.
    assert not [(name, each) for name, text in logs(stack).items() for each in [*secrets, r"\x0"] if each in text]


def test_a_request_id_leads_to_the_request_and_its_fault(stack, tenant, trapped):
    fault, request = lines_about(stack, tenant.call("POST", "/users", {"name": f"{NAME} fails"}))
    assert ("DivisionByZero" in fault["error"], bool(fault["stack"])) == (True, True)
    assert (request["operation"], request["status"], request["key_id"]) == ("create_user", 500, tenant.get("/me")["id"])
    (refused,) = lines_about(stack, trapped.device.call("POST", "/readings", b"{"))
    assert (refused["operation"], refused["status"]) == ("upload_readings", 400)
