import pytest

from tests.forecasts.rooms import noisy_room, room_with_a_habit
from tests.support.client import T0, Wearer, iso, this_minute, unix

MINUTES = 5 * 1440
END = iso(T0 + 60 * MINUTES)
QUEUE_DUE_TUNING = """
INSERT INTO jobs (id, tenant_id, kind, queue, parameters, status, progress, attempts, created_at, due_at)
VALUES (gen_random_uuid(), $1, 'tune_tenant', 'training', '{"only_due": true}', 'queued', 0, 0, now(), now())
RETURNING id
"""


@pytest.fixture(scope="module")
def tuned(stack):
    wearer = Wearer(stack.admin.new_tenant())
    wearer.send(room_with_a_habit(T0, MINUTES))
    wearer.shared_answer = wearer.get("forecast", at=END)
    wearer.job = wearer.tenant.post("/admin/retrain", {"user_id": wearer.id})
    wearer.result = wearer.tenant.finish(wearer.job)
    return wearer


def test_a_model_that_wins_on_later_data_goes_into_service(tuned):
    answer = tuned.get("forecast", at=END)
    assert tuned.result["promoted"]
    assert (answer["model"]["personal"], answer["model"]["version"]) == (True, tuned.result["model_id"])
    assert answer["forecasts"] != tuned.shared_answer["forecasts"]


def test_a_job_that_runs_twice_promotes_once(stack, tuned):
    again = "UPDATE jobs SET status = 'queued', due_at = now(), parameters = json_build_object('user_id', user_id)"
    stack.sql(f"{again} WHERE id = $1", tuned.job["id"])
    assert tuned.tenant.finish(tuned.job) == tuned.result
    assert len(stack.sql("SELECT FROM personal_models WHERE job_id = $1", tuned.job["id"])) == 1


def test_a_model_that_is_no_better_is_kept_out_of_service(tuned):
    assert tuned.tenant.finish(tuned.tenant.post("/admin/retrain", {"user_id": tuned.id}))["promoted"] is False
    assert [model["in_service"] for model in tuned.get("models")["items"]] == [False, True]


def test_the_track_record_uses_only_data_that_the_model_did_not_train_on(tuned):
    record = tuned.get("forecast/accuracy")
    assert unix(record["start"]) > unix(record["model"]["trained_through"]) > T0 + 30 * MINUTES
    five = record["horizons"][0]
    assert (five["horizon_minutes"], five["count"] > 1000) == (5, True)
    assert five["mae"] < five["persistence_mae"]
    assert 0.6 < five["range_held"] < 0.95


def test_a_model_can_be_rolled_back_and_forward(tuned):
    path = f"/users/{tuned.id}/model"
    tuned.tenant.put(path, {"id": None})
    assert tuned.get("forecast", at=END) == tuned.shared_answer
    for _ in range(2):
        tuned.tenant.put(path, {"id": tuned.result["model_id"]})
        assert tuned.get("forecast", at=END)["model"]["personal"]


def test_a_damaged_part_does_not_run_and_the_answers_say_so(stack, tuned):
    replace_part = "UPDATE personal_models SET part = $2 WHERE id = $1"
    ((part,),) = (
        row.values() for row in stack.sql("SELECT part FROM personal_models WHERE id = $1", tuned.result["model_id"])
    )
    stack.sql(replace_part, tuned.result["model_id"], part[:-1])
    try:
        assert tuned.get("forecast", at=END) == tuned.shared_answer
        assert tuned.get("forecast/accuracy", days=1)["model"] == tuned.shared_answer["model"]
    finally:
        stack.sql(replace_part, tuned.result["model_id"], part)


def test_a_new_shared_model_never_runs_with_an_old_personal_part_and_its_wearer_is_tuned_again(stack, admin, tuned):
    current = tuned.shared_answer["model"]["version"]
    copy = "SELECT 'next', now(), false, false, trained_through, scores, weights FROM shared_models WHERE version = $1"
    stack.sql(f"INSERT INTO shared_models {copy}", current)
    try:
        admin.put("/admin/model", {"version": "next"})
        answer = tuned.get("forecast", at=END)
        assert (answer["model"]["version"], answer["forecasts"]) == ("next", tuned.shared_answer["forecasts"])
        outdated = tuned.tenant.call("PUT", f"/users/{tuned.id}/model", {"id": tuned.result["model_id"]})
        assert outdated.json()["code"] == "model_outdated"
        (job,) = stack.sql("SELECT id FROM jobs WHERE tenant_id = $1 AND kind = 'tune_tenant'", tuned.tenant.id)
        assert tuned.tenant.finish(job)["promoted"]
        assert tuned.get("forecast", at=END)["model"]["version"] not in ("next", tuned.result["model_id"])
    finally:
        admin.put("/admin/model", {"version": current})
        stack.sql("DELETE FROM shared_models WHERE version = 'next'")
    assert tuned.get("forecast", at=END)["model"]["personal"]


def test_too_little_data_fails_the_job_with_its_cause(tenant, wearer):
    wearer.send(noisy_room(T0, 30))
    job = tenant.wait_for(tenant.post("/admin/retrain", {"user_id": wearer.id}))
    assert (job["status"], "hours of readings" in job["error"]) == ("failed", True)


def test_tuning_a_tenant_goes_through_every_user(tenant):
    for number in range(30):
        if number in (0, 15):
            Wearer(tenant).send(noisy_room(T0, 1440))
        else:
            tenant.post("/users", {"name": "Idle"})
    users = tenant.finish(tenant.post("/admin/retrain", {}))["users"]
    assert (users["promoted"] + users["kept"], users["skipped"]) == (2, 28)


def test_the_schedule_tunes_only_wearers_with_fresh_data(stack, tenant):
    fresh, old = Wearer(tenant), Wearer(tenant)
    fresh.send(noisy_room(this_minute() - 86_400, 1440))
    old.send(noisy_room(T0, 1440))
    for _ in range(2):
        (job,) = stack.sql(QUEUE_DUE_TUNING, tenant.id)
        tenant.finish(job)
        assert (len(fresh.get("models")["items"]), len(old.get("models")["items"])) == (1, 0)


def test_the_shared_model_is_not_trained_on_tenants_that_did_not_opt_in(stack, admin, tuned):
    stack.sql("UPDATE tenants SET trains_shared_model = false WHERE id <> $1", tuned.tenant.id)
    job = admin.wait_for(admin.post("/admin/retrain", {}))
    assert (job["status"], "opted in" in job["error"]) == ("failed", True)
    assert tuned.tenant.call("GET", f"/jobs/{job['id']}").status_code == 404
