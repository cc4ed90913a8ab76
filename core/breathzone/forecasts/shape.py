"""What the minute model takes and gives, shared by the model service and its callers."""

HISTORY_MINUTES = 120
HORIZONS_MINUTES = (5, 15, 30, 60)
QUANTILES = (0.1, 0.5, 0.9)
MIN_CONSECUTIVE_MINUTES = 10

# The last hour's minute means are given too, for the forecasts that are about means.
MEANS_MINUTES = 60
HOUR_AHEAD_MINUTES = 60
# High air is this many minute means in a row above a level. The peak is the highest level for which such a run begins
# within `HIGH_WITHIN_MINUTES`, so its quantiles give the chance of high air at any level.
HIGH_RUN_MINUTES = 3
HIGH_WITHIN_MINUTES = 30
PEAK_QUANTILES = (0.01, 0.05, 0.15, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.88, 0.94, 0.975, 0.99, 0.997)

# A personal part is tuned on at most this many of the latest minutes: four weeks.
MAX_TUNING_MINUTES = 28 * 24 * 60
