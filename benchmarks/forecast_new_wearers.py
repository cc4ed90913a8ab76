"""Score the minute model on series that it has never seen: errors, warnings, chances, the hour's mean, and tuning.

    python benchmarks/forecast_new_wearers.py DATA_DIR/homes_scoring

With --held-out only the homes that `rebuild-weights --hold-out` leaves out are read. Forecasts are made from
every minute, with no service running.
"""

import time
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch

from breathzone.forecasts.chances import chances_above
from breathzone.forecasts.predictions import Predictions
from breathzone.forecasts.scores import score_forecasts
from breathzone.forecasts.shape import HORIZONS_MINUTES
from breathzone.forecasts.warning_scores import WarningScore, open_to_warning, score_warnings
from breathzone.forecasts.windows import Series, Timeline, Windows
from breathzone.kit.times import DAY_MINUTES
from breathzone_bento.minute.corpus import is_held_out, read_series
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.minute.personal import tune
from breathzone_bento.weights import MINUTE_WEIGHTS_PATH

LEVELS = (15, 35, 55)
MIN_CASES = 100
TUNING_DAYS = 7

Run = tuple[Timeline, Windows, Predictions]


def run(forecaster: Forecaster, timeline: Timeline, part: bytes | None = None) -> Run:
    windows = timeline.windows(timeline.origins)
    return timeline, windows, forecaster.predict(windows.histories, [part] * len(windows))


def error_ratios(one: Run) -> list[float]:
    _, windows, predictions = one
    return [score.mae / score.persistence_mae for score in score_forecasts(windows, predictions.medians)]


def by_horizon(values: Sequence[float]) -> str:
    return ", ".join(f"{value:.3f} at {horizon}" for value, horizon in zip(values, HORIZONS_MINUTES, strict=True))


def report_errors(runs: list[Run]) -> None:
    ratios = [each for each in map(error_ratios, runs) if len(each) == len(HORIZONS_MINUTES)]
    print(f"Error over persistence's, {len(ratios)} series: {by_horizon(np.exp(np.log(ratios).mean(axis=0)))}")
    truths = np.concatenate([windows.hour_means for _, windows, _ in runs])
    known = np.isfinite(truths)
    low, expected, high = np.concatenate([predictions.hour_means for *_, predictions in runs])[known].T
    held = ((low <= truths[known]) & (truths[known] <= high)).mean()
    dose_ratio = expected.sum() / truths[known].sum()
    print(f"The hour's mean: range held {held:.3f}, forecast dose over true dose {dose_ratio:.3f}")


def report_warnings(runs: list[Run], level: float) -> None:
    scores, chances, peaks, is_open = [], [], [], []
    for timeline, windows, predictions in runs:
        is_open.append(np.isin(timeline.origins, open_to_warning(timeline, level)))
        scores.append(score_warnings(timeline, predictions.peaks[is_open[-1]], level))
        chances.append(chances_above(predictions.peaks, level))
        peaks.append(windows.peaks)
    total = WarningScore.total(scores)
    print(f"{total}, F1 {total.f1 or 0:.3f}")
    chance, peak = np.concatenate(chances), np.concatenate(peaks)
    fifths = np.minimum(chance * 5, 4).astype(int)
    for name, counted in {"all minutes": True, "minutes open to a warning": np.concatenate(is_open)}.items():
        cases = [counted & np.isfinite(peak) & (fifths == fifth) for fifth in range(5)]
        cells = [
            f"{chance[c].mean():.2f} -> {(peak[c] > level).mean():.2f} ({c.sum()})"
            for c in cases
            if c.sum() >= MIN_CASES
        ]
        print(f"  chance -> came true (cases), {name}: {', '.join(cells)}")


def report_tuning(forecaster: Forecaster, corpus: list[Series]) -> None:
    """Tune on up to a week of each series that has six days, and score the two days or more that follow."""
    gains, promoted, cpu_s = [], 0, 0.0
    for series in corpus:
        if len(series) < 6 * DAY_MINUTES:
            continue
        week = min(TUNING_DAYS * DAY_MINUTES, len(series) - 2 * DAY_MINUTES)
        started = time.process_time()
        tuning = tune(forecaster, series[:week], None, None)
        cpu_s += time.process_time() - started
        later = Timeline.since(series, int(series.minutes[week]))
        served, shared = (
            error_ratios(run(forecaster, later, part)) for part in (tuning.part if tuning.promoted else None, None)
        )
        gains.append(np.divide(served, shared))
        promoted += tuning.promoted
    if gains:
        print(
            f"Tuning {len(gains)} series took {cpu_s / len(gains):.2f} CPU-seconds each, and {promoted} were promoted."
        )
        print(f"  Error over the shared model's: {by_horizon(np.mean(gains, axis=0))}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--weights", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=MINUTE_WEIGHTS_PATH)
@click.option("--held-out", is_flag=True, help="Read only the held-out homes, and also try tuning on them.")
def main(folder: Path, weights: Path, held_out: bool) -> None:
    torch.set_num_threads(1)
    forecaster = Forecaster.from_bytes(weights.read_bytes())
    corpus = [read_series(path) for path in sorted(folder.glob("*.csv.gz")) if not held_out or is_held_out(path.name)]
    runs = [run(forecaster, Timeline.of(series)) for series in corpus]
    print(f"Model {forecaster.version}")
    report_errors(runs)
    for level in LEVELS:
        report_warnings(runs, level)
    if held_out:
        report_tuning(forecaster, corpus)


if __name__ == "__main__":
    main()
