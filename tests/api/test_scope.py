"""A key that is limited to one group finds no way to another's data."""

from types import SimpleNamespace

import pytest

from breathzone.accounts.keys.callers import ROLES
from tests.api.operations import FOR_STAFF, GUARDED, code_of
from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady, this_minute
from tests.support.things import Things

# The insider has the pooled device for these hours, and the outsider before and after them.
START, END = T0 + 4 * HOUR, T0 + 8 * HOUR
MOMENTS = [T0 + 2 * HOUR, START + HOUR, END + 2 * HOUR]
# What a read itself changes, or the clock does.
MOVING = {"at", "last_used_at", "since"}


def reads(operation):
    """Yield the queries that between them reach every kind of data, at times of both wearers."""
    query = operation.query
    span = {"start": iso(T0 - DAY), "end": iso(T0 + DAY)} if "start" in query else {}
    if "'date'" in str(query.get("start")):
        span = {name: text[:10] for name, text in span.items()}
    for data in query["data"]["enum"] if "data" in query else [None]:
        yield span | ({"data": data} if data else {})
    yield from ({"at": iso(moment)} for moment in MOMENTS if "at" in query)
    if "raw" in query:
        yield span | {"raw": True}


def settled(answer):
    if isinstance(answer, list):
        return [settled(item) for item in answer if "data.exported" not in str(item)[:200]]
    if isinstance(answer, dict):
        return {name: settled(value) for name, value in answer.items() if name not in MOVING}
    return answer


def everything_read_by(client, kind, things):
    answers = {}
    for operation in GUARDED:
        if operation.method == "GET" and kind in operation.kinds and operation.name != "stream_events":
            for query in reads(operation):
                response = operation.call(client, things, **query)
                assert response.status_code in (200, 403), (operation.name, response.text)
                is_json = "json" in response.headers.get("Content-Type", "")
                answers[f"{operation.name} {query}"] = settled(response.json()) if is_json else response.text
    return answers


def redeemed(maker, **wanted):
    code = maker.post("/pairings", wanted)["url"].partition("#pair=")[2]
    return maker.using(maker.using(None).post("/pairings/redeem", {"code": code})["key"])


@pytest.fixture(scope="module")
def site(stack):
    """Read all that the crew's keys can, then add an outsider with one of everything, and read it all again."""
    tenant = stack.admin.new_tenant()
    insider = Wearer(tenant, user={"name": "Insider"}, since=iso(START))
    inside, pooled = Things(insider, start=START), f"/devices/{insider.device_id}"
    tenant.patch(f"{pooled}/assignments/{inside.assignment_id}", {"end": iso(END)})
    inside.make_all()
    insider.send([reading | {"pm25": 7 + reading["time"] % 7} for reading in steady(START, 240, 0)])
    tenant.wait_for({"id": inside.job_id})
    staff = {role: tenant.staff(role, group_ids=[inside.group_id]) for role in ROLES}
    manager = staff["manager"]
    readers = {
        "viewer": (staff["viewer"], "tenant"),
        "a key that a manager made": (manager.staff(), "tenant"),
        "a link that a manager made": (redeemed(manager, role="field_worker"), "tenant"),
        "a wearer's link": (redeemed(staff["field_worker"], user_id=insider.id), "user"),
        "the whole tenant": (tenant, "tenant"),
    }
    before = {name: everything_read_by(*reader, inside) for name, reader in readers.items()}

    outsider = Wearer(tenant, user={"name": "Outsider"})
    tenant.post(f"{pooled}/assignments", {"user_id": outsider.id, "start": iso(T0), "end": iso(START)})
    tenant.post(f"{pooled}/assignments", {"user_id": outsider.id, "start": iso(END)})
    outside = Things(outsider)
    outside.make_all()
    tenant.staff(group_ids=[inside.group_id, outside.group_id])
    tenant.post("/exclusions", outside.hour | {"device_id": insider.device_id, "reason": "Outsider's reason"})
    tenant.post(f"{pooled}/imports", f"time,pm25\n{iso(T0 + 30)},777\n".encode())
    dusty = steady(T0, 240, 777, battery=13) + steady(END, 240, 777) + steady(this_minute() - HOUR, 60, 777, battery=9)
    insider.send(dusty)
    outsider.send(dusty)
    insider.device.call("POST", "/readings", {"time": this_minute() + DAY, "pm25": 777})
    after = {name: everything_read_by(*reader, inside) for name, reader in readers.items()}
    return SimpleNamespace(staff=staff, inside=inside, outside=outside, before=before, after=after)


