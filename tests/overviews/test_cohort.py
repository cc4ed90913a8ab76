from uuid import UUID

from breathzone.overviews.cohort.service import SHORTLIST
from tests.support.client import DAY, HOUR, T0, Wearer, eventually, iso, steady, this_minute


def enrol(tenant, names):
    return tenant.post("/users/bulk", {"items": [{"name": name} for name in names]})["items"]


def names_of(page):
    return [item["name"] for item in page["items"]]


def varied(start, minutes, pm25):
    return [reading | {"pm25": pm25 + index % 2} for index, reading in enumerate(steady(start, minutes, pm25))]


def test_those_who_need_attention_come_first(tenant, outsider):
    at = T0 + 8 * HOUR
    histories = {
        "high": varied(at - 600, 10, 90),
        "exceeded": varied(T0, 470, 60) + varied(at - 600, 10, 5),
        "silent": steady(T0 - 9 * DAY, 1, 7),
        "stuck": steady(T0, 480, 4),
        "nearer": varied(T0 - 16 * HOUR, 1440, 20),
        "clean": varied(T0, 480, 2),
    }
    enrol(tenant, ["a bystander"])
    Wearer(outsider)
    wearers = {name: Wearer(tenant, user={"name": name}) for name in sorted(histories)}
    for name, wearer in wearers.items():
        wearer.send(histories[name])
    page = tenant.get("/cohort", at=iso(at))
    assert (names_of(page), page["total"], page["next"]) == ([*histories, "a bystander"], 7, None)
    reasons = [["high_now"], ["limit_exceeded"], ["device_silent"], ["sensor_fault"], [], [], []]
    assert [item["attention"] for item in page["items"]] == reasons
    members = {item["name"]: item for item in page["items"]}
    assert [members[name]["status"] for name in ("exceeded", "nearer", "clean")] == [
        "exceeded",
        "within",
        "insufficient_data",
    ]
    assert members["clean"]["coverage"] == 0.3333
    for name, wearer in wearers.items():
        exposure = wearer.get("exposure", at=iso(at))
        assert all(members[name][field] == exposure[field] for field in ("current", "windows", "flags")), name
        assert members[name]["last_upload_at"] == tenant.get(f"/devices/{wearer.device_id}")["last_upload_at"]


def test_sorting_and_searching_by_name_ignore_letter_case(tenant):
    enrol(tenant, ["bea", "Cy 100%", "Abe"])
    assert names_of(tenant.get("/cohort", sort="name")) == ["Abe", "bea", "Cy 100%"]
    assert names_of(tenant.get("/cohort", search="BE")) == ["Abe", "bea"]
    assert names_of(tenant.get("/cohort", search="%")) == ["Cy 100%"]


def test_pages_keep_their_order_while_values_change_and_people_leave(tenant):
    users = enrol(tenant, "abcde")
    first = tenant.get("/cohort", sort="name", limit=2)
    tenant.patch(f"/users/{users[4]['id']}", {"name": "A"})
    tenant.delete(f"/users/{users[2]['id']}")
    second = tenant.get("/cohort", limit=2, cursor=first["next"])
    third = tenant.get("/cohort", limit=2, cursor=second["next"])
    assert [*map(names_of, (first, second, third)), third["next"]] == [["a", "b"], ["d"], ["A"], None]


def test_a_snapshot_names_nobody_expires_and_serves_only_its_tenant(stack, tenant, outsider):
    ids = [tenant.id, *(user["id"] for user in enrol(tenant, "abc"))]
    before = set(stack.redis.scan_iter("breathzone:cohort:*"))
    cursor = tenant.get("/cohort", limit=1)["next"]
    keys = set(stack.redis.scan_iter("breathzone:cohort:*")) - before
    stored = b"".join(key + stack.redis.get(key) for key in keys)
    assert keys and all(0 < stack.redis.ttl(key) <= 300 for key in keys)
    assert not any(form in stored for id in ids for form in (id.encode(), UUID(id).bytes, UUID(id).hex.encode()))
    assert outsider.call("GET", "/cohort", cursor=cursor).json()["code"] == "cursor_expired"
    assert names_of(tenant.get("/cohort", cursor=cursor)) == ["b", "c"]
    stack.redis.delete(*keys)
    assert tenant.call("GET", "/cohort", cursor=cursor).json()["code"] == "cursor_expired"
    assert tenant.call("GET", "/cohort", cursor="nonsense").status_code == 422


def test_an_alert_brings_a_wearer_to_the_top_of_a_cohort_longer_than_the_shortlist(tenant):
    users = enrol(tenant, [f"P-{number}" for number in range(SHORTLIST)])
    tenant.post("/devices/bulk", {"items": [{"name": "Badge", "user_id": user["id"]} for user in users]})
    wearer = Wearer(tenant, user={"name": "Zoe"})
    wearer.send(varied(this_minute() - 600, 11, 90))

    def alerted():
        assert wearer.get("alerts")["items"]

    eventually(alerted, 10)
    pages = [tenant.get("/cohort", limit=1000)]
    while cursor := pages[-1]["next"]:
        pages.append(tenant.get("/cohort", limit=1000, cursor=cursor))
    names = [name for page in pages for name in names_of(page)]
    assert names == ["Zoe", *sorted(user["name"] for user in users)]
    assert pages[0]["items"][0]["alerts"][0]["kind"] == "high_now"
