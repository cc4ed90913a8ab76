"""Random ingredients for simulating many rooms at once. Signals are [minutes, rooms] and settings are [rooms]."""

from dataclasses import dataclass

import numpy as np

from breathzone.kit.arrays import Floats, Mask


@dataclass(frozen=True)
class Draws:
    random: np.random.Generator
    minutes: int
    rooms: int

    def uniform(self, low: float, high: float) -> Floats:
        return self.random.uniform(low, high, self.rooms).astype(np.float32)

    def log_uniform(self, low: float, high: float) -> Floats:
        """Draw a setting that is as likely to fall in any order of magnitude as in another."""
        return np.exp(self.uniform(np.log(low), np.log(high)))

    def some(self, share: float) -> Mask:
        return self.random.random(self.rooms) < share

    def moments(self, chance_a_minute: Floats | float) -> Mask:
        return self.random.random((self.minutes, self.rooms), np.float32) < chance_a_minute

    def noise(self) -> Floats:
        return self.random.standard_normal((self.minutes, self.rooms), np.float32)

    def drift(self, memory_minutes: Floats, unrest: Floats | float = 1) -> Floats:
        """Draw a wandering signal whose standard deviation is `unrest`."""
        kept = np.exp(-1 / memory_minutes)
        shocks = self.noise() * unrest
        shocks[1:] *= np.sqrt((1 + kept) / (1 - kept))
        return smooth(shocks, memory_minutes)

    def spells(self, chance_a_minute: Floats, typical_minutes: Floats) -> tuple[Mask, Floats]:
        """Draw when something is on, and a standard normal value that stays the same through each spell."""
        starts = self.moments(chance_a_minute)
        lengths = np.zeros(starts.shape, np.float32)
        lengths[starts] = self.random.lognormal(0, 0.8, np.count_nonzero(starts))
        now = np.arange(self.minutes, dtype=np.float32)[:, None]
        ends = np.maximum.accumulate(now + lengths * typical_minutes, axis=0)
        return now < ends, hold(self.noise(), starts)


def smooth(signal: Floats, memory_minutes: Floats) -> Floats:
    """Follow the signal as a well-mixed room follows its source. The memory may change from minute to minute."""
    kept = np.broadcast_to(np.exp(-1 / memory_minutes), signal.shape)
    followed: Floats = (signal * (1 - kept)).astype(np.float32)
    followed[0] = signal[0]
    for minute in range(1, len(signal)):
        followed[minute] += kept[minute] * followed[minute - 1]
    return followed


def hold(signal: Floats, renewed: Mask) -> Floats:
    """Keep each renewed value until the next."""
    held = signal.copy()
    for minute in range(1, len(signal)):
        np.copyto(held[minute], held[minute - 1], where=~renewed[minute])
    return held
