"""A model's track record on a wearer's series."""

from breathzone.forecasts.scores import HorizonScore, score_forecasts
from breathzone.forecasts.windows import Series, windows_since
from breathzone_bento.minute.forecaster import Forecaster

__all__ = ["HorizonScore", "score"]


def score(forecaster: Forecaster, series: Series, personal: bytes | None, since_minute: int) -> list[HorizonScore]:
    """Score the forecasts that start at or after this Unix minute. A horizon with no known outcome is left out."""
    windows = windows_since(series, since_minute)
    forecasts = forecaster.predict(windows.histories, windows.last_minutes, [personal] * len(windows))
    return score_forecasts(windows, forecasts)
