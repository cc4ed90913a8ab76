"""Simulated sensors: what cheap devices make of the air. Signals are µg/m³ as [minutes, rooms]."""

import numpy as np

from breathzone.kit.arrays import Floats
from breathzone_bento.minute.draws import Draws, hold, smooth


def measure(draw: Draws, air: Floats) -> Floats:
    """Return each room's minute medians as the service would fill them, with NaN for gaps."""
    readings = _add_faults(draw, _add_noise(draw, air))
    readings = smooth(readings, np.where(draw.some(0.12), draw.log_uniform(0.5, 4), np.float32(0.01)))
    return _report(draw, _digitise(draw, readings)).astype(np.float32)


def minute_means(draw: Draws, medians: Floats) -> Floats:
    """Return means to go with these medians. Puffs shorter than half a minute raise a mean and not a median."""
    restless = np.abs(np.diff(medians, axis=0, prepend=medians[:1]))
    jitter = np.nan_to_num(restless) * draw.uniform(0, 0.4) + medians * draw.log_uniform(0.002, 0.05)
    dusty, strength = draw.spells(draw.log_uniform(1 / 400, 1 / 20), draw.log_uniform(5, 400))
    size = np.where(draw.some(0.5), medians, draw.log_uniform(1, 30)) * draw.some(0.6) * draw.log_uniform(0.02, 5)
    puffs = (
        dusty
        * draw.moments(draw.log_uniform(0.03, 3))
        * np.exp(strength / 2 + draw.log_uniform(0.02, 1) * draw.noise())
        * size
    )
    means = (medians + jitter * (draw.noise() + 0.3) + puffs).clip(0)
    # A device that reports once a minute has no other readings to take a mean of.
    return np.where(draw.some(0.4), means, medians).astype(np.float32)


def _rhythm(draw: Draws) -> Floats:
    """A cycle whose period wanders, from a sine wave to a sawtooth."""
    pace = np.exp(draw.log_uniform(0.005, 0.12) * draw.drift(draw.log_uniform(5, 200))) / draw.log_uniform(3.5, 30)
    angle = 2 * np.pi * (np.cumsum(pace, axis=0) + draw.uniform(0, 1))
    cycle: Floats = np.sin(angle) + draw.uniform(0, 0.6) * np.sin(2 * angle + draw.uniform(0, 2 * np.pi))
    return cycle


def _add_noise(draw: Draws, air: Floats) -> Floats:
    bursty = draw.some(0.16)
    rhythm = _rhythm(draw) * np.where(bursty, draw.some(0.55), draw.some(0.12))
    shocks = draw.drift(draw.log_uniform(0.2, 1.3)) + rhythm * draw.uniform(0.2, 1.3)
    typical = np.median(air, axis=0) + 0.1
    relative = (air + 0.1) / typical
    # Counting few particles makes low readings relatively noisier.
    spread = draw.log_uniform(0.015, 0.35) / typical**0.3 * relative ** -draw.uniform(0, 0.6)
    tails = np.exp(draw.some(0.3) * draw.uniform(0, 0.6) * draw.noise())
    even = air * (1 + spread * shocks * tails)
    # The cheapest optical sensors read a floor plus bursts.
    bursts = relative ** draw.uniform(0.5, 1) * np.exp(draw.uniform(0.2, 1.2) * shocks)
    return np.where(bursty, typical * (draw.uniform(0, 3) + bursts), even)


def _add_faults(draw: Draws, readings: Floats) -> Floats:
    """Spikes, and spells of reading too low."""
    spikes = (
        draw.moments(draw.some(0.15) * draw.log_uniform(0.002, 0.05)) * np.exp(draw.noise()) * draw.log_uniform(0.1, 3)
    )
    blocked, _ = draw.spells(draw.some(0.08) * draw.log_uniform(0.002, 0.03), draw.log_uniform(0.5, 6))
    faulty: Floats = readings * (1 + spikes) * (1 - blocked * draw.uniform(0.3, 1.5).clip(max=1))
    return faulty


def _digitise(draw: Draws, readings: Floats) -> Floats:
    """A detection limit, a ceiling, and whole or decimal steps."""
    typical = np.median(readings, axis=0)
    readings = readings - draw.some(0.06) * typical * draw.uniform(0.3, 1.5)
    floor = draw.some(0.03) * typical * draw.uniform(0.7, 1.5)
    ceiling = np.where(draw.some(0.5), draw.random.choice([500, 1000, 1000, 2000], draw.rooms), 30_000)
    step = draw.random.choice([0.001, 0.1, 0.5, 1], draw.rooms, p=[0.45, 0.25, 0.05, 0.25])
    digits: Floats = (np.round(np.minimum(np.maximum(readings, floor), ceiling) / step) * step).astype(np.float32)
    return digits


def _report(draw: Draws, readings: Floats) -> Floats:
    """Slow devices, lost uploads and time switched off."""
    interval = np.where(draw.some(0.08), draw.random.choice([2, 2, 3, 5, 5, 10, 15, 30, 60], draw.rooms), 1)
    due = (np.arange(draw.minutes)[:, None] + draw.random.integers(60, size=draw.rooms)) % interval == 0
    lost = draw.moments(draw.some(0.1) * draw.log_uniform(0.005, 0.3))
    off, _ = draw.spells(draw.some(0.2) * draw.log_uniform(1 / 400, 1 / 60), draw.log_uniform(5, 120))
    return np.where(off, np.nan, hold(readings, due & ~lost))
