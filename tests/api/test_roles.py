"""Walk every route with each role, limited to a group and not, and as a blinded wearer."""

from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import pytest

from breathzone.accounts.keys.callers import ROLES
from tests.api.operations import FOR_STAFF, GUARDED, code_of
from tests.support.client import Wearer, iso, steady, this_minute
from tests.support.things import Things

LINES = Path(__file__).with_name("rules.txt").read_text().splitlines()
RULES = {name: set(words) for name, *words in map(str.split, LINES[3:])}
REFUSALS = {"wrong_role", "whole_tenant_needed"}


def declared(operation):
    words = {word for word in ("scoped", "blinded") if operation.described.get(f"x-open-to-{word}")}
    return words | operation.kinds - {"tenant"} | {operation.described.get("x-least-role")} - {None}


def test_every_route_has_the_rule_that_is_listed_for_it():
    assert {operation.name: declared(operation) for operation in GUARDED} == RULES


@pytest.fixture(scope="module")
def staff(stack):
    tenant = stack.admin.new_tenant()
    group_ids = [tenant.post("/groups", {"name": "Nights"})["id"]]
    keys = {(role, ids is not None): tenant.staff(role, group_ids=ids) for role in ROLES for ids in (None, group_ids)}
    return SimpleNamespace(tenant=tenant, keys=keys)


@pytest.mark.parametrize(
    "operation", [each for each in FOR_STAFF if each.name != "revoke_own_key"], ids=lambda operation: operation.name
)
def test_a_key_gets_in_only_with_the_role_and_the_reach(staff, operation):
    rule, nobodys = RULES[operation.name], defaultdict(lambda: str(uuid4()), kind="people")
    least = min(ROLES.index(role) for role in rule if role in ROLES)
    for (role, is_scoped), client in staff.keys.items():
        expected = None
        if ROLES.index(role) < least:
            expected = "wrong_role"
        elif is_scoped and "scoped" not in rule:
            expected = "whole_tenant_needed"
        elif operation.name in ("create_pairing", "retrain"):
            continue  # With an empty body, these ask for more than their route does.
        status, code = code_of(operation.call(client, nobodys))
        assert status != 401 and status < 500 and (code if code in REFUSALS else None) == expected, (role, is_scoped)


def test_a_viewer_only_reads_and_a_field_worker_takes_nothing_away():
    by_role = {role: [each for each in FOR_STAFF if role in RULES[each.name]] for role in ROLES}
    assert [each.name for each in by_role["viewer"] if each.method != "GET"] == ["revoke_own_key"]
    forbidden = ("export", "erase", "webhook", "delete_device", "delete_readings", "update_tenant", "issue_")
    lesser = [each.name for each in by_role["viewer"] + by_role["field_worker"]]
    assert not [name for name in lesser if any(word in name for word in forbidden)]


def test_a_blinded_wearer_is_shown_no_level_anywhere(tenant):
    wearer = Wearer(tenant)
    things = Things(wearer, start=this_minute() - 3600)
    things.make_all()
    tenant.patch(f"/groups/{things.group_id}", {"blinded": True})
    wearer.send(steady(this_minute() - 3600, 61, 777.25, step_s=30))
    tenant.patch(f"/periods/{things.period_id}", {"label": "Arm 777.25", "end": iso(this_minute() + 3600)})
    phone = wearer.phone()
    assert "777.25" in str(wearer.get("exposure"))
    for operation in GUARDED:
        if "user" in operation.kinds and "blinded" not in RULES[operation.name]:
            assert code_of(operation.call(phone, things)) == (403, "blinded"), operation.name
        elif "user" in operation.kinds and operation.method == "GET":
            response = operation.call(phone, things)
            assert response.is_success and "777.2" not in response.text, operation.name