def changed(site, reader):
    before, after = site.before[reader], site.after[reader]
    return {read: (before[read], after[read]) for read in before if before[read] != after[read]}


@pytest.mark.parametrize(
    "reader", ["viewer", "a key that a manager made", "a link that a manager made", "a wearer's link"]
)
def test_nothing_that_an_outsider_does_changes_any_answer(site, reader):
    assert changed(site, reader) == {}
    assert site.inside.user_id in str(site.after[reader]) and "Outsider" not in str(site.after[reader])


def test_the_whole_tenant_does_see_those_changes(site):
    names = {read.split()[0] for read in changed(site, "the whole tenant")}
    assert names >= {"get_cohort", "get_device_health", "export_tenant", "list_audit_events", "list_jobs"}


@pytest.mark.parametrize("operation", [each for each in FOR_STAFF if each.ids], ids=lambda operation: operation.name)
def test_an_outsiders_id_is_404(site, operation):
    """Also beside the ids of an insider, as in an insider's path with an outsider's activity."""
    for outsiders in operation.ids:
        things = site.inside.make_all() | {outsiders: site.outside[outsiders]}
        for role, client in site.staff.items():
            answer = code_of(operation.call(client, things))
            assert answer in {(404, "not_found"), (403, "wrong_role"), (403, "whole_tenant_needed")}, (role, outsiders)


def test_a_filter_by_an_outsider_finds_nothing(site):
    for operation in FOR_STAFF:
        for name in operation.query.keys() & site.outside.make_all().keys() if operation.method == "GET" else ():
            response = operation.call(site.staff["manager"], site.inside, **{name: site.outside[name]})
            assert site.outside.user_id not in response.text and "777" not in response.text.split(), operation.name


def test_nothing_can_be_recorded_about_an_outsider(site):
    outside, manager = site.outside, site.staff["manager"]
    them, pooled = {"user_id": outside.user_id}, f"/devices/{site.inside.device_id}"
    roster = {"name": "A", "first_date": "2026-04-01", "last_date": "2026-04-01"}
    roster["cycle"] = [{"start": "06:00", "end": "14:00"}]
    for method, path, body in [
        ("POST", "/periods", outside.hour | them),
        ("PATCH", f"/periods/{site.inside.period_id}", them),
        ("POST", "/exclusions", outside.hour | them | {"reason": "A"}),
        ("POST", "/exclusions", outside.hour | {"device_id": outside.device_id, "reason": "A"}),
        ("POST", "/rosters", roster | {"user_ids": [outside.user_id]}),
        ("POST", "/rosters", roster | {"group_id": outside.group_id}),
        ("POST", "/devices", them | {"name": "A"}),
        ("POST", "/pairings", them),
        ("POST", "/admin/retrain", them),
        ("POST", "/users", {"name": "A", "group_ids": [outside.group_id]}),
        ("POST", f"{pooled}/handovers", them | {"start": iso(START), "end": iso(END)}),
    ]:
        assert manager.call(method, path, body).status_code == 404, (path, body)


def test_an_outsiders_time_with_a_pooled_device_cannot_be_taken_or_changed(site):
    inside, theirs = site.inside, site.outside.hour
    pooled, us = f"/devices/{inside.device_id}", {"user_id": inside.user_id}
    for method, path, body, query in [
        ("POST", f"{pooled}/handovers", us | theirs, {}),
        ("POST", f"{pooled}/handovers", us | theirs, {"dry_run": True}),
        ("POST", f"{pooled}/handovers/move", {"from": iso(START), "to": iso(T0 + HOUR)}, {}),
        ("POST", f"{pooled}/assignments", us | {"start": iso(END + HOUR)}, {}),
        ("PATCH", f"{pooled}/assignments/{inside.assignment_id}", {"start": None}, {}),
        ("POST", f"{pooled}/calibrations", {"calibration": "epa"}, {}),
        ("POST", f"{pooled}/imports", f"time,pm25\n{iso(T0 + 90)},1\n".encode(), {"dry_run": True}),
        ("POST", f"{pooled}/keys", None, {}),
        ("POST", "/exclusions", theirs | {"device_id": inside.device_id, "reason": "A"}, {}),
        ("PATCH", pooled, {"interval_s": 3600}, {}),
        ("DELETE", f"{pooled}/readings", None, theirs),
        ("DELETE", pooled, None, {"delete_history": True}),
    ]:
        response = site.staff["manager"].call(method, path, body, **query)
        assert code_of(response) == (403, "shared_device"), (method, path, response.text)
