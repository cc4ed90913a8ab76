"""What the study's screens choose their dates and their rows by."""

from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady


def pages(client, path, field, **query):
    found, cursor = [], {}
    while True:
        page = client.get(path, **query, **cursor)
        found.append([item[field] for item in page["items"]])
        if not page["next"]:
            return found
        cursor = {"cursor": page["next"]}


def test_an_outline_has_only_its_peoples_time_with_a_pooled_device(tenant):
    assert tenant.get("/outline")["last_reading_at"] is None
    group = tenant.post("/groups", {"name": "Later"})["id"]
    first = Wearer(tenant, {"attributes": {"age": 40}})
    later = tenant.post("/users", {"name": "Later", "group_ids": [group], "timezone": "Asia/Tokyo"})["id"]
    handover = T0 + DAY + 1800
    tenant.post(f"/devices/{first.device_id}/assignments", {"user_id": later, "start": iso(handover)})
    tenant.post("/periods", {"user_id": later, "start": iso(T0), "end": iso(T0 + 60), "attributes": {"task": "a"}})
    first.send(steady(T0, 5, 8) + steady(handover - 600, 5, 8))
    scoped = tenant.staff("viewer", group_ids=[group])
    assert scoped.get("/outline")["first_reading_at"] is None

    first.send(steady(T0 + 3 * DAY, 5, 8))
    names = ("people", "first_reading_at", "last_reading_at", "attributes")
    assert [tenant.get("/outline")[name] for name in names] == [2, iso(T0), iso(T0 + 3 * DAY), ["age", "task"]]
    own = scoped.get("/outline")
    assert own == tenant.get("/outline", group_id=group)
    assert [own[name] for name in ("timezone", *names)] == ["Asia/Tokyo", 1, *[iso(T0 + 3 * DAY)] * 2, ["task"]]


def test_periods_are_searched_filtered_and_paged_from_either_end(tenant):
    wearer = Wearer(tenant, {"name": "Welder", "external_id": "W-7"})
    levels = {"a": 90, "b": 5, "c": 90, "d 100%": 90, "e": 5}
    for day, label in enumerate(levels):
        times = {"start": iso(T0 + day * DAY), "end": iso(T0 + day * DAY + 8 * HOUR)}
        tenant.post("/periods", {"user_id": wearer.id, "label": label, **times})
    wearer.send([each for day, level in enumerate(levels.values()) for each in steady(T0 + day * DAY, 480, level, 300)])

    def labels(**query):
        return pages(tenant, "/periods", "label", limit=2, **query)

    assert labels(newest_first=True) == [["e", "d 100%"], ["c", "b"], ["a"]]
    assert labels(status="exceeded", search="w-7") == [["a", "c"], ["d 100%"]]
    assert labels(status="within", newest_first=True) == [["e", "b"]]
    first, second = tenant.get("/periods", limit=2)["items"]
    assert (first["exceedances"], second["exceedances"]) == ([{"hours": 8, "limit": 40, "level": 90}], [])
    assert labels(search="%") == [["d 100%"]]


def test_completeness_is_in_the_order_of_names(tenant):
    for name in ("Packer", "cook", "Baker", "Clerk"):
        tenant.post("/users", {"name": name})
    assert pages(tenant, "/completeness", "name", limit=3) == [["Baker", "Clerk", "cook"], ["Packer"]]
    assert pages(tenant, "/completeness", "name", limit=1, search="KER") == [["Baker"], ["Packer"]]
