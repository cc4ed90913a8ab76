"""The rules from readings to exposure, written slowly and plainly, sharing no code with the service."""

from collections import defaultdict
from statistics import fmean, median


def calibrate(calibration, pm25, rh):
    rh = 50 if rh is None else rh
    if calibration == "none":
        return pm25
    if calibration == "kappa":
        activity = min(rh / 100, 0.95)
        return pm25 / (1 + 0.4 / 1.65 * activity / (1 - activity))
    if calibration == "epa":
        return max(0, epa(pm25, rh))
    return max(0, calibration["slope"] * pm25 + calibration["rh_slope"] * rh + calibration["intercept"])


def epa(x, rh):
    humidity = 5.75 - 0.0862 * rh
    linear, quadratic = 0.786 * x + humidity, 2.966 + 0.69 * x + 0.000884 * x * x
    if x < 30:
        return 0.524 * x + humidity
    if x < 50:
        weight = (x - 30) / 20
        return (0.524 * (1 - weight) + 0.786 * weight) * x + humidity
    if x < 210:
        return linear
    if x < 260:
        weight = (x - 210) / 50
        return (1 - weight) * linear + weight * quadratic
    return quadratic


def device_minutes(uploads, calibrations):
    """Return {minute's Unix time: (mean, median)}. `calibrations` are (start, choice), the later ones winning."""
    first = {}
    for upload in uploads:
        for reading in upload:
            first.setdefault(round(reading["time"] * 1000), reading)
    values = defaultdict(list)
    for time_ms, reading in first.items():
        minute = time_ms // 60_000 * 60
        choice = [choice for start, choice in calibrations if start <= minute][-1]
        values[minute].append(calibrate(choice, reading["pm25"], reading.get("rh")))
    return {minute: (fmean(own), median(own)) for minute, own in values.items()}


def worn_minutes(minutes, interval_s, start, end):
    """Return the minutes of one assignment, with the gaps that the rules fill."""
    own = sorted(minute for minute in minutes if start <= minute < end)
    filled = {}
    for minute, following in zip(own, [*own[1:], None], strict=False):
        if interval_s:
            until = min(minute + interval_s, following or end, end)
        else:
            until = following if following and following - minute <= 600 else minute + 60
        filled |= dict.fromkeys(range(minute, until, 60), minutes[minute])
    return filled


def user_minutes(assignments):
    values = defaultdict(list)
    for minutes in assignments:
        for minute, pair in minutes.items():
            values[minute].append(pair)
    return {minute: tuple(map(fmean, zip(*pairs, strict=True))) for minute, pairs in values.items()}


def window(minutes, at, hours):
    seen = [mean for minute, (mean, _) in minutes.items() if at - hours * 3600 <= minute < at]
    coverage = len(seen) / (hours * 60)
    if not seen:
        return {"mean": None, "peak": None, "coverage": 0, "lower_bound": 0}
    return {"mean": fmean(seen), "peak": max(seen), "coverage": coverage, "lower_bound": fmean(seen) * coverage}
