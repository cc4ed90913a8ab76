import json
from uuid import uuid4

import pytest
from click.testing import CliRunner

from breathzone_cli.main import main
from tests.bento.research.made import waves
from tests.support.client import T0


@pytest.fixture
def run(stack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = CliRunner(catch_exceptions=False)
    return lambda command, key: runner.invoke(main, f"{command} --url {stack.url} --json", env={"BREATHZONE_KEY": key})


def test_a_stored_user_scores_as_the_same_readings_do_in_a_file(run, wearer, tmp_path):
    # More minutes than one page holds.
    readings = [{"time": T0 + 60 * at, "pm25": round(value, 2)} for at, value in enumerate(waves(10_200, 700).tolist())]
    wearer.send(readings)
    (tmp_path / "same.csv").write_text(
        "\n".join(["time,pm25", *(f"{each['time']},{each['pm25']}" for each in readings)])
    )
    for model in ("served", "falnet"):
        result = run(f"evaluate same.csv --user {wearer.id} --model {model}", wearer.phone().key)
        assert result.exit_code == 0, result.output
        in_file, stored = json.loads(result.stdout)["test"][:2]
        assert (stored["series"], stored["count"]) == (wearer.id, in_file["count"])
        assert stored["model"] == pytest.approx(in_file["model"], rel=0.01)


def test_a_refusal_or_an_empty_record_is_explained(run, wearer, outsider):
    for user_id, key, cause in [
        (wearer.id, "", "BREATHZONE_KEY"),
        (wearer.id, outsider.key, "404"),
        (uuid4(), "not-a-key", "401"),
        (wearer.id, wearer.tenant.key, "no readings"),
    ]:
        result = run(f"evaluate --user {user_id}", key)
        assert result.exit_code == 1
        assert cause in result.stderr
