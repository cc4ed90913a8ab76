"""What tuning and retraining raise when there is too little data. It needs no torch."""


class NotEnoughData(ValueError):
    """There are too few minutes both to train a model and to test it."""
