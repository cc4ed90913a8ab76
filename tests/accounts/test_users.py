import pytest


def test_an_external_id_is_used_once_in_a_tenant(tenant, outsider):
    person = {"name": "Ada", "external_id": "P-1"}
    first = tenant.post("/users", person)
    outsider.post("/users", person)
    scoped = tenant.staff(group_ids=[tenant.post("/groups", {"name": "A"})["id"]])
    for response in (
        tenant.call("POST", "/users", person),
        scoped.call("POST", "/users", person),
        tenant.call("POST", "/users/bulk", {"items": [{"name": "B", "external_id": "P-2"}] * 2}),
        tenant.call("PATCH", f"/users/{tenant.post('/users', {'name': 'C'})['id']}", {"external_id": "P-1"}),
    ):
        assert (response.status_code, response.json()["code"]) == (409, "external_id_taken")
    assert tenant.get("/users", external_id="P-1")["items"] == [first]


def test_a_search_takes_its_text_as_text(tenant):
    tenant.post("/users/bulk", {"items": [{"name": "Bea"}, {"name": "Cy", "external_id": "50%_be"}, {"name": "Di"}]})
    found = {text: [user["name"] for user in tenant.get("/users", search=text)["items"]] for text in ("BE", "%", "_")}
    assert found == {"BE": ["Bea", "Cy"], "%": ["Cy"], "_": ["Cy"]}


def test_twins_are_found_by_their_whole_name(tenant):
    tenant.post("/users/bulk", {"items": [{"name": name} for name in ("Bea", "Beatrice", "Cy")]})
    assert [user["name"] for user in tenant.get("/users", name=["BEA", "cy", "Di"])["items"]] == ["Bea", "Cy"]


def test_the_audit_log_names_people_and_keys(tenant):
    user = tenant.staff(label="Night nurse").post("/users", {"name": "Ada"})
    (event,) = tenant.get("/audit", action="user.")["items"]
    assert (event["user_id"], event["user_name"], event["key_label"]) == (user["id"], "Ada", "Night nurse")


def test_attributes_keep_their_types(tenant):
    attributes = {"site": "007", "age": 41, "weight": 70.5}
    user = tenant.post("/users", {"name": "A", "attributes": attributes})
    assert repr(sorted(tenant.get(f"/users/{user['id']}")["attributes"].items())) == repr(sorted(attributes.items()))
    for value in (True, None, ["a"]):
        assert tenant.call("POST", "/users", {"name": "B", "attributes": {"x": value}}).status_code == 422


def test_the_alert_level_is_the_tenants_until_one_is_set(tenant, wearer):
    def level(change=None):
        user = tenant.patch(f"/users/{wearer.id}", change or {})
        return user["alert_pm25"], user["alert_pm25_is_default"]

    assert level() == (35, True)
    tenant.patch("/tenant", {"alert_pm25": 50})
    assert [level(), level({"alert_pm25": 20}), level({"alert_pm25": None})] == [(50, True), (20, False), (50, True)]


def test_a_wearer_sets_only_their_own_level(wearer):
    user = wearer.phone().patch(f"/users/{wearer.id}", {"alert_pm25": 1000})
    assert (user["alert_pm25"], user["own_alert_pm25"]) == (35, 1000)


@pytest.mark.parametrize("change", [{"name": "B"}, {"external_id": "B"}, {"attributes": {}}])
def test_a_wearer_cannot_change_how_the_tenant_knows_them(wearer, change):
    assert wearer.phone().call("PATCH", f"/users/{wearer.id}", change).status_code == 403


@pytest.mark.parametrize("setting", [{"limits": "us"}, {"alert_pm25": 500}])
def test_limits_and_levels_need_a_manager(tenant, wearer, setting):
    worker = tenant.staff("field_worker")
    assert worker.call("PATCH", f"/users/{wearer.id}", setting).json()["code"] == "wrong_role"
    assert worker.call("POST", "/users", {"name": "A"} | setting).json()["code"] == "wrong_role"
    assert worker.patch(f"/users/{wearer.id}", {"name": "Corrected"})["name"] == "Corrected"


def test_own_limits_are_added_and_removed_one_at_a_time(wearer):
    phone, path = wearer.phone(), f"/users/{wearer.id}/own-limits"
    for hours in [*range(1, 11), 1]:
        phone.post(path, {"hours": hours, "pm25": 20})
    assert phone.call("POST", path, {"hours": 11, "pm25": 20}).json()["code"] == "too_many_limits"
    for _ in range(2):
        phone.delete(path, hours=2, pm25=20)
    assert sorted(limit["hours"] for limit in phone.get(f"/users/{wearer.id}")["own_limits"]) == [1, *range(3, 11)]
