"""What the minute model takes and gives, shared by the model service and its callers."""

HISTORY_MINUTES = 120
HORIZONS_MINUTES = (5, 15, 30, 60)
QUANTILES = (0.1, 0.5, 0.9)
MIN_CONSECUTIVE_MINUTES = 10
