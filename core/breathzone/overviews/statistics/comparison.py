"""Compare two arms of a study. People are the independent units, so each counts once however often measured."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, variance

import scipy

ResultsByPerson = Mapping[Hashable, Sequence[float]]


@dataclass(slots=True)
class Comparison:
    """The ratio of geometric means, second over first, with its 95 % interval if there are enough `people`."""

    ratio: float
    low: float | None
    high: float | None
    paired: bool
    people: int


def compare(first: ResultsByPerson, second: ResultsByPerson) -> Comparison:
    """Pair those who were in both arms, unless more were in each arm alone: then compare those, by Welch's test."""
    logs = [{person: fmean(map(math.log, own)) for person, own in arm.items()} for arm in (first, second)]
    both = logs[0].keys() & logs[1].keys()
    alone = [[log for person, log in arm.items() if person not in both] for arm in logs]
    if len(both) >= min(map(len, alone)):
        differences = [logs[1][person] - logs[0][person] for person in both]
        return _with_interval(fmean(differences), [differences])
    return _with_interval(fmean(alone[1]) - fmean(alone[0]), alone)


def _with_interval(difference: float, samples: list[list[float]]) -> Comparison:
    """With one sample, Welch's degrees of freedom are those of the paired t test."""
    low = high = None
    if min(map(len, samples)) > 1:
        parts = [(variance(sample) / len(sample), len(sample) - 1) for sample in samples]
        margin = 0.0
        if total := sum(part for part, _ in parts):
            freedom = 1 / sum((part / total) ** 2 / own_freedom for part, own_freedom in parts)
            margin = float(scipy.special.stdtrit(freedom, 0.975)) * math.sqrt(total)
        low, high = _ratio(difference - margin), _ratio(difference + margin)
    return Comparison(_ratio(difference), low, high, len(samples) == 1, sum(map(len, samples)))


def _ratio(log: float) -> float:
    return float(f"{math.exp(log):.5g}")
