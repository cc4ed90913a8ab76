"""Figures for the research commands. They are built without pyplot, so they need no display."""

from collections.abc import Sequence

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from breathzone.kit.arrays import Doubles, Floats
from breathzone_bento.fitting import Curves
from breathzone_bento.research.results import HorizonForecasts
from breathzone_bento.research.search import Trial
from breathzone_bento.research.study import Study

_MODEL, _OTHER, _TRUTH = "#0072b2", "#d55e00", "#222222"
_PM25 = "PM2.5 (µg/m³)"
_CLOSE_UP_STEPS = 180


def forecast_figure(part: HorizonForecasts, step_minutes: int) -> Figure:
    """Show the whole test, and below it the stretch where the air changed most."""
    figure, (whole, close) = _figure(f"{part.series}: {part.horizon_minutes} minutes ahead", 2, 1)
    width = min(_CLOSE_UP_STEPS, len(part.truths))
    start = int(np.convolve(np.abs(part.truths - part.persistence), np.ones(width), "valid").argmax())
    busiest = slice(start, start + width)
    _draw_forecasts(whole, part, slice(None), step_minutes, line_width=0.6)
    _draw_forecasts(close, part, busiest, step_minutes, line_width=1.3)
    whole.set_title("All forecasts", loc="left")
    close.set_title("Where the air changed most", loc="left")
    figure.legend(*close.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    return figure


def _draw_forecasts(axes: Axes, part: HorizonForecasts, rows: slice, step_minutes: int, line_width: float) -> None:
    minutes = part.minutes[rows]
    breaks = np.flatnonzero(np.diff(minutes) > step_minutes) + 1
    times = np.insert(minutes, breaks, minutes[breaks]).astype("datetime64[m]")
    columns = np.column_stack([part.ranges[rows], part.truths[rows], part.persistence[rows]])
    low, middle, high, truths, persistence = np.insert(columns, breaks, np.nan, axis=0).T
    axes.fill_between(times, low, high, color=_MODEL, alpha=0.2, linewidth=0, label="80 % range")
    axes.plot(times, persistence, ":", color=_OTHER, linewidth=0.7 * line_width, label="Persistence")
    axes.plot(times, truths, color=_TRUTH, linewidth=line_width, label="Measured")
    axes.plot(times, middle, color=_MODEL, linewidth=line_width, label="Forecast")
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    axes.set(xlabel="Time (UTC)", ylabel=_PM25)


def learning_figure(curves: Curves, loss_name: str) -> Figure:
    figure, (axes,) = _figure("Learning curves", 1, 1)
    epochs = range(1, len(curves.training) + 1)
    axes.plot(epochs, curves.training, ".-", color=_MODEL, label="Training")
    axes.plot(epochs, curves.validation, ".-", color=_OTHER, label="Validation")
    axes.axvline(curves.best_epoch, color=_TRUTH, linestyle=":", label="Weights kept")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Epoch", ylabel=loss_name)
    axes.legend()
    return figure


def attention_figure(weights: Floats, step_name: str) -> Figure:
    figure, (axes,) = _figure("Attention weights", 1, 1)
    ages = np.arange(1 - weights.shape[1], 1)
    low, high = np.quantile(weights, [0.1, 0.9], axis=0)
    axes.bar(ages, weights.mean(axis=0), color=_MODEL, label="Mean")
    axes.vlines(ages, low, high, color=_TRUTH, label="Middle 80 % of forecasts")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=f"{step_name.capitalize()}s from the newest value", ylabel="Weight")
    axes.legend()
    return figure


def search_figure(trials: Sequence[Trial]) -> Figure:
    figure, (axes,) = _figure("Search: trials that were not pruned", 1, 1)
    finished = {number: trial for number, trial in enumerate(trials, 1) if not trial.pruned}
    for stage, colour in (("coarse", _MODEL), ("fine", _OTHER)):
        errors = {number: trial.mae for number, trial in finished.items() if trial.stage == stage}
        axes.scatter(list(errors), list(errors.values()), color=colour, label=stage.capitalize())
    axes.axhline(finished[min(finished)].persistence_mae, color=_TRUTH, linestyle=":", label="Persistence")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Trial", ylabel="Validation MAE (µg/m³)")
    axes.legend()
    return figure


def study_figure(name: str, values: Doubles, study: Study, step_name: str) -> Figure:
    figure, (box, *by_lag) = _figure(name, 2, 2)
    box.boxplot(values[np.isfinite(values)], orientation="horizontal", widths=0.5, flierprops={"markersize": 2})
    box.set(xlabel=_PM25, yticks=[], title="Distribution")
    panels = {
        "Autocorrelation": study.acf,
        "Partial autocorrelation": study.pacf,
        "Mutual information (nats)": study.mutual_information,
    }
    for axes, (title, heights) in zip(by_lag, panels.items(), strict=True):
        axes.bar(range(1, len(heights) + 1), heights, color=_MODEL)
        axes.set(xlabel=f"Lag ({step_name}s)", title=title)
    chance = 1.96 / study.summary.count**0.5
    for axes in by_lag[:2]:
        axes.axhspan(-chance, chance, color=_OTHER, alpha=0.3, linewidth=0, label="95 % of white noise")
    by_lag[1].legend()
    return figure


def _figure(title: str, rows: int, columns: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, 1.5 + 3 * rows), layout="constrained")
    figure.suptitle(title, parse_math=False)
    figure.subplots(rows, columns)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, figure.axes
