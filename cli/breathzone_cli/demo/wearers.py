"""Made-up days of three wearers. A reading depends on its time alone, so a restarted demo carries on the same curve."""

import math
import random
from dataclasses import dataclass
from functools import lru_cache

INTERVAL_S = 5
HOUR_S = 3600
DAY_S = 24 * HOUR_S
PUFF_SLOT_S = 900


@dataclass(frozen=True)
class Source:
    """Something that fills the air each day, at hours in UTC."""

    start_hour: float
    hours: float
    pm25: float
    """The level that it would reach if it went on for ever."""


@dataclass(frozen=True)
class Wearer:
    name: str
    calibration: str
    background_pm25: float
    air_change_s: float
    """How long the air around the wearer takes to get 63 % of the way to a new level."""
    puff_pm25: float
    """The usual size of the short sources that come at random."""
    sources: tuple[Source, ...]


WEARERS = {
    "office": Wearer("Office worker (simulated)", "none", 6, 600, 5, (Source(8, 0.6, 28), Source(17.5, 0.7, 34))),
    "kitchen": Wearer(
        "Home cook (simulated)",
        "epa",
        10,
        1800,
        25,
        (Source(7, 0.2, 160), Source(12, 0.3, 220), Source(18.5, 0.7, 330)),
    ),
    "site": Wearer("Dusty shift (simulated)", "none", 9, 420, 30, (Source(6, 4, 85), Source(10.5, 3.5, 110))),
}


def readings(wearer: Wearer, start: int, end: int) -> list[dict[str, float]]:
    """Readings on the 5-second grid, from Unix time `start` up to but not including `end`."""
    return [_reading(wearer, time) for time in range(start + -start % INTERVAL_S, end, INTERVAL_S)]


def _reading(wearer: Wearer, time: int) -> dict[str, float]:
    afternoon = math.sin((time / DAY_S - 0.375) * math.tau)
    pm25 = wearer.background_pm25 * (1 - 0.25 * afternoon)
    for source in wearer.sources:
        age_s = (time - source.start_hour * HOUR_S) % DAY_S
        pm25 += source.pm25 * _plume(age_s, source.hours * HOUR_S, wearer.air_change_s)
    for slot in range(time // PUFF_SLOT_S - 8, time // PUFF_SLOT_S + 1):
        began, length_s, size = _puff(wearer.name, slot)
        pm25 += wearer.puff_pm25 * size * _plume(time - began, length_s, wearer.air_change_s)
    noise = random.Random(f"{wearer.name}{time}")
    return {
        "time": time,
        "pm25": round(max(0, noise.gauss(pm25, 0.4 + 0.04 * pm25)), 1),
        "rh": round(noise.gauss(48 - 8 * afternoon, 0.2), 1),
        "temperature": round(noise.gauss(21 + 2 * afternoon, 0.05), 1),
    }


@lru_cache(maxsize=64)
def _puff(name: str, slot: int) -> tuple[float, float, float]:
    chance = random.Random(f"{name} puff {slot}")
    return (slot + chance.random()) * PUFF_SLOT_S, chance.uniform(30, 240), chance.expovariate(1)


def _plume(age_s: float, length_s: float, air_change_s: float) -> float:
    """A well-mixed room: it fills while the source lasts, and clears afterwards."""
    if age_s <= 0:
        return 0
    return (1 - math.exp(-min(age_s, length_s) / air_change_s)) * math.exp(-max(0, age_s - length_s) / air_change_s)
