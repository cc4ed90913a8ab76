"""Score the peak finder against the times of cooking in real homes.

    python -m benchmarks.peaks HOMES_FOLDER ACTIVITIES_FILE [--development]

Homes whose number is divisible by 3 are held out: the method's settings were chosen on the others.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl

from breathzone.exposure.peaks.finding import find_rises

COOKING = ["cooktop", "oven", "toaster or toaster oven"]
REAL_RISE_UGM3 = 10
BEFORE_MINUTES, AFTER_MINUTES = 15, 30


def as_minutes(column):
    return pl.col(column).str.to_datetime(time_zone="UTC").dt.epoch("s") // 60


def read_means(path):
    """Return the first minute, which starts an hour, and the means from then on."""
    minutes, levels = pl.read_csv(path, schema_overrides={"pm25": pl.Float32}).select(as_minutes("time"), "pm25")
    origin = minutes.min() // 60 * 60
    means = np.full((minutes.max() - origin) // 60 * 60 + 60, np.nan, np.float32)
    means[minutes.to_numpy() - origin] = levels
    return origin, means


def meals(spans):
    """Join appliances that were used within half an hour of each other."""
    joined = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + AFTER_MINUTES:
            joined[-1][1] = max(joined[-1][1], end)
        else:
            joined.append([start, end])
    return joined


def top_of_real_rise(means, start, end):
    """Return the highest minute until half an hour after, if it is well above the median of the minutes before."""
    before, during = means[max(start - BEFORE_MINUTES, 0) : max(start, 0)], means[start : end + AFTER_MINUTES]
    if not (np.isfinite(before).any() and np.isfinite(during).any()):
        return None
    return start + int(np.nanargmax(during)) if np.nanmax(during) - np.nanmedian(before) >= REAL_RISE_UGM3 else None


def score_home(means, cooking):
    rises = find_rises(means)
    tops = [(start, top) for start, end in meals(cooking) if (top := top_of_real_rise(means, start, end)) is not None]
    found = [(start, rise) for start, top in tops for rise in rises if rise.start <= top < rise.end]
    return rises, Counter(
        events=len(tops),
        found=len(found),
        on_time=sum(rise.start >= start - AFTER_MINUTES for start, rise in found),
        days=np.isfinite(means).sum() / 1440,
        peaks=len(rises),
    )


def measure(folder, activities_path, *, held_out=True):
    activities = pl.read_csv(activities_path).filter(pl.col("label").is_in(COOKING))
    totals, homes, daily, half_lives = Counter(), set(), [], []
    for path in sorted(folder.glob("lbnl*")):
        series = path.name.partition(".")[0]
        number = int(re.search(r"\d+", series)[0])
        if (number % 3 == 0) != held_out:
            continue
        origin, means = read_means(path)
        own = activities.filter(series=series).select(as_minutes("start") - origin, as_minutes("end") - origin)
        rises, counts = score_home(means, own.rows())
        totals.update(counts)
        homes.add(number)
        daily.append(len(rises) / counts["days"])
        half_lives += [rise.half_life_minutes for rise in rises if rise.half_life_minutes]
    return {
        "homes": len(homes),
        "series": len(daily),
        "days": round(totals["days"]),
        "cooking events with a real rise": totals["events"],
        "inside a peak": totals["found"],
        "inside a peak that began no more than 30 minutes earlier": totals["on_time"],
        "peaks": totals["peaks"],
        "peaks a day: median, 90th percentile and most": np.percentile(daily, [50, 90, 100]).round(1).tolist(),
        "peaks with a half-life": len(half_lives),
        "quartiles of the half-life, minutes": np.percentile(half_lives, [25, 50, 75]).round().tolist(),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("activities", type=Path)
    parser.add_argument("--development", action="store_true", help="score the homes that are not held out")
    given = parser.parse_args()
    for name, figure in measure(given.folder, given.activities, held_out=not given.development).items():
        print(f"{name}: {figure}")
