import json
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from breathzone_cli.main import main
from tests.bento.research.made import csv_of, waves
from tests.forecasts.rooms import kitchen


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("home.csv").write_text(csv_of(waves(400)))
    Path("station.csv").write_text(csv_of(waves(150, 24), 60))
    Path("flat.csv").write_text(csv_of(np.zeros(200)))
    Path("short.csv").write_text(csv_of(waves(8)))
    Path("local.csv").write_text(csv_of(waves(200)).replace("+00:00", ""))


def run(command):
    return CliRunner().invoke(main, command, catch_exceptions=False)


def report(command):
    result = run(f"{command} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_analyze_prints_tables_and_keeps_a_report_and_a_plot_in_a_new_folder():
    Path("local.csv").rename("[b]$x_$.csv")
    result = run(["analyze", "[b]$x_$.csv", "--timezone", "Europe/Athens", "--lags", "3"])
    assert all(text in result.stdout for text in ("[b]$x_$.csv", "ADF statistic", "PACF"))
    (folder,) = Path("runs").iterdir()
    assert json.loads((folder / "report.json").read_text())["studies"][0]["summary"]["count"] == 200
    assert (folder / "study-1.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("file", "options", "folds"), [("home.csv", "--model C3 --walk-forward", 5), ("station.csv", "--model falnet", 0)]
)
def test_evaluate_repeats_the_test_score_of_a_trained_model(file, options, folds):
    trained = report(f"train {file} {options} --epochs 1 --out a")
    assert len(trained["validation"]) == folds + 1
    assert {path.stem for path in Path("a").glob("*.png")} == {"learning", "attention", "forecast-1"}
    assert report(f"evaluate {file} --model a/model.safetensors")["test"] == trained["test"]


def test_tune_prunes_poor_trials_and_never_ranks_them():
    tuned = report("tune station.csv --model falnet --coarse-trials 9 --fine-trials 0 --runs 1 --folds 2 --epochs 1")
    pruned = [trial["pruned"] for trial in tuned["trials"]]
    assert any(pruned)
    assert not any(pruned[:5] + [trial["pruned"] for trial in tuned["best"]])


def test_tune_finds_a_recipe_that_train_takes():
    tuned = report("tune home.csv --coarse-trials 2 --fine-trials 1 --runs 1 --folds 1 --epochs 1 --out a")
    assert [trial["stage"] for trial in tuned["trials"]] == ["coarse", "coarse", "fine"]
    assert tuned["best"][0]["mae"] == min(trial["mae"] for trial in tuned["trials"])
    trained = report("train home.csv --model a/recipe.json")
    assert trained["validation"][0]["model"]["mae"] == tuned["best"][0]["mae"]


def test_the_served_model_is_scored_at_each_horizon_beside_persistence():
    result = run("evaluate flat.csv short.csv --last 1 --out a")
    found = json.loads(Path("a/report.json").read_text())
    assert [score["horizon_minutes"] for score in found["test"]] == [5, 15, 30, 60]
    assert (found["test"][0]["count"], found["test"][0]["ratio"], found["unscored"]) == (186, None, ["short.csv"])
    assert result.stdout.count("persistence") == 4
    assert "earlier run" in run("evaluate home.csv --out a").stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train", "files, or --user"),
        ("train short.csv", "15 minutes of readings in a row"),
        ("train home.csv --model falnet", "ten hours"),
        ("train home.csv --model c4", "c1, c2, c3, falnet"),
        ("train home.csv --model home.csv", "not a recipe"),
        ("train home.csv --no-attention", "--model falnet"),
        ("train home.csv --out home.csv/a", "Not a directory"),
        ("analyze local.csv", "--timezone"),
        ("analyze home.csv --date-order sideways", "--date-order"),
        ("analyze flat.csv", "stay at 0"),
        ("analyze short.csv", "there are 8"),
        ("evaluate short.csv", "nothing to score"),
        ("evaluate home.csv --model home.csv", "not the weights"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(command, cause):
    result = run(command)
    assert result.exit_code
    assert cause in result.stderr
    assert not list(Path().glob("runs/*"))


def test_a_missing_extra_gets_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    (line,) = run("analyze home.csv").stderr.splitlines()
    assert "breathzone[research]" in line


def test_the_served_models_warnings_are_scored_at_any_level():
    smoke = [each["pm25"] for each in kitchen(0, 480)]
    Path("kitchen.csv").write_text(csv_of(np.array(smoke)))
    at_35, _, together = report("evaluate kitchen.csv flat.csv --last 1")["warnings"]
    assert at_35 == {"series": "kitchen.csv", "level": 35, "came_true": 2, "false_alarms": 0, "missed": 0, "f1": 1}
    assert together == at_35 | {"series": "all together"}
    assert "Warnings of air above 500 µg/m³" in run("evaluate kitchen.csv --level 500").stdout
