"""Matrices that take means and slopes of every history in one product. Each is [length, results].

They are stored column by column, which makes a product with so few results three times as fast.
"""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor


def ages(length: int) -> Tensor:
    """Return how many minutes before the newest each place lies."""
    return torch.arange(length - 1, -1, -1, dtype=torch.float32)


def block_means(length: int, edges: Sequence[int]) -> Tensor:
    return torch.stack([_mean_between(length, newest, end) for newest, end in pairwise(edges)]).T


def trailing_means(length: int, spans: Sequence[int]) -> Tensor:
    return torch.stack([_mean_between(length, 0, span) for span in spans]).T


def trailing_slopes(length: int, spans: Sequence[int]) -> Tensor:
    """Least-squares slopes, per minute."""
    offsets = torch.stack([((span - 1) / 2 - ages(length)) * (ages(length) < span) for span in spans])
    return (offsets / offsets.square().sum(dim=1, keepdim=True)).T


def _mean_between(length: int, newest: int, end: int) -> Tensor:
    return ((ages(length) >= newest) & (ages(length) < end)) / (end - newest)
