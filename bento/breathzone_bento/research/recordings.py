"""A researcher's series, from a file or from the service, in the forms that the two models take."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from breathzone.forecasts.hourly_shape import POLLUTANTS
from breathzone.forecasts.windows import Series
from breathzone.intake.imports.parsed import ParsedFile
from breathzone.kit.arrays import Floats
from breathzone.kit.times import HOUR_MINUTES
from breathzone.record.minutes.filling import hold_minutes

MIN_HOUR_COVERAGE = 0.5


@dataclass(frozen=True)
class Recording:
    """`means` is [minutes, pollutants], with a row for each minute of `series` and NaN for what was not measured."""

    name: str
    series: Series
    means: Floats

    @classmethod
    def from_file(cls, name: str, parsed: ParsedFile) -> Self:
        absent = np.full(len(parsed.pm25), np.nan, np.float32)
        columns = {"pm25": parsed.pm25} | {each: parsed.extras.get(each, absent) for each in POLLUTANTS[1:]}
        readings = pl.DataFrame(
            {"minute": parsed.time_ms // 60_000, "interval_s": parsed.intervals_s, **columns}, nan_to_null=True
        )
        minutes = readings.group_by("minute", maintain_order=True).agg(
            pl.col(POLLUTANTS).mean(), pl.col("interval_s").last(), median=pl.col("pm25").median()
        )
        holds = hold_minutes(minutes["interval_s"].fill_null(0).to_numpy().astype(np.int64))
        series = Series(minutes["minute"].to_numpy(), minutes["median"].to_numpy(), minutes["pm25"].to_numpy(), holds)
        return cls(name, series, minutes.select(POLLUTANTS).to_numpy())

    @property
    def first_hour(self) -> int:
        return int(self.series.minutes[0]) // HOUR_MINUTES

    def hours(self) -> Floats:
        """Return the means [hours, pollutants] from `first_hour` on, with NaN for an hour under half covered."""
        minutes = self.series.minutes
        stands_for = np.minimum(np.diff(minutes, append=minutes[-1] + HOUR_MINUTES), self.series.holds.clip(1))
        hours = minutes // HOUR_MINUTES - self.first_hour
        columns = []
        for means in self.means.T:
            covered = np.bincount(hours, stands_for * np.isfinite(means))
            totals = np.bincount(hours, stands_for * np.nan_to_num(means))
            columns.append(totals / np.where(covered >= MIN_HOUR_COVERAGE * HOUR_MINUTES, covered, np.nan))
        return np.stack(columns, axis=1, dtype=np.float32)
