"""A pairing link gives exactly one key, to the right person, and only while its maker may."""

import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.support.client import HOUR, Wearer, unix


def code_of(pairing):
    return urlsplit(pairing["url"]).fragment.removeprefix("pair=")


def redeem(stack, pairing, **more):
    return stack.admin.using(None).call("POST", "/pairings/redeem", {"code": code_of(pairing), **more})


def test_a_wearers_link_gives_a_revocable_key_to_that_wearer_alone(stack, tenant, wearer):
    pairing = tenant.post("/pairings", {"user_id": wearer.id})
    assert pairing["url"].startswith(f"{stack.url}/app/#pair=")
    assert pairing["qr_code"].startswith("data:image/svg+xml")
    assert unix(pairing["expires_at"]) == pytest.approx(time.time() + HOUR, abs=60)

    issued = redeem(stack, pairing, label="Phone").json()
    phone = tenant.using(issued["key"])
    assert (issued["kind"], issued["user_id"], issued["label"]) == ("user", wearer.id, "Phone")
    assert phone.get(f"/users/{wearer.id}")["id"] == wearer.id
    assert phone.call("GET", f"/users/{Wearer(tenant).id}").status_code == 404
    assert [key["id"] for key in tenant.get("/keys", user_id=wearer.id)["items"]] == [issued["id"]]


def test_a_link_with_no_user_gives_a_new_key_to_the_same_tenant(stack, tenant):
    issued = redeem(stack, tenant.post("/pairings", {})).json()
    assert issued["key"] != tenant.key
    assert tenant.using(issued["key"]).get("/tenant")["id"] == tenant.id


def test_a_null_user_is_refused_and_not_taken_for_the_coordinator(tenant):
    assert tenant.call("POST", "/pairings", {"user_id": None}).status_code == 422


def test_one_of_many_at_once_gets_the_key(stack, tenant, wearer):
    pairing = tenant.post("/pairings", {"user_id": wearer.id})
    with ThreadPoolExecutor(6) as pool:
        statuses = sorted(pool.map(lambda _: redeem(stack, pairing).status_code, range(6)))
    assert statuses == [201] + [404] * 5
    assert len(tenant.get("/keys", user_id=wearer.id)["items"]) == 1


@pytest.mark.parametrize("ending", ["expired", "withdrawn", "maker revoked", "user erased"])
def test_a_link_that_has_ended_gives_nothing(stack, tenant, wearer, ending):
    maker = tenant.using(tenant.post("/keys")["key"])
    pairing = maker.post("/pairings", {"user_id": wearer.id})
    expire = "UPDATE pairings SET expires_at = now() WHERE id = $1"
    {
        "expired": lambda: stack.sql(expire, pairing["id"]),
        "withdrawn": lambda: tenant.delete(f"/pairings/{pairing['id']}"),
        "maker revoked": lambda: maker.delete("/me"),
        "user erased": lambda: tenant.delete(f"/users/{wearer.id}"),
    }[ending]()
    assert redeem(stack, pairing).status_code == 404


def test_neither_the_code_nor_the_key_is_stored_or_logged(stack, tenant, wearer):
    pairing = tenant.post("/pairings", {"user_id": wearer.id})
    ((row,),) = stack.sql("SELECT pairings::text FROM pairings WHERE id = $1", pairing["id"])
    key = redeem(stack, pairing).json()["key"]
    audit = tenant.call("GET", "/audit").text
    logs = "".join(log.read_text() for log in (stack.data_dir / "logs").glob("api*"))
    assert "pairing.redeemed" in audit
    assert "create_pairing" in logs
    for secret in (code_of(pairing), code_of(pairing).encode().hex(), key):
        assert secret not in row + audit + logs
