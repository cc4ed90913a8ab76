"""Chronological splits, as shares of a series from its start."""

from itertools import pairwise
from typing import NamedTuple

FOLD_VALIDATION_SHARE = 0.3


class Span(NamedTuple):
    start: float
    end: float

    def rows(self, count: int) -> tuple[int, int]:
        """Return the first row of `count` in the span, and the row after its last."""
        # Rounding first keeps 0.85 × 100 from falling to 84.
        return int(round(self.start * count, 6)), int(round(self.end * count, 6))


def walk_forward(end: float, folds: int) -> list[Span]:
    """Return validation spans that follow one another up to `end`. A fold trains on all before its span: 70 to 30."""
    edges = [end * (1 - FOLD_VALIDATION_SHARE) ** age for age in range(folds, -1, -1)]
    return [Span(*pair) for pair in pairwise(edges)]
