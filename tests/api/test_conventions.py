from pathlib import Path

import pytest

from breathzone_api.document import as_yaml


def test_openapi_yaml_matches_the_app():
    assert (Path(__file__).parents[2] / "openapi.yaml").read_text() == as_yaml(), "Run `make openapi`."


def test_lists_page_in_the_order_of_creation(tenant):
    names = [tenant.post("/users", {"name": f"P-{number}"})["name"] for number in range(5)]
    first = tenant.get("/users", limit=3)
    second = tenant.get("/users", limit=3, cursor=first["next"])
    assert [user["name"] for user in first["items"] + second["items"]] == names
    assert second["next"] is None


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({"name": "A", "timzone": "UTC"}, 422, "timzone"),
        ({"name": "A", "timezone": "Mars/Olympus"}, 422, "IANA"),
        ({"name": "A\x00"}, 422, "name"),
        (b'{"name": "\\ud800"}', 422, "name"),
        (b'{"name": "A", "alert_pm25": NaN}', 422, "alert_pm25"),
        (b'{"name": ', 400, "JSON"),
        (b"[" * 100_000, 400, "body"),
        (b" " * (2**20 + 1), 413, "1 MiB"),
    ],
    ids=range(8),
)
def test_a_bad_body_gets_a_problem_document_that_names_the_cause(tenant, body, status, named):
    response = tenant.call("POST", "/users", body)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert named in response.json()["detail"]
    assert response.headers["x-request-id"]


def test_json_sent_as_curl_labels_it_is_understood(tenant):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert tenant.call("POST", "/users", b'{"name": "Ada"}', form).json()["name"] == "Ada"


def test_an_edit_changes_only_what_it_names(tenant):
    user = tenant.post("/users", {"name": "A", "timezone": "asia/kolkata"})
    assert tenant.patch(f"/users/{user['id']}", {"name": "B"}) == user | {"name": "B", "timezone": "Asia/Kolkata"}
    assert tenant.call("PATCH", f"/users/{user['id']}", {"name": None}).status_code == 422
