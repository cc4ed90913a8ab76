from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

from breathzone.kit.times import time_of
from breathzone_bento.minute.corpus import TRAINING_SOURCES, training_series
from breathzone_bento.minute.errors import NotEnoughData
from breathzone_bento.minute.shared import ONWARD, SHIPPED, TrainingMix, retrain, train
from breathzone_bento.weights import shipped_weights
from breathzone_cli.weights import command
from tests.bento.minute.made import START_MINUTE, noisy_room, series_of, shipped, workshop


def brief(mix, **changes):
    return TrainingMix(8, 8, replace(mix.plan, epochs=2, batch_size=256, **changes))


def write(path, first_minute, count):
    path.parent.mkdir(exist_ok=True)
    times = [time_of(START_MINUTE + first_minute + minute).isoformat() for minute in range(count)]
    pl.DataFrame({"time": times, "pm25": noisy_room(count)}).write_csv(path, compression="gzip")


def test_training_is_repeatable():
    first, second = (train([series_of(noisy_room(900))], lambda share: None, brief(SHIPPED)) for _ in range(2))
    assert first.version == second.version
    assert first.trained_through == time_of(START_MINUTE + 899)


def test_retraining_promotes_a_real_gain_and_leaves_the_old_model_alone():
    progress = []
    wearers = [series_of(workshop(1500, seed)) for seed in range(3)]
    mix = replace(brief(ONWARD), rooms=256, stretches=16)
    result = retrain(shipped(), [series_of([]), *wearers], progress.append, mix)

    assert result.promoted
    assert result.scores["series"] == 3
    assert result.scores["candidate_mae"] < result.scores["in_service_mae"]
    assert result.forecaster.version != shipped().version
    assert shipped().to_bytes() == shipped_weights()
    assert progress == [0.5, 1]


def test_retraining_is_judged_on_the_latest_minutes():
    habit_that_ended = np.concatenate([workshop(2400), np.zeros(600)])
    result = retrain(shipped(), [series_of(habit_that_ended)], lambda share: None, brief(ONWARD, learning_rate=3e-5))
    assert result.scores["persistence_mae"] == 0
    assert not result.promoted


def test_a_gain_that_costs_other_wearers_is_not_promoted():
    few_rooms = TrainingMix(2, 8, replace(ONWARD.plan, epochs=4, batch_size=256, learning_rate=3e-4))
    result = retrain(shipped(), [series_of(workshop(3000))], lambda share: None, few_rooms)
    assert result.scores["candidate_mae"] < result.scores["in_service_mae"]
    assert result.scores["simulated_loss_change"] > 0.01
    assert not result.promoted


def test_retraining_needs_data():
    with pytest.raises(NotEnoughData, match="at least one wearer"):
        retrain(shipped(), [series_of(noisy_room(100))], lambda share: None)


def test_scored_minutes_and_unlicensed_sources_never_train(tmp_path):
    for source, folder in TRAINING_SOURCES.items():
        write(tmp_path / folder / f"{source}__a.csv.gz", 0, 100)
    write(tmp_path / "minute/iiith__beside_a.csv.gz", 0, 200)
    write(tmp_path / "minute/uhoo__home.csv.gz", 0, 100)
    for name in ("homes_scoring/a__home001", "homes_training/a__home002"):
        write(tmp_path / f"{name}.csv.gz", 0, 100)

    minutes = {name: (series.minutes - START_MINUTE).tolist() for name, series in training_series(tmp_path).items()}
    assert minutes.pop("iiith__beside_a") == [*range(85), *range(100, 170)]
    assert minutes.pop("a__home002") == list(range(100))
    assert minutes == {f"{source}__a": list(range(85)) for source in TRAINING_SOURCES}


def test_rebuilding_names_a_missing_source(tmp_path):
    result = CliRunner().invoke(command, [str(tmp_path), "--output", str(tmp_path / "weights")])
    assert result.exit_code == 1
    assert "has no dusttrak__*.csv.gz" in result.output
