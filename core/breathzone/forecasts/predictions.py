"""What goes into the minute model and what comes out, for a batch of forecasts. Levels are in µg/m³."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from breathzone.forecasts.shape import HORIZONS_MINUTES, PEAK_QUANTILES, QUANTILES
from breathzone.kit.arrays import Floats, Ints, Mask

MEDIAN_COLUMNS = slice(0, len(HORIZONS_MINUTES) * len(QUANTILES))
HOUR_MEAN_COLUMNS = slice(MEDIAN_COLUMNS.stop, MEDIAN_COLUMNS.stop + len(QUANTILES))
PEAK_COLUMNS = slice(HOUR_MEAN_COLUMNS.stop, HOUR_MEAN_COLUMNS.stop + len(PEAK_QUANTILES))
COLUMNS = PEAK_COLUMNS.stop


@dataclass(frozen=True)
class Histories:
    """Minutes are oldest first, with NaN for gaps."""

    medians: Floats  # [n, HISTORY_MINUTES]
    means: Floats  # [n, MEANS_MINUTES]
    last_minutes: Ints  # [n], the Unix minute of each history's last value

    @classmethod
    def joined(cls, parts: Sequence["Histories"]) -> "Histories":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.last_minutes)

    def __getitem__(self, rows: slice | Ints | Mask) -> "Histories":
        return Histories(*(array[rows] for array in vars(self).values()))


@dataclass(frozen=True)
class Predictions:
    values: Floats  # [n, COLUMNS]
    personal: Mask  # [n]: whether a personal part ran

    def __getitem__(self, rows: slice | Ints | Mask) -> "Predictions":
        return Predictions(self.values[rows], self.personal[rows])

    @property
    def medians(self) -> Floats:
        """[n, horizons, quantiles] of the minute median."""
        return self.values[:, MEDIAN_COLUMNS].reshape(-1, len(HORIZONS_MINUTES), len(QUANTILES))

    @property
    def hour_means(self) -> Floats:
        """[n, 3]: the low end of the range of the next hour's mean, its expected value, and the high end."""
        return self.values[:, HOUR_MEAN_COLUMNS]

    @property
    def peaks(self) -> Floats:
        """[n, PEAK_QUANTILES]."""
        return self.values[:, PEAK_COLUMNS]
