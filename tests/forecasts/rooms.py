"""Simulated readings for forecast tests."""

import math
import random


def noisy_room(start, minutes, seed=0):
    chance = random.Random(seed)
    return [
        {"time": start + 60 * minute, "pm25": round(20 + 5 * math.sin(minute / 90) + chance.gauss(0, 1), 2)}
        for minute in range(minutes)
    ]


def room_with_a_habit(start, minutes):
    """A sensor whose every dip is followed five minutes later by a burst, which only its own model can learn."""
    chance, readings = random.Random(1), noisy_room(start, minutes)
    for minute in range(0, minutes - 12, 12):
        if chance.random() < 0.7:
            readings[minute]["pm25"] -= 10
            readings[minute + 5]["pm25"] += 30
    return readings


def kitchen(start, minutes):
    """Clean air, in which smoke builds up to 90 µg/m³ from the 100th minute of every four hours, and then clears."""
    readings = noisy_room(start, minutes)
    for minute, reading in enumerate(readings):
        age = minute % 240 - 100
        smoke = 0 if age < 0 else 6 * age if age < 15 else 90 * math.exp((15 - age) / 15)
        reading["pm25"] = round(reading["pm25"] / 5 + smoke, 2)
    return readings
