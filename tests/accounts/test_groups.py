from uuid import uuid4

import pytest

from breathzone.accounts.keys.callers import Caller
from breathzone.store.scope import NOBODY
from tests.support.client import Wearer, eventually


def ids_of(page):
    return [item["id"] for item in page["items"]]


@pytest.fixture
def crew(tenant, wearer):
    group = tenant.post("/groups", {"name": "Nights"})["id"]
    tenant.put(f"/groups/{group}/members/{wearer.id}", None)
    return group


def test_members_join_once_and_leave(tenant, wearer, crew):
    Wearer(tenant)
    tenant.put(f"/groups/{crew}/members/{wearer.id}", None)
    assert tenant.get(f"/groups/{crew}")["members"] == 1
    assert ids_of(tenant.get("/users", group_id=crew)) == [wearer.id]
    tenant.delete(f"/groups/{crew}/members/{wearer.id}")
    assert tenant.get(f"/users/{wearer.id}")["group_ids"] == []
    actions = [event["action"] for event in tenant.get("/audit", user_id=wearer.id)["items"]]
    assert [action for action in actions if action.startswith("group.")] == ["group.left", "group.joined"]


def test_a_key_follows_its_groups_members_and_never_widens(tenant, wearer, crew):
    viewer, newcomer = tenant.staff("viewer", group_ids=[crew]), Wearer(tenant)
    assert viewer.call("GET", f"/users/{newcomer.id}/exposure").status_code == 404
    tenant.put(f"/groups/{crew}/members/{newcomer.id}", None)
    viewer.get(f"/users/{newcomer.id}/exposure")
    tenant.delete(f"/groups/{crew}")
    assert ids_of(viewer.get("/users")) == ids_of(viewer.get("/devices")) == []
    assert viewer.call("GET", f"/users/{wearer.id}/forecast").status_code == 404


def test_whoever_a_scoped_key_enrols_joins_its_group(tenant, crew):
    other = tenant.post("/groups", {"name": "Days"})["id"]
    worker, of_both = (tenant.staff("field_worker", group_ids=ids) for ids in ([crew], [crew, other]))
    assert worker.post("/users", {"name": "A"})["group_ids"] == [crew]
    assert worker.call("POST", "/users", {"name": "B", "group_ids": [other]}).status_code == 404
    assert of_both.call("POST", "/users", {"name": "C"}).json()["code"] == "group_needed"
    assert len(tenant.get("/users")["items"]) == 2


def test_a_kind_of_key_with_no_rule_reaches_nobody():
    assert Caller("auditor", uuid4(), uuid4(), uuid4()).scope == NOBODY


def test_blinding_follows_a_phone_that_is_already_in_use(tenant, wearer, crew):
    phone = wearer.phone()

    def expect(status):
        def check():
            assert phone.call("GET", f"/users/{wearer.id}/exposure").status_code == status

        eventually(check, 10)
        assert phone.get("/me")["blinded"] == (status == 403)

    expect(200)
    tenant.patch(f"/groups/{crew}", {"blinded": True})
    expect(403)
    tenant.delete(f"/groups/{crew}/members/{wearer.id}")
    expect(200)
    tenant.put(f"/groups/{crew}/members/{wearer.id}", None)
    expect(403)
    wearer.get("exposure")
    tenant.delete(f"/groups/{crew}")
    expect(200)


def test_a_wearer_is_not_told_their_arm(tenant, wearer, crew):
    tenant.patch(f"/users/{wearer.id}", {"attributes": {"arm": "placebo"}})
    own = wearer.phone().get(f"/users/{wearer.id}")
    assert (own["attributes"], own["group_ids"]) == ({}, [])
