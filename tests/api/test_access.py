"""Walk every route with no key, each wrong kind of key, and other people's keys."""

from types import SimpleNamespace
from uuid import uuid4

import pytest

from breathzone_api.access import guarded_router
from tests.api.operations import FOR_STAFF, GUARDED, OPERATIONS, code_of
from tests.support.client import T0, Wearer, iso
from tests.support.things import Things

WITH_IDS = [operation for operation in GUARDED if operation.ids and operation.kinds != {"admin"}]


@pytest.fixture(scope="module")
def cast(stack):
    tenant, stranger = stack.admin.new_tenant(), Wearer(stack.admin.new_tenant())
    wearer, neighbour = Wearer(tenant), Wearer(tenant)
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
    return SimpleNamespace(things=Things(wearer), clients=clients, others=others, stranger=stranger)


def test_only_these_routes_are_public():
    public = {operation.name for operation in OPERATIONS if not operation.kinds}
    assert public == {"is_alive", "is_ready", "redeem_pairing", "create_first_tenant"}


def test_a_route_that_does_not_say_who_may_call_it_cannot_be_built():
    with pytest.raises(TypeError, match="must declare"):
        guarded_router("forgetful").get("/open")(lambda: None)


@pytest.mark.parametrize("operation", GUARDED, ids=lambda operation: operation.name)
def test_no_key_is_401_and_the_wrong_kind_is_403(stack, cast, operation):
    for key in (None, "bz_tenant_" + "x" * 43):
        assert code_of(operation.call(stack.admin.using(key), cast.things)) == (401, "unauthorized")
    for kind in cast.clients.keys() - operation.kinds:
        assert code_of(operation.call(cast.clients[kind], cast.things)) == (403, "wrong_key_kind"), kind


@pytest.mark.parametrize("operation", WITH_IDS, ids=lambda operation: operation.name)
def test_anothers_id_is_404(cast, operation):
    for kind, client in cast.others:
        if kind in operation.kinds:
            response = operation.call(client, cast.things)
            assert code_of(response) == (404, "not_found"), (kind, response.text)


def test_lists_show_nothing_of_another_tenant(admin, cast):
    newcomer, ids = admin.new_tenant(), cast.things.make_all()
    for operation in FOR_STAFF:
        if operation.method == "GET" and not operation.ids:
            response = operation.call(newcomer, cast.things)
            assert response.status_code == 200, operation.name
            assert not [name for name, foreign in ids.items() if foreign in response.text], operation.name


def test_a_foreign_user_in_a_body_is_404(cast):
    stranger, foreign = cast.stranger, {"user_id": cast.things.user_id}
    for path, body in [
        ("/devices", {"name": "Badge"}),
        ("/admin/retrain", {}),
        ("/pairings", {}),
        ("/periods", cast.things.hour),
        ("/exclusions", cast.things.hour | {"reason": "Wet"}),
        (f"/devices/{stranger.device_id}/assignments", {"start": iso(T0)}),
    ]:
        assert stranger.tenant.call("POST", path, body | foreign).status_code == 404, path


@pytest.mark.parametrize("noun", ["exposure", "forecast", "series"])
def test_an_unknown_or_malformed_id_is_404(tenant, noun):
    assert {tenant.call("GET", f"/users/{id}/{noun}").status_code for id in (uuid4(), "nobody", "x" * 36)} == {404}
