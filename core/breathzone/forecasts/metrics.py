"""Prometheus counters that the core feeds."""

from prometheus_client import Counter

FORECAST_FALLBACKS = Counter(
    "breathzone_forecast_fallbacks", "Forecasts answered with the last value because the model service did not answer."
)
