"""What tuning and retraining take, and what they raise when it is too little. Neither needs torch."""

from breathzone.forecasts.windows import Series

__all__ = ["NotEnoughData", "Series"]


class NotEnoughData(ValueError):
    """There are too few minutes both to train a model and to test it."""
