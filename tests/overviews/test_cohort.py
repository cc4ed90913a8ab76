import pytest

from breathzone.overviews.cohort.service import MEASURED
from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady, this_minute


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
        "stuck": steady(T0, 480, 24),
        "nearer": varied(T0 - 16 * HOUR, 1440, 20),
        "clean": varied(T0, 480, 2),
    }
    enrol(tenant, ["a bystander"])
    Wearer(outsider)
    wearers = {name: Wearer(tenant, user={"name": name}) for name in sorted(histories)}
    for name, wearer in wearers.items():
        wearer.send(histories[name])
    tenant.post("/periods", {"user_id": wearers["silent"].id, "start": iso(T0), "end": iso(T0 + DAY)})
    page = tenant.get("/cohort", at=iso(at))
    assert (names_of(page), page["total"], page["next"]) == ([*histories, "a bystander"], 7, None)
    reasons = [["high_now"], ["limit_exceeded"], ["device_silent"], ["sensor_fault"], [], [], []]
    assert [item["attention"] for item in page["items"]] == reasons
    members = {item["name"]: item for item in page["items"]}
    statuses = [members[name]["status"] for name in ("exceeded", "nearer", "clean", "silent")]
    assert statuses == ["exceeded", "within", "within", "insufficient_data"]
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


def test_a_cursor_serves_one_key_forgets_the_erased_and_expires(stack, tenant, outsider):
    leaver = enrol(tenant, "abc")[1]["id"]
    cursor = tenant.get("/cohort", limit=1)["next"]
    for other in (outsider, tenant.staff("viewer")):
        assert other.call("GET", "/cohort", cursor=cursor).json()["code"] == "cursor_expired"
    tenant.delete(f"/users/{leaver}")
    assert not stack.sql("SELECT FROM cohort_orders WHERE $1 = ANY (user_ids)", leaver)
    assert names_of(tenant.get("/cohort", cursor=cursor)) == ["c"]
    stack.sql("UPDATE cohort_orders SET expires_at = now() WHERE tenant_id = $1", tenant.id)
    assert tenant.call("GET", "/cohort", cursor=cursor).json()["code"] == "cursor_expired"
    assert tenant.call("GET", "/cohort", cursor="nonsense").status_code == 422


def test_of_three_shifts_only_those_at_risk_need_attention(tenant):
    now = this_minute()
    crew = {
        "at 181": (now - HOUR, varied(now - HOUR, 50, 10) + varied(now - 600, 10, 181), None),
        "at 60": (now - HOUR, varied(now - HOUR, 50, 30) + varied(now - 600, 10, 60), None),
        "at 12, by their own level of 10": (now - HOUR, varied(now - HOUR, 60, 12), 10),
        "not switched on": (now - HOUR, [], None),
        "went home": (now - 9 * HOUR, varied(now - 9 * HOUR, 480, 9), None),
        "just clocked in": (now - 120, [], None),
    }
    for name, (start, readings, own_level) in crew.items():
        wearer = Wearer(tenant, user={"name": name})
        tenant.patch(f"/users/{wearer.id}", {"own_alert_pm25": own_level})
        tenant.post("/periods", {"user_id": wearer.id, "start": iso(start), "end": iso(start + 8 * HOUR)})
        wearer.send(readings)
    page = tenant.get("/cohort")
    assert (names_of(page), page["counts"]) == (list(crew), {"people": 6, "attention": 4, "on_shift": 5})
    reasons = [item["attention"] for item in page["items"]]
    assert reasons == [["high_now"], ["high_now"], ["above_own_level"], ["device_silent"], [], []]
    assert (page["items"][4]["status"], page["items"][4]["period"]) == ("within", None)
    assert [tenant.get("/cohort", only=only)["total"] for only in ("attention", "on_shift")] == [4, 5]


@pytest.fixture(scope="module")
def crowd(stack):
    """More wearers than are measured, all of whom sort before Z."""
    tenant = stack.admin.new_tenant()
    users = enrol(tenant, [f"P-{number}" for number in range(MEASURED + 100)])
    tenant.post("/devices/bulk", {"items": [{"name": "Badge", "user_id": user["id"]} for user in users]})
    return tenant


@pytest.mark.parametrize(
    ("age", "minutes", "pm25", "limits", "reasons"),
    [
        (600, 11, 90, None, ["high_now"]),
        (9 * HOUR, 480, 90, None, ["limit_exceeded"]),
        (9 * HOUR, 480, 20, [{"hours": 24, "pm25": 5}], ["limit_exceeded"]),
        (9 * HOUR, 480, 20, None, []),
    ],
    ids=["high now", "docked over a limit", "over a new limit", "nearest to a limit"],
)
def test_a_large_cohort_is_ranked_in_full(crowd, age, minutes, pm25, limits, reasons):
    wearer = Wearer(crowd, user={"name": "Zoe"})
    wearer.send(varied(this_minute() - age, minutes, pm25))
    if limits:
        crowd.patch("/tenant", {"limits": limits})
    try:
        first = crowd.get("/cohort", limit=1000)
        names = names_of(first) + names_of(crowd.get("/cohort", limit=1000, cursor=first["next"]))
        assert (names[0], first["items"][0]["attention"]) == ("Zoe", reasons)
        assert names[1:] == sorted(f"P-{number}" for number in range(MEASURED + 100))
    finally:
        crowd.patch("/tenant", {"limits": "paper"})
        crowd.delete(f"/users/{wearer.id}")


def test_a_large_cohort_is_ranked_in_full_at_a_past_moment(crowd):
    Wearer(crowd, user={"name": "Zed"}).send(varied(T0, 480, 30))
    assert names_of(crowd.get("/cohort", at=iso(T0 + 8 * HOUR), limit=1)) == ["Zed"]
