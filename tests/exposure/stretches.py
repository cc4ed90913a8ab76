"""Shorthand for the tests of periods, activities and exclusions."""

from tests.support.client import iso, steady


def span(start, minutes, **more):
    return {"start": iso(start), "end": iso(start + 60 * minutes)} | more


def add_period(wearer, start, minutes, **more):
    return wearer.tenant.post("/periods", span(start, minutes, user_id=wearer.id, **more))


def add_shift(wearer, start, minutes, pm25, **more):
    wearer.send(steady(start, minutes, pm25))
    return add_period(wearer, start, minutes, **more)


def add_group(tenant, *wearers, **more):
    group_id = tenant.post("/groups", {"name": "Crew"} | more)["id"]
    for wearer in wearers:
        tenant.call("PUT", f"/groups/{group_id}/members/{wearer.id}").raise_for_status()
    return group_id


def staff(tenant, role="manager", **more):
    return tenant.using(tenant.post("/keys", {"role": role} | more)["key"])


def picked(answer, *names):
    return tuple(answer[name] for name in names)
