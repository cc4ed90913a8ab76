"""Walk every route with no key, each wrong kind of key, and other people's keys."""

import re
from types import SimpleNamespace
from uuid import uuid4

import pytest

from breathzone.alerts.delivery.schemas import PushKeys
from breathzone_api.access import guarded_router
from breathzone_api.app import build_api
from tests.support.client import T0, Wearer, iso, steady

OPERATIONS = [
    SimpleNamespace(
        method=method.upper(),
        path=path,
        name=operation["operationId"],
        kinds={scheme.removesuffix("_basic") for entry in operation["security"] for scheme in entry},
    )
    for path, operations in build_api().openapi()["paths"].items()
    for method, operation in operations.items()
]
GUARDED = [operation for operation in OPERATIONS if operation.kinds]
WITH_IDS = [operation for operation in GUARDED if "{" in operation.path and operation.kinds != {"admin"}]
RANGE = {"start": iso(T0), "end": iso(T0 + 3600)}
CLOSED_PORT = "http://127.0.0.1:9/"
SUBSCRIPTION = {"endpoint": CLOSED_PORT, "keys": {name: f.examples[0] for name, f in PushKeys.model_fields.items()}}
# What a call needs in order to get past validation.
QUERIES = {"get_period": RANGE, "delete_readings": RANGE}
BODIES = {
    "choose_personal_model": {"id": None},
    "create_push_subscription": SUBSCRIPTION,
    "create_calibration": {"calibration": "epa"},
    "fit_calibration": {"reference": steady(T0, 100, 5)},
}


@pytest.fixture(scope="module")
def cast(stack):
    tenant, stranger = stack.admin.new_tenant(), Wearer(stack.admin.new_tenant())
    wearer, neighbour = Wearer(tenant), Wearer(tenant)
    ids = {
        "tenant_id": tenant.id,
        "user_id": wearer.id,
        "device_id": wearer.device_id,
        "assignment_id": wearer.get("assignments")["items"][0]["id"],
        "key_id": wearer.device.get("/me")["id"],
        "webhook_id": tenant.post("/webhooks", {"url": CLOSED_PORT})["id"],
        "subscription_id": tenant.post(f"/users/{wearer.id}/push-subscriptions", SUBSCRIPTION)["id"],
        "group_id": tenant.post("/groups", {"name": "Nights"})["id"],
        "pairing_id": tenant.post("/pairings", {"user_id": wearer.id})["id"],
        "job_id": tenant.post("/admin/retrain", {"user_id": wearer.id})["id"],
    }
    clients = {
        "admin": stack.admin,
        "tenant": tenant,
        "user": wearer.phone(),
        "device": wearer.device,
        "ingest": tenant.using(tenant.post("/ingest-keys")["key"]),
    }
    others = [
        ("tenant", stranger.tenant),
        ("user", stranger.phone()),
        ("user", neighbour.phone()),
        ("device", stranger.device),
        ("device", neighbour.device),
        ("admin", stack.admin),
    ]
    return SimpleNamespace(ids=ids, clients=clients, others=others, stranger=stranger)


def call(client, operation, cast):
    bodies = BODIES | {"assign_device": {"user_id": cast.stranger.id, "start": iso(T0)}}
    body = None if operation.method == "GET" else bodies.get(operation.name, {})
    path = re.sub(r"\{(\w+)\}", lambda name: cast.ids[name[1]], operation.path)
    return client.call(operation.method, path, body, **QUERIES.get(operation.name, {}))


def test_only_these_routes_are_public():
    assert {operation.name for operation in OPERATIONS if not operation.kinds} == {
        "is_alive",
        "is_ready",
        "redeem_pairing",
    }


def test_a_route_that_does_not_say_who_may_call_it_cannot_be_built():
    with pytest.raises(TypeError, match="must declare"):
        guarded_router("forgetful").get("/open")(lambda: None)


@pytest.mark.parametrize("operation", GUARDED, ids=lambda operation: operation.name)
def test_no_key_is_401_and_the_wrong_kind_is_403(stack, cast, operation):
    for key in (None, "bz_tenant_" + "x" * 43):
        response = call(stack.admin.using(key), operation, cast)
        assert (response.status_code, response.json()["code"]) == (401, "unauthorized")
    for kind in cast.clients.keys() - operation.kinds:
        response = call(cast.clients[kind], operation, cast)
        assert (response.status_code, response.json()["code"]) == (403, "wrong_key_kind"), kind


@pytest.mark.parametrize("operation", WITH_IDS, ids=lambda operation: operation.name)
def test_anothers_id_is_404(cast, operation):
    for kind, client in cast.others:
        if kind in operation.kinds:
            response = call(client, operation, cast)
            assert (response.status_code, response.json()["code"]) == (404, "not_found"), (kind, response.text)


def test_lists_show_nothing_of_another_tenant(admin, cast):
    newcomer = admin.new_tenant()
    for operation in GUARDED:
        if operation.method == "GET" and "{" not in operation.path and "tenant" in operation.kinds:
            response = call(newcomer, operation, cast)
            assert response.status_code == 200, operation.name
            assert not [name for name, foreign in cast.ids.items() if foreign in response.text], operation.name


def test_a_foreign_user_in_a_body_is_404(cast):
    stranger, foreign = cast.stranger, {"user_id": cast.ids["user_id"]}
    for path, body in [
        ("/devices", {"name": "Badge"}),
        ("/admin/retrain", {}),
        ("/pairings", {}),
        (f"/devices/{stranger.device_id}/assignments", {"start": iso(T0)}),
    ]:
        assert stranger.tenant.call("POST", path, body | foreign).status_code == 404, path


@pytest.mark.parametrize("noun", ["exposure", "forecast", "series"])
def test_an_unknown_or_malformed_id_is_404(tenant, noun):
    assert {tenant.call("GET", f"/users/{id}/{noun}").status_code for id in (uuid4(), "nobody", "x" * 36)} == {404}
