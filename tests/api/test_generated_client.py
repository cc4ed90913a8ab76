"""A client that a public generator makes from openapi.yaml does the main job."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path

from tests.support.client import eventually

DOCUMENT = Path(__file__).parents[2] / "openapi.yaml"


def test_it_registers_uploads_and_reads_exposure_and_forecast(stack, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("post_hooks: []")  # No formatting of the result.
    options = ["--path", DOCUMENT, "--config", "config.yaml", "--output-path", "generated", "--meta", "none"]
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning", *options]
    generation = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert generation.returncode == 0, generation.stderr
    monkeypatch.syspath_prepend(tmp_path)
    models = import_module("generated.models")

    def call(operation, key, *ids, **more):
        with import_module("generated").AuthenticatedClient(stack.url, key, httpx_args={"trust_env": False}) as client:
            return import_module(f"generated.api.{operation}").sync(*ids, client=client, **more)

    tenant = call("admin.create_tenant", stack.admin.key, body=models.TenantCreate(name="Study"))
    user = call("users.create_user", tenant.key, body=models.UserCreate(name="P-017"))
    device = call("devices.register_device", tenant.key, body=models.DeviceCreate(name="Badge", user_id=user.id))
    phone = call("keys.issue_user_key", tenant.key, user.id, body=models.KeyLabel(label="Phone"))
    at = datetime.now(UTC).replace(second=0, microsecond=0)
    readings = [models.Reading(time=at - timedelta(minutes=age), pm25=10 + age % 2) for age in range(1, 49)]
    assert call("readings.upload_readings", device.key, body=models.Upload(readings=readings)).accepted == 48

    def exposed():
        window = call("exposure.get_exposure", phone.key, user.id, at=at).windows[0]
        assert (window.hours, window.mean, window.coverage, window.status) == (8, 10.5, 0.1, "insufficient_data")

    eventually(exposed)
    forecast = call("forecasts.get_forecast", phone.key, user.id, at=at)
    assert forecast.based_on == at - timedelta(minutes=1)
    assert [horizon.horizon_minutes for horizon in forecast.forecasts] == [5, 15, 30, 60]
    assert call("summaries.get_summary", phone.key, user.id, at=at).forecast.forecasts[0].time > at
    assert len(call("exports.export_user", phone.key, user.id).splitlines()) == 1 + 48

    refusal = call("exposure.get_exposure", device.key, user.id)
    assert (type(refusal), refusal.code) == (models.Problem, "wrong_key_kind")
