"""The public minute series that train and score the shipped weights."""

import re
from pathlib import Path

import numpy as np
import polars as pl

from breathzone.forecasts.windows import Series

TRAINING_SHARE = 0.85
# Only sources whose licence allows it. The others are for scoring, which makes them a test on unseen sensors.
TRAINING_SOURCES = {
    "dusttrak": "minute",
    "epaoutdoor": "minute",
    "iiith": "minute",
    "openhap": "minute",
    "quito": "minute_smoothed",
}
HOMES_FOLDER = "homes_training"
_HELD_OUT_EVERY = 4


def read_series(path: Path) -> Series:
    """Read a file with the columns `time` (ISO 8601) and `pm25`, and one row for each minute."""
    table = pl.read_csv(path, columns=["time", "pm25"], schema_overrides={"pm25": pl.Float32}).drop_nulls()
    minutes = table["time"].str.to_datetime(time_zone="UTC").dt.epoch("s").to_numpy() // 60
    return Series(minutes, table["pm25"].to_numpy(), table["pm25"].to_numpy(), np.zeros_like(minutes))


def scoring_start(series: Series) -> int:
    """Return the first row of the part that is kept for scoring."""
    return int(TRAINING_SHARE * len(series))


def training_series(folder: Path) -> dict[str, Series]:
    """Read the first 85 % of each series that may train shipped weights, and the homes for training.

    Sensors of one source may have stood side by side, so a minute that is scored in one is left out of all.
    """
    training = {}
    for source, subfolder in TRAINING_SOURCES.items():
        paths = sorted((folder / subfolder).glob(f"{source}__*.csv.gz"))
        if not paths:
            raise FileNotFoundError(f"{folder / subfolder} has no {source}__*.csv.gz.")
        siblings = {path.name.removesuffix(".csv.gz"): read_series(path) for path in paths}
        scored = np.concatenate([series.minutes[scoring_start(series) :] for series in siblings.values()])
        for name, series in siblings.items():
            free = ~np.isin(series.minutes, scored)
            if free.any():
                training[name] = series[free]
    homes = sorted((folder / HOMES_FOLDER).glob("*.csv.gz"))
    if not homes:
        raise FileNotFoundError(f"{folder / HOMES_FOLDER} has no *.csv.gz.")
    return training | {path.name.removesuffix(".csv.gz"): read_series(path) for path in homes}


def is_held_out(name: str) -> bool:
    """Some homes are left out of training while a design is chosen. All sensors of a home share its number."""
    number = re.search(r"__home(\d+)", name)
    return number is not None and int(number[1]) % _HELD_OUT_EVERY == 0
